SELECT CAST(basho AS TEXT) AS basho, day, division, rid, shikona_ja, shikona_en, rank,
  opponent_rid, opponent_shikona_ja, opponent_shikona_en, opponent_rank, outcome, kimarite
FROM found
WHERE {is_listed}
ORDER BY found.basho DESC, day DESC, min(rank_value, opponent_rank_value) NULLS LAST, division, bout_no
