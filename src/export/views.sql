-- Look-ups are subqueries, not joins: they cannot drop or repeat a bout, and cost nothing unless selected.
-- The outcomes follow `Bout::mark`, and `in_record` follows `Pairing::counts`.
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
  CAST(CASE
    WHEN result_type <> 'unknown' AND winner_side = 'E' THEN nullif(east_rid, 0)
    WHEN result_type <> 'unknown' AND winner_side = 'W' THEN nullif(west_rid, 0)
  END AS INTEGER) AS winner_rid,
  CASE
    WHEN result_type = 'unknown' OR result_type IS NULL THEN 'unknown'
    WHEN winner_side = 'E' THEN 'win'
    WHEN winner_side = 'W' OR result_type = 'fusen' THEN 'loss'
    WHEN result_type = 'kyujo' THEN 'no_bout'
    ELSE 'draw'
  END AS east_outcome,
  CASE
    WHEN result_type = 'unknown' OR result_type IS NULL THEN 'unknown'
    WHEN winner_side = 'W' THEN 'win'
    WHEN winner_side = 'E' OR result_type = 'fusen' THEN 'loss'
    WHEN result_type = 'kyujo' THEN 'no_bout'
    ELSE 'draw'
  END AS west_outcome,
  day <= 15 AND division IN ('Makuuchi', 'Juryo', 'Makushita', 'Sandanme', 'Jonidan', 'Jonokuchi') AS in_record
FROM fact_bout_daily AS bout;

-- The record is counted for each row through the indexes. A window function would have to sort every bout
-- before it answered for one day or one opponent.
CREATE VIEW rikishi_bouts AS
WITH
  corners AS (
    SELECT
      event_id, basho, day, date, division, bout_no, kimarite, result_type, in_record,
      east_rid AS rid, 'E' AS side, east_rank AS rank, east_outcome AS outcome,
      east_shikona_ja AS shikona_ja, east_shikona_en AS shikona_en,
      west_rid AS opponent_rid, west_rank AS opponent_rank,
      west_shikona_ja AS opponent_shikona_ja, west_shikona_en AS opponent_shikona_en
    FROM bouts WHERE east_rid <> 0
    UNION ALL
    SELECT
      event_id, basho, day, date, division, bout_no, kimarite, result_type, in_record,
      west_rid, 'W', west_rank, west_outcome,
      west_shikona_ja, west_shikona_en,
      east_rid, east_rank,
      east_shikona_ja, east_shikona_en
    FROM bouts WHERE west_rid <> 0
  ),
  days (day) AS (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15)),
  -- With an earlier day missing from the table, a count would look right and be wrong.
  checked AS (
    SELECT *, NOT EXISTS (
      SELECT 1 FROM days
      WHERE days.day < corners.day
        AND NOT EXISTS (SELECT 1 FROM fact_bout_daily WHERE basho = corners.basho AND day = days.day)
    ) AS has_earlier_days
    FROM corners
  )
SELECT
  event_id, basho, day, date, division, bout_no,
  rid, side, rank, shikona_ja, shikona_en,
  opponent_rid, opponent_rank, opponent_shikona_ja, opponent_shikona_en,
  CAST(CASE WHEN has_earlier_days THEN (
    SELECT count(*) FROM bouts
    WHERE basho = this.basho AND day < this.day AND in_record
      AND (east_rid = this.rid AND east_outcome = 'win' OR west_rid = this.rid AND west_outcome = 'win')
  ) END AS INTEGER) AS wins_before,
  CAST(CASE WHEN has_earlier_days THEN (
    SELECT count(*) FROM bouts
    WHERE basho = this.basho AND day < this.day AND in_record
      AND (east_rid = this.rid AND east_outcome = 'loss' OR west_rid = this.rid AND west_outcome = 'loss')
  ) END AS INTEGER) AS losses_before,
  in_record, outcome, kimarite, result_type
FROM checked AS this;
