SELECT listed.name AS "table", group_concat(info.name, ', ' ORDER BY info.cid) AS columns
FROM sqlite_schema AS listed, pragma_table_info(listed.name) AS info
GROUP BY listed.rowid
