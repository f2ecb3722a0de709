WITH
{beginnings},
arrivals AS (
  SELECT rid, min(basho) AS basho, division, rank_name, rank_value FROM careers WHERE {at_ranks} GROUP BY rid)
SELECT rid,
  (SELECT count(*) FROM careers WHERE rid = arrivals.rid AND basho < arrivals.basho AND {is_ranked}) AS value,
  began AS first_basho, basho AS last_basho, first_rank
FROM arrivals JOIN beginnings USING (rid)
WHERE {chosen} AND basho < broken_at
