//! `sumodata verify`.

use serde_json::json;

use crate::support::*;

#[test]
fn a_flipped_winner_is_an_error_that_names_him_and_its_repair_works() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let line = world
        .read(BOUTS)
        .lines()
        .find(|line| line.contains(",202603,9,Makuuchi,1,900001,"))
        .unwrap()
        .to_owned();
    let flipped = if line.contains(",E,") { line.replace(",E,", ",W,") } else { line.replace(",W,", ",E,") };
    world.edit(BOUTS, |table| table.replace(&line, &flipped));

    let text = world.exits(1, "verify");
    text.prints("202601  finished   day 15   270 bouts  40 of 40 wrestlers agree  ok")
        .prints("Nekonishiki (rid 900001, Y1e) has a");
    let result = world.exits(1, "verify --json").json();
    let first = &result["findings"][0];
    assert_eq!(
        json!([first["severity"], first["basho"], first["rid"], first["day"]]),
        json!(["error", "202603", 900_001, 9])
    );
    assert_eq!((&result["errors"], world.site().requests.len()), (&json!(2), 0));
    world.ok("verify --basho 202601");
    world.exits(1, "verify --basho latest");

    world.ok(result["repairs"][0].as_str().unwrap().strip_prefix("sumodata ").unwrap());
    world.ok("verify");
}

#[test]
fn rows_that_are_wrong_in_themselves_are_errors_that_force_repairs() {
    let repeat_last_row = |table: String| format!("{table}{}\n", table.lines().last().unwrap());
    let world = World::scraped();
    for table in [BOUTS, BANZUKE, SHIKONA, CURRENT, RIKISHI, DAYS, BASHO] {
        world.edit(table, repeat_last_row);
        world.exits(1, "verify").prints("duplicate key");
        world.ok("--basho 202601 --force");
    }
    world.edit(BOUTS, |table| table.replacen(",T,202601,", ",T,202603,", 1));
    world.exits(1, "verify").prints("do not fit together");
    world.ok("--basho 202601 --force");
    world.ok("verify");
}

#[test]
fn a_missing_day_is_one_finding() {
    let world = World::scraped();
    world.edit(BOUTS, |table| table.split_inclusive('\n').filter(|line| !line.contains("&d=6,")).collect());
    let findings = world.exits(1, "verify --json").json()["findings"].clone();
    assert_eq!(
        (findings.as_array().unwrap().len(), &findings[0]["day"], &findings[0]["rid"]),
        (1, &json!(6), &json!(null))
    );
}

#[test]
fn the_site_contradicting_itself_is_a_warning_and_a_quiet_scrape() {
    let world = World::with(&[202601]);
    world.site().edit("Banzuke", "<br />○", "<br />●");
    assert_eq!(world.ok("--basho 202601 --log-level WARN").stderr, "");
    world.ok("verify").prints("warning  202601").prints("0 errors, 1 warning");
}

#[test]
fn tables_in_any_order_verify() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let expected = world.ok("verify").stdout;
    for table in [BOUTS, BANZUKE] {
        world.edit(table, |table| {
            let mut lines: Vec<_> = table.split_inclusive('\n').collect();
            lines[1..].reverse();
            lines.concat()
        });
        assert_eq!(world.ok("verify").stdout, expected);
    }
}

#[test]
fn nothing_to_verify_is_a_failure() {
    World::with(&[]).exits(1, "verify").logs("holds no basho");
    World::scraped().exits(1, "verify --basho 2024").logs("holds no basho for 202401..202412");
}

#[test]
fn a_basho_that_lacks_days_is_called_partial() {
    let world = World::with(&[202601]);
    world.site().edit("Banzuke", "d=7\"", "\"");
    world.ok("--basho 202601");
    world
        .ok("verify")
        .prints("40 of 40 wrestlers agree, but the basho is partial: 248 of 268 bouts are stored");
    let basho = world.ok("verify --json").json()["basho"][0].clone();
    assert_eq!(
        json!([basho["partial"], basho["counted_bouts"], basho["implied_bouts"]]),
        json!([true, 248, 268])
    );
}

#[test]
fn shinjo_men_are_stored_and_verify() {
    let world = World::with(&[195901]);
    world.site().edit("Banzuke", "<caption>Mae-zumo", "<caption>Shinjo");
    world.site().edit("d=3$", ">Mae-zumo", ">Shinjo");
    assert_eq!(world.ok("--basho 195901 --log-level WARN").stderr, "");
    let men = world.columns(BANZUKE, "division rank rank_name rank_order");
    assert_eq!(men.iter().filter(|man| *man == "Shinjo Sj Sj ").count(), 2);
    world.ok("verify").prints("0 errors, 0 warnings");
}

#[test]
fn a_champion_who_lost_his_playoff_is_an_error_that_the_repair_mends() {
    let world = World::scraped();
    let playoff = world.read(BOUTS).lines().find(|line| line.contains("-playoff,")).unwrap().to_owned();
    world.edit(BOUTS, |table| table.replace(&playoff, &playoff.replace(",W,", ",E,")));
    world.exits(1, "verify").prints("is marked as the Makuuchi champion, but").prints("won the playoff");
    world.ok("--basho 202601 --force --raw-cache refresh");
    world.ok("verify");
}
