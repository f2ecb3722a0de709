SELECT
  event_id, b.basho AS basho, day, m.date AS date, division, bout_no,
  b.{his}_rid AS rid, '{side}' AS side, b.{his}_rank AS rank,
  m.{his}_shikona_ja AS shikona_ja, m.{his}_shikona_en AS shikona_en,
  b.{other}_rid AS opponent_rid, b.{other}_rank AS opponent_rank,
  m.{other}_shikona_ja AS opponent_shikona_ja, m.{other}_shikona_en AS opponent_shikona_en,
  {his}_wins_before AS wins_before, {his}_losses_before AS losses_before,
  b.in_record AS in_record, {his}_outcome AS outcome, b.kimarite AS kimarite, b.result_type AS result_type,
  {his}_age AS age, {his}_rank_value AS rank_value, {his}_heya AS heya, {his}_weight_kg AS weight_kg,
  {his}_streak_before AS streak_before,
  {other}_age AS opponent_age, {other}_rank_value AS opponent_rank_value, {other}_heya AS opponent_heya,
  {other}_weight_kg AS opponent_weight_kg,
  {other}_wins_before AS opponent_wins_before, {other}_losses_before AS opponent_losses_before,
  {win_chance} AS win_chance
FROM bouts AS b LEFT JOIN matchups AS m USING (event_id, day, division, bout_no)
WHERE b.{his}_rid <> 0
