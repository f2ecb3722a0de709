-- A banzuke on which nobody has a previous basho follows one that is not stored.
restarts AS MATERIALIZED (SELECT basho FROM careers EXCEPT SELECT basho FROM careers WHERE prev_basho IS NOT NULL),
-- The men whose every basho is stored from their first ranked one, `began`, until `broken_at`.
beginnings AS MATERIALIZED (
  SELECT rid, began, first_rank,
    coalesce((SELECT min(basho) FROM restarts WHERE basho > began), 999999) AS broken_at,
    (SELECT max(basho) FROM restarts WHERE basho <= began) AS stored_since
  FROM (SELECT rid, min(basho) AS began, rank AS first_rank, division FROM careers
        WHERE division NOT IN ('Shinjo', 'Mae-zumo', 'Banzuke-gai') GROUP BY rid)
  LEFT JOIN dim_rikishi USING (rid)
  WHERE coalesce(debut_basho >= stored_since, began > stored_since)
    -- He has no rank in the basho of his debut, so that one need not be stored. November is 90 before January.
    OR division = 'Jonokuchi' AND stored_since - debut_basho IN (2, 90))
