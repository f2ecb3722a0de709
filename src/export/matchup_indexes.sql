-- Look-ups by basho and by wrestler that the primary keys do not serve.
CREATE INDEX matchups_by_day ON matchups (basho, day);
CREATE INDEX matchups_by_east ON matchups (east_rid, basho);
CREATE INDEX matchups_by_west ON matchups (west_rid, basho);
