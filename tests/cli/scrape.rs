//! `sumodata --basho`: the rows that one basho gives.

mod ranks_only;

use serde_json::json;

use crate::support::*;

#[test]
fn every_bout_is_stored_field_for_field() {
    let world = World::scraped();
    assert_eq!(world.asked().len(), 17);
    let tournament = world.site().tournaments[0].clone();
    let mut expected = Vec::new();
    for day in tournament.bouts.chunk_by(|one, other| one.day == other.day) {
        for (at, bout) in day.iter().enumerate() {
            let number = day[..=at].iter().filter(|earlier| earlier.division == bout.division).count();
            let (event, kind) = match (bout.day, bout.kimarite.as_str()) {
                (16, _) => ("honbasho-202601-playoff,honbasho_playoff,F", "playoff"),
                (_, "fusen") => ("honbasho-202601,honbasho_regular,T", "fusen"),
                _ => ("honbasho-202601,honbasho_regular,T", "normal"),
            };
            let [east, west] = bout.rids.map(|rid| tournament.wrestler(rid));
            let (day, winner) = (bout.day, if bout.east_wins { "E" } else { "W" });
            let line = format!(
                "{event},202601,{day},{},{number},{},{},{winner},{},{},{},{kind},,\
                 https://sumodb.sumogames.de/Results.aspx?b=202601&d={day},{},",
                bout.division,
                east.rid,
                west.rid,
                bout.kimarite,
                east.rank,
                west.rank,
                at + 1,
            );
            expected.push((day, bout.division, number, line));
        }
    }
    expected.sort();
    let table = world.read(BOUTS);
    assert_eq!(table.lines().count(), expected.len() + 1);
    for (line, (.., expected)) in table.lines().skip(1).zip(expected) {
        assert!(
            line.starts_with(&format!("{expected}2026-12-01T12:00:")) && line.ends_with("+09:00"),
            "{line}\n{expected}"
        );
    }
}

#[test]
fn the_banzuke_fills_the_other_tables() {
    let world = World::scraped();
    let tournament = world.site().tournaments[0].clone();
    let ((wins, losses), strip) = (tournament.record(900_002), tournament.strip(900_002));
    let (url, at) =
        ("https://sumodb.sumogames.de/Banzuke.aspx?b=202601", &world.rows(BANZUKE)[0]["fetched_at"]);
    let awards = &world.rows(BANZUKE)[1]["awards"];
    for (table, rows, second_row) in [
        (SHIKONA, 40, format!("202601,900002,狸ノ海,{url},Makuuchi,Yw")),
        (CURRENT, 43, format!("900002,狸ノ海,{at},{url}")),
        (RIKISHI, 43, "900002,狸ノ海,Tanukinoumi,Tsukimi,Nowhere,2000-04-27,201803,,Y,202601".into()),
        (DAYS, 16, "202601,2,2026-01-09".into()),
        (
            BANZUKE,
            43,
            format!(
                "202601,900002,Makuuchi,Y1w,Y,1,W,2,Y,狸ノ海,Tanukinoumi,Tsukimi,188,171,{wins},{losses},0,0,{awards},{strip},{url},{at},Nowhere"
            ),
        ),
    ] {
        assert_eq!(
            (world.rows(table).len(), world.read(table).lines().nth(2).unwrap()),
            (rows, second_row.as_str())
        );
    }
    let awards = world.columns(BANZUKE, "awards");
    assert_eq!(
        ["yusho gino_sho", "yusho_doten", "yusho"]
            .map(|name| awards.iter().filter(|one| *one == name).count()),
        [1, 1, 2]
    );
    assert_eq!(
        world.columns(BANZUKE, "division rank rank_order wins draws")[41..],
        [format!("Mae-zumo Mz  {} 0", tournament.record(900_042).0), "Banzuke-gai Bg   ".into()]
    );
    assert_eq!(
        world.read(BASHO).lines().nth(1).unwrap(),
        format!("202601,Invented 2026,Nowhere,Imaginary Hall,2026-01-08,2026-01-22,finished,{url},0")
    );
    assert_eq!(world.columns(DAYS, "day date")[15], "16 2026-01-22");
    assert_eq!(world.rows(SCHEDULED), []);
}

#[test]
fn the_summary_counts_every_decision() {
    let world = World::with(&[202601]);
    world.site().fail("d=2$", Fault::Status(500), 1);
    let ran = world.ok("--basho 202601 --json --delay 2");
    ran.logs("40 of 40 wrestlers agree").logs("19 requests, 0 cache hits, 1 retry, 36.0 s");
    assert!(!ran.stderr.contains('\u{1b}'));
    let first = ran.json();
    assert_eq!(
        first["tables"]["fact_bout_daily"],
        json!({"new": 270, "updated": 0, "unchanged": 0, "removed": 0, "total": 270})
    );
    assert_eq!(
        first["basho"],
        json!([{"basho": "202601", "outcome": "written", "error": null, "wrestlers": 40, "agreeing": 40, "partial": false}])
    );
    let again = world.ok("--basho 202601 --json").json();
    assert_eq!(
        [&again["requests"], &again["cache_hits"], &again["tables"]["fact_bout_daily"]["unchanged"]],
        [0, 17, 270]
    );
}

#[test]
fn a_running_basho_moves_its_card_from_scheduled_to_fought() {
    let world = World::with(&[202601]);
    for (time, progress, status, fought, scheduled) in [
        ("2026-01-01T12:00", Progress::ANNOUNCED, "announced", 0, 0),
        ("2026-01-08T12:00", Progress { morning: true, ..Progress::after(0) }, "running", 4, 16),
        ("2026-01-08T19:00", Progress::after(1), "running", 20, 16),
        ("2026-01-22T19:00", Progress::FINISHED, "finished", 270, 0),
    ] {
        world.change(|tournament| tournament.progress = progress);
        assert_eq!(world.at(time).ok("--basho 202601 --log-level warn").stderr, "");
        assert_eq!(world.columns(BASHO, "status"), [status]);
        assert_eq!(
            (world.rows(BOUTS).len(), world.rows(SCHEDULED).len(), world.tables().len()),
            (fought, scheduled, 8)
        );
        world.ok("verify");
        world.assert_equals_fresh_scrape("202601");
    }
}

#[test]
fn playoffs_are_found_from_either_day_table_and_can_be_left_out() {
    let has_playoff = |world: &World| world.read(BOUTS).contains("-playoff");
    let world = World::with(&[202601]);
    world.ok("--basho 202601 --playoff off");
    assert!(!has_playoff(&world) && world.asked().len() == 16);
    for page in ["Banzuke", "Results"] {
        let world = World::with(&[202601]);
        world.site().edit(page, "d=16", "none");
        world.ok("--basho 202601");
        assert!(has_playoff(&world), "{page}");
    }
    let world = World::with(&[202601]);
    ["Banzuke", "d=15"].iter().for_each(|page| world.site().edit(page, "d=16", "none"));
    world.ok("--basho 202601");
    assert_eq!(world.asked().len(), 16);
}

#[test]
fn an_unreadable_row_is_stored_as_unknown_and_warned_of() {
    let world = World::with(&[202601]);
    world.site().edit("d=4$", "hoshi_shiro", "hoshi_aka");
    world
        .ok("--basho 202601 --log-level WARN")
        .logs("d=4: Makuuchi bout 1 is stored as unknown")
        .logs("day 4, Makuuchi bout 1 is of type unknown");
    let unknown: Vec<_> = world
        .columns(BOUTS, "result_type day note")
        .into_iter()
        .filter(|row| row.starts_with("unknown"))
        .collect();
    assert_eq!(unknown, ["unknown 4 unknown result image \"img/hoshi_aka.gif\""]);
}

#[test]
fn a_basho_never_held_is_a_warning_that_touches_nothing() {
    let world = World::with(&[202601]);
    let ran = world.ok("--basho 202602 --json");
    assert_eq!(ran.logs("no basho 202602").json()["basho"][0]["outcome"], "not_held");
    assert!(world.asked().len() == 1 && world.tables().is_empty() && !world.path("raw").exists());
}

#[test]
fn the_order_of_scraping_does_not_matter() {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.wrestler_mut(900_001).ja = "新猫".into());
    world.ok("--basho 202603");
    world.ok("--basho 202601");
    assert_eq!(world.columns(CURRENT, "current_shikona")[0], "新猫");
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let world = World::with(&[202601, 202603, 202605]);
    world.ok("--basho 2026");
    let expected = world.tables();
    for threads in ["1", "7"] {
        ["fact", "dim"].iter().for_each(|folder| std::fs::remove_dir_all(world.path(folder)).unwrap());
        world.finish(0, world.command("--basho 2026 --offline --force").env("RAYON_NUM_THREADS", threads));
        assert!(world.tables() == expected, "{threads} threads");
    }
}

#[test]
fn a_first_download_ends_with_what_was_got_and_what_to_try() {
    let world = World::with(&[202601]);
    let champion =
        world.site().tournaments[0].wrestlers.iter().find(|one| one.awards == " YG").unwrap().en.clone();
    let log = world.ok("--basho latest").stderr;
    let got = format!("got Invented 2026 (202601): ranks and 270 bouts. {champion} won the title");
    let last: Vec<&str> = log.lines().rev().take(2).collect();
    assert!(
        last[1].ends_with(&got) && last[0].contains("try next") && !log.contains("fact_banzuke"),
        "{log}"
    );
}
