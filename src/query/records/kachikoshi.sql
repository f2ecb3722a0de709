WITH
winning AS (
  SELECT rid, basho, prev_basho IS NOT lag(basho) OVER (PARTITION BY rid ORDER BY basho) AS starts_run
  FROM careers
  WHERE {chosen}
    AND {is_kachikoshi}),
numbered AS (SELECT rid, basho, sum(starts_run) OVER (PARTITION BY rid ORDER BY basho) AS run FROM winning)
SELECT rid, count(*) AS value, min(basho) AS first_basho, max(basho) AS last_basho
FROM numbered
GROUP BY rid, run
