-- Look-ups are subqueries, not joins: they cannot drop or repeat a bout, and cost nothing unless selected.
-- views.rs fills in the names in braces.
CREATE VIEW bouts AS
SELECT
  bout.*,
  (SELECT date FROM dim_basho_day WHERE basho = bout.basho AND day = bout.day) AS date,
  coalesce(
    (SELECT shikona_ja FROM fact_banzuke WHERE basho = bout.basho AND rid = bout.east_rid),
    (SELECT shikona_at_basho FROM dim_shikona_by_basho WHERE basho = bout.basho AND rid = bout.east_rid)
  ) AS east_shikona_ja,
  (SELECT shikona_en FROM fact_banzuke WHERE basho = bout.basho AND rid = bout.east_rid) AS east_shikona_en,
  coalesce(
    (SELECT shikona_ja FROM fact_banzuke WHERE basho = bout.basho AND rid = bout.west_rid),
    (SELECT shikona_at_basho FROM dim_shikona_by_basho WHERE basho = bout.basho AND rid = bout.west_rid)
  ) AS west_shikona_ja,
  (SELECT shikona_en FROM fact_banzuke WHERE basho = bout.basho AND rid = bout.west_rid) AS west_shikona_en,
  CAST({winner_rid} AS INTEGER) AS winner_rid,
  {east_outcome} AS east_outcome,
  {west_outcome} AS west_outcome,
  {in_record} AS in_record
FROM fact_bout_daily AS bout;

CREATE VIEW rikishi_bouts AS
SELECT
  event_id, b.basho AS basho, day, b.date AS date, division, bout_no,
  b.east_rid AS rid, 'E' AS side, b.east_rank AS rank,
  b.east_shikona_ja AS shikona_ja, b.east_shikona_en AS shikona_en,
  b.west_rid AS opponent_rid, b.west_rank AS opponent_rank,
  b.west_shikona_ja AS opponent_shikona_ja, b.west_shikona_en AS opponent_shikona_en,
  east_wins_before AS wins_before, east_losses_before AS losses_before,
  b.in_record AS in_record, east_outcome AS outcome, b.kimarite AS kimarite, b.result_type AS result_type
FROM bouts AS b LEFT JOIN matchups USING (event_id, day, division, bout_no)
WHERE b.east_rid <> 0
UNION ALL
SELECT
  event_id, b.basho, day, b.date, division, bout_no,
  b.west_rid, 'W', b.west_rank,
  b.west_shikona_ja, b.west_shikona_en,
  b.east_rid, b.east_rank,
  b.east_shikona_ja, b.east_shikona_en,
  west_wins_before, west_losses_before,
  b.in_record, west_outcome, b.kimarite, b.result_type
FROM bouts AS b LEFT JOIN matchups USING (event_id, day, division, bout_no)
WHERE b.west_rid <> 0;
