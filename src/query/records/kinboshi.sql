SELECT rid, sum(kinboshi) AS value, min(basho) AS first_basho, max(basho) AS last_basho
FROM careers
WHERE {chosen} AND kinboshi > 0
GROUP BY rid
