-- Look-ups by basho and by wrestler that the primary keys do not serve.
CREATE INDEX fact_bout_daily_by_day ON fact_bout_daily (basho, day);
CREATE INDEX fact_bout_daily_by_east ON fact_bout_daily (east_rid, basho, day);
CREATE INDEX fact_bout_daily_by_west ON fact_bout_daily (west_rid, basho, day);
CREATE INDEX fact_banzuke_by_rid ON fact_banzuke (rid, basho);
CREATE INDEX dim_shikona_by_basho_by_rid ON dim_shikona_by_basho (rid, basho);
CREATE INDEX matchups_by_day ON matchups (basho, day);
CREATE INDEX matchups_by_east ON matchups (east_rid, basho);
CREATE INDEX matchups_by_west ON matchups (west_rid, basho);
CREATE INDEX careers_by_rid ON careers (rid, basho);
