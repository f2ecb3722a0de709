-- Beside max(), SQLite takes the other columns from the row that has it.
SELECT rid, age AS value, basho AS first_basho, max(basho) AS last_basho, rank
FROM careers
WHERE {chosen}
GROUP BY rid HAVING age IS NOT NULL
