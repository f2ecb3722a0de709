debuts AS MATERIALIZED (
  SELECT first.basho, rid
  FROM (SELECT min(basho) AS basho, rid, prev_basho, iif(division = 'Makuuchi', 'M', rank_name) AS tier
        FROM careers GROUP BY rid, division) AS first
  LEFT JOIN beginnings USING (rid)
  WHERE first.basho < broken_at
    -- Or the banzuke before says that he had never been so high.
    OR instr(' Y O S K M J Ms Sd Jd Jk ', ' ' || tier || ' ') < instr(' Y O S K M J Ms Sd Jd Jk ', ' ' || (
      SELECT rtrim(highest_rank_so_far, '0123456789ew') FROM careers WHERE basho = first.prev_basho AND rid = first.rid
    ) || ' '))
