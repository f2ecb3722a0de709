WITH pairs AS (
  SELECT min(rid, opponent_rid) AS one, max(rid, opponent_rid) AS other, count(*) AS meetings,
    sum(rid < opponent_rid) AS won, sum(rid > opponent_rid) AS lost, min(basho) AS first_basho, max(basho) AS last_basho
  FROM rikishi_bouts
  WHERE {chosen} AND opponent_rid <> 0
  GROUP BY one, other)
-- The man who leads comes first.
SELECT iif(won >= lost, one, other) AS rid, meetings AS value, first_basho, last_basho,
  iif(won >= lost, other, one) AS opponent_rid, max(won, lost) AS wins, min(won, lost) AS losses
FROM pairs
