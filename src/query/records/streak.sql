WITH
-- Each strip as its wins, with a comma for whatever ends a run. An absence does not, but an unknown result does.
strips AS (
  SELECT rid, basho, prev_basho IS NOT lag(basho) OVER (PARTITION BY rid ORDER BY basho) AS follows_gap,
    replace(replace(replace(replace(replace(replace(
      coalesce(hoshitori, iif(wins + losses + draws = 0, '', '?')),
      '–', ''), '□', '○'), '●', ','), '■', ','), '△', ','), '?', ',') AS marks
  FROM careers
  WHERE {chosen}),
-- A run is numbered by how many of his have ended before it.
numbered AS (
  SELECT rid, basho, marks,
    sum(follows_gap + length(replace(marks, '○', ''))) OVER (PARTITION BY rid ORDER BY basho)
      - length(replace(marks, '○', '')) AS first_run
  FROM strips)
SELECT rid, sum(length(piece.value)) AS value, min(basho) AS first_basho, max(basho) AS last_basho
FROM numbered, json_each('[' || replace(json_quote(marks), ',', '","') || ']') AS piece
WHERE piece.value GLOB '○*'
GROUP BY rid, first_run + piece.key
