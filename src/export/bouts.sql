-- Look-ups are subqueries, not joins: they cannot drop or repeat a bout, and cost nothing unless selected.
-- schema.rs fills in the names in braces.
CREATE VIEW bouts AS
SELECT
  bout.*,
  (SELECT date FROM {its_matchup}) AS date,
  (SELECT east_shikona_ja FROM {its_matchup}) AS east_shikona_ja,
  (SELECT east_shikona_en FROM {its_matchup}) AS east_shikona_en,
  (SELECT west_shikona_ja FROM {its_matchup}) AS west_shikona_ja,
  (SELECT west_shikona_en FROM {its_matchup}) AS west_shikona_en,
  CAST({winner_rid} AS INTEGER) AS winner_rid,
  {east_outcome} AS east_outcome,
  {west_outcome} AS west_outcome,
  {in_record} AS in_record
FROM fact_bout_daily AS bout
