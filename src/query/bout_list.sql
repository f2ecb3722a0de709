SELECT CAST(basho AS TEXT) AS basho, day, division, rid, shikona_ja, shikona_en, rank,
  opponent_rid, opponent_shikona_ja, opponent_shikona_en, opponent_rank, outcome, kimarite
-- A bout that fits from both sides is listed from the winner's: beside max(), SQLite takes the row that has it.
FROM (SELECT *, max(outcome = 'win') FROM found GROUP BY basho, day, division, bout_no) AS listed
ORDER BY listed.basho DESC, day DESC, min(rank_value, opponent_rank_value) NULLS LAST, division, bout_no
