-- Beside max(), SQLite takes the other columns from the row that has it.
SELECT rid, max(rating_after) AS value, basho AS first_basho, basho AS last_basho, rank
FROM careers
WHERE {chosen} AND rating_after IS NOT NULL
GROUP BY rid
