use std::fs;
use std::io::Read;
use std::process::Stdio;

use rusqlite::Connection;
use rusqlite::types::Value as Stored;
use serde_json::json;

use super::*;

const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";

fn exported_rows(database: &Connection, sql: &str) -> Vec<Vec<Value>> {
    let mut statement = database.prepare(sql).unwrap();
    let width = statement.column_count();
    let as_json = |stored| match stored {
        Stored::Integer(number) => json!(number),
        Stored::Real(number) => json!(number),
        Stored::Text(text) => json!(text),
        Stored::Null | Stored::Blob(_) => Value::Null,
    };
    let rows = statement.query_map([], |row| (0..width).map(|at| row.get(at).map(as_json)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_statement_gives_what_it_gives_on_the_export() {
    let world = season();
    world.ok("export --out sumo.sqlite");
    let database = Connection::open(world.folder().join("sumo.sqlite")).unwrap();
    for sql in [
        "SELECT count(*) FROM matchups",
        "SELECT * FROM careers ORDER BY basho, rid",
        "SELECT * FROM bouts ORDER BY basho, day, division, bout_no",
        "SELECT * FROM rikishi_bouts ORDER BY basho, day, division, bout_no, side",
        "SELECT count(*), max(wins) FROM careers NATURAL JOIN dim_shikona_by_basho",
        "SELECT name, sum(wins) FROM careers JOIN dim_basho USING (basho) GROUP BY 1",
        "SELECT count(*) FROM careers FULL JOIN rikishi_bouts USING (basho, rid)",
        "SELECT family, count(*) FROM (SELECT * FROM bouts) JOIN kimarite USING (kimarite) GROUP BY 1",
        "SELECT sum((SELECT count(*) FROM rikishi_bouts AS b WHERE b.rid = c.rid AND day > wins)) FROM careers AS c",
        "SELECT count(*) FROM dim_rikishi WHERE rid IN (SELECT winner_rid FROM matchups WHERE day = 16)",
        "SELECT count(*) FROM (SELECT * FROM careers INTERSECT SELECT * FROM careers WHERE yusho)",
        "SELECT typeof(age), sum(wins) OVER (PARTITION BY heya ORDER BY basho) FROM careers ORDER BY basho, rid",
    ] {
        let answer = ask(&world, &format!("query|{sql}"));
        let rows = answer["rows"].as_array().unwrap().iter();
        let rows: Vec<Vec<Value>> =
            rows.map(|row| row.as_object().unwrap().values().cloned().collect()).collect();
        assert!(!rows.is_empty() && rows == exported_rows(&database, sql), "{sql}");
    }
}

#[test]
fn a_statement_can_only_read() {
    let world = World::scraped();
    for sql in [
        "ATTACH 'a.db' AS a",
        "VACUUM INTO 'b.db'",
        "DELETE FROM careers RETURNING rid",
        "CREATE TEMP TABLE t (a)",
        "PRAGMA temp_store = FILE",
        "PRAGMA hard_heap_limit = 0",
        "BEGIN",
        "SELECT 1; DROP TABLE careers",
    ] {
        run(&world, 1, &format!("query|{sql}")).logs("can only read");
    }
    assert_eq!(fs::read_dir(world.folder()).unwrap().count(), 1);
}

#[test]
fn a_faulty_statement_gets_a_next_step() {
    let world = World::scraped();
    for (sql, advice) in [
        ("SELECT shikona_eng FROM careers", "the nearest are shikona_en"),
        ("SELECT \"winz\" FROM careers", "wins"),
        ("SELECT * FROM carers", "careers"),
        ("SELECT 1; SELECT 2", "one at a time"),
        ("SELECT ?", "write its value"),
        (" ", "`sumodata query` lists"),
    ] {
        run(&world, 1, &format!("query|{sql}")).logs(advice);
    }
}

#[test]
fn with_no_statement_the_tables_are_listed_even_if_nothing_is_stored() {
    World::with(&[]).ok("query").prints("rikishi_bouts").prints("opponent_wins_before").prints("dim_basho");
}

#[test]
fn a_repeated_column_loses_no_value() {
    assert_eq!(ask(&World::with(&[]), "query|SELECT 1 AS n, 2 AS n")["rows"], json!([{"n": 1, "n:1": 2}]));
}

#[test]
fn a_failure_part_of_the_way_still_gives_one_json_object() {
    let answer =
        run(&World::with(&[]), 1, "query --json|SELECT json(column1) AS n FROM (VALUES ('1'), ('{'))").json();
    assert_eq!([&answer["ok"], &answer["rows"]], [&json!(false), &json!([{"n": "1"}])]);
}

#[test]
fn text_stays_text_in_a_terminal_and_a_spreadsheet() {
    let (world, sql) = (World::with(&[]), "SELECT '=1' AS a, char(27) AS b, -3 AS c, NULL AS d");
    assert_eq!(run(&world, 0, &format!("query --csv|{sql}")).stdout, "a,b,c,d\n'=1,,-3,\n");
    assert_eq!(
        run(&world, 0, &format!("query|{sql}")).stdout,
        "1 row.\n\n  a   b    c  d\n  =1  ''  -3  null\n"
    );
}

#[test]
fn a_closed_pipe_ends_an_endless_answer_quietly() {
    let world = World::with(&[]);
    for form in ["--csv", "--json"] {
        let mut command = world.command("query");
        let command = command.args([form, ENDLESS]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{form}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_runaway_statement() {
    use std::os::unix::process::ExitStatusExt;
    let world = World::with(&[]);
    // After its first rows, it never gives another.
    let sql = format!("{ENDLESS} WHERE i < 10000");
    let mut child = world.command("query --csv").arg(sql).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    std::process::Command::new("kill").args(["-s", "INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}
