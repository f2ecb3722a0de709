SELECT rid, count(*) AS value, min(basho) AS first_basho, max(basho) AS last_basho
FROM careers
WHERE {chosen} AND yusho
GROUP BY rid
