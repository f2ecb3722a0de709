SELECT rid, count(*) AS value, min(basho) AS first_basho, max(basho) AS last_basho
FROM careers
WHERE {chosen} AND wins > 0 AND losses + absences + draws = 0
  AND wins >= {bouts_due}
GROUP BY rid
