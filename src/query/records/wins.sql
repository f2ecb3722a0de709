SELECT rid, sum(wins) AS value, min(basho) AS first_basho, max(basho) AS last_basho, sum(losses) AS losses
FROM careers
WHERE {chosen} AND wins + losses > 0
GROUP BY rid HAVING value > 0
