SELECT rid, sum((awards LIKE '%shukun_sho%') + (awards LIKE '%kanto_sho%') + (awards LIKE '%gino_sho%')) AS value,
  min(basho) AS first_basho, max(basho) AS last_basho
FROM careers
WHERE {chosen} AND awards GLOB '*_sho*'
GROUP BY rid
