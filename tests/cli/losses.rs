//! What is known only grows: pages that are thin, and pages that are behind.

mod standing;

use serde_json::json;

use crate::support::*;

const FOLLOW: &str = "update --budget 0 --log-level WARN";

/// A basho that was stored as `ours`, and whose banzuke has gone back to `theirs`.
fn turned_back(ours: Progress, theirs: Progress) -> World {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = ours);
    world.at("2026-01-18T12:00").ok(FOLLOW);
    world.change(|tournament| tournament.progress = theirs);
    world
}

#[test]
fn a_banzuke_that_goes_back_changes_neither_the_tables_nor_the_cache() {
    for (ours, theirs, cause) in [
        (Progress::FINISHED, Progress::after(14), "make a finished basho run again"),
        (Progress::after(10), Progress::after(5), "stored strips"),
    ] {
        let world = turned_back(ours, theirs);
        let before = world.tables();
        world.exits(1, FOLLOW).logs(cause);
        world.exits(1, "--basho 202601 --raw-cache refresh").logs(cause);
        assert!(world.tables() == before);
        world.assert_rebuilds();
    }
}

#[test]
fn a_banzuke_that_goes_back_fails_one_update_and_then_stands_in_status() {
    let world = turned_back(Progress::after(10), Progress::after(5));
    world.exits(1, FOLLOW);
    for _ in 0..3 {
        assert_eq!(world.wait(4).ok(FOLLOW).stderr, "");
        assert_eq!(world.asked(), ["Banzuke.aspx"]);
    }
    world.exits(1, "status --strict").logs("is behind the stored rows").prints("update --force");
}

#[test]
fn a_forced_update_follows_a_site_that_has_gone_back() {
    for (ours, theirs) in
        [(Progress::FINISHED, Progress::after(14)), (Progress::after(10), Progress::after(5))]
    {
        let world = turned_back(ours, theirs);
        world.wait(24).exits(1, "update --budget 100");
        world.ok("update --budget 0 --force");
        world.assert_equals_fresh_scrape("202601");
        assert_eq!(world.ok("status --json").json()["failing"], json!([]));
    }
}

#[test]
fn pages_that_lose_their_kimarite_or_weights_are_taken_with_those_kept_and_told_once() {
    let world = World::scraped();
    let before = world.values();
    world.change(|tournament| {
        let day = tournament.bouts.iter_mut().filter(|bout| bout.day == 4);
        day.for_each(|bout| bout.kimarite = "&nbsp;".into());
    });
    take_sizes_off_the_banzuke(&world);
    let refresh = "update --budget 200 --log-level WARN";
    let log =
        world.ok(refresh).logs("kept, in kimarite").logs("kept, in height_cm, weight_kg").stderr.clone();
    assert_eq!((log.lines().count(), world.wait(24).ok(refresh).stderr), (2, String::new()), "{log}");
    world.ok(FOLLOW);
    assert!(world.asked() == ["Banzuke.aspx"] && world.values() == before);
    world.ok("status").prints("kept, in kimarite");
    world.assert_rebuilds();
}

#[test]
fn a_thin_page_still_adds_and_corrects() {
    let world = World::scraped();
    world.change(|tournament| {
        let top = tournament.top_bout(4);
        tournament.bouts[top].kimarite = "izori".into();
        tournament.bouts[top + 1..top + 4].iter_mut().for_each(|bout| bout.kimarite = "&nbsp;".into());
    });
    world.ok("update --budget 200");
    world.ok("--basho 202601 --offline --force");
    let kimarite = world.columns(BOUTS, "kimarite");
    assert!(kimarite.contains(&"izori".into()) && !kimarite.contains(&String::new()));
    world.assert_rebuilds();
}

#[test]
fn a_retirement_that_is_reversed_is_a_correction() {
    let world = World::with(&[202601]);
    (0..2).for_each(|_| {
        world.site().edit("Banzuke", "2018.03, , 181 cm 160 kg", "2018.03, 2026.03, 181 cm 160 kg")
    });
    world.ok(FOLLOW);
    assert_eq!(world.columns(RIKISHI, "retired_basho")[0], "202603");
    world.site().edits.clear();
    world.ok(FOLLOW).logs("retired_basho of rid 900001");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_thin_profile_keeps_its_values() {
    let world = World::scraped();
    world.ok("update --budget 1");
    let stored = world.rows(PROFILES).remove(0);
    for value in ["Kumonoue", "2018.03", "April 2, 2000"] {
        world.site().edit("r=900001", &format!("class=\"val\">{value}"), "class=\"val\">unknown");
    }
    world.ok("update --budget 200").logs("are kept, in birth_date, debut_basho, heya_history");
    assert_eq!(world.rows(PROFILES)[0], stored);
}

#[test]
fn a_plain_scrape_keeps_the_rows_and_the_cached_file_of_a_page_that_lacks_a_card() {
    let world = World::scraped();
    world.change(|tournament| tournament.bouts.retain(|bout| (bout.day, bout.division) != (3, "Mae-zumo")));
    world.ok("--basho 202601 --raw-cache refresh").logs("no longer on their page are kept");
    assert_eq!(world.rows(BOUTS).len(), 270);
    world.assert_rebuilds();
}

#[test]
fn only_a_sound_menu_of_this_run_withdraws_a_basho() {
    let world = World::scraped();
    let old_log = world.read("state/fetches.json");
    world.site().tournaments.push(Tournament { progress: Progress::ANNOUNCED, ..Tournament::small(202603) });
    world.ok("--basho 202603");
    let before = world.tables();
    world.write("state/fetches.json", old_log);
    world.site().edit("Banzuke", "Makuuchi Banzuke", "Top");
    world.exits(1, FOLLOW);

    world.site().edits.clear();
    world.site().tournaments.pop();
    world.change(|tournament| tournament.progress = Progress::after(3));
    world.exits(1, FOLLOW);
    assert!(world.tables() == before);
}

#[test]
fn rows_that_the_other_tables_imply_are_an_error_when_missing() {
    for table in [RIKISHI, CURRENT, SHIKONA, DAYS] {
        for lines_left in [0, 5] {
            let world = World::scraped_in_time();
            let cut: String = world.read(table).split_inclusive('\n').take(lines_left).collect();
            if lines_left == 0 {
                world.lose(table)
            } else {
                world.write(table, cut)
            }
            let name = table.trim_start_matches("dim/").trim_end_matches(".csv");
            assert!(world.exits(1, "verify").stdout.contains(&format!("{name} lacks")));
            world.exits(1, "status --strict");
            world.ok("--basho 202601 --offline");
            world.ok("status --strict");
        }
    }
}

#[test]
fn a_mans_older_pages_come_first_when_his_rid_changes() {
    let world = World::with(&[202509, 202511, 202601]);
    world.ok("--basho 2025..latest");
    // The invented birth date follows from the rid, and repeats after 28.
    let (old, new) = (900_040, 900_040 + 28 * 10);
    for tournament in &mut world.site().tournaments {
        tournament.wrestler_mut(old).rid = new;
        let rids = tournament.bouts.iter_mut().flat_map(|bout| &mut bout.rids);
        rids.filter(|rid| **rid == old).for_each(|rid| *rid = new);
    }
    let his_pages = 3 * 7 + 2;
    let refresh = world.wait(24).ok(&format!("update --budget {his_pages} --json")).json()["refresh"].clone();
    assert!(refresh.as_array().unwrap().iter().all(|page| page["reason"].as_str().unwrap().contains("rid")));
    world.assert_equals_fresh_scrape("2025..latest");
}

#[test]
fn a_day_that_is_dated_outside_its_basho_is_refused() {
    let world = World::with(&[202601]);
    world.site().edit("d=3$", "January 10, 2026", "January 4, 2026");
    assert_eq!(
        world.exits(1, "--basho 202601 --json").logs("dated 2026-01-04").json()["error_kind"],
        "site_changed"
    );
}

#[test]
fn a_repair_from_an_earlier_basho_does_not_pass_for_a_mans_latest_facts() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    world.lose(RIKISHI);
    world.ok("--basho 202601 --offline");
    world.exits(1, "verify").prints("dim_rikishi lacks");
    world.ok("--basho 202603 --offline");
    world.ok("verify");
}

#[test]
fn a_latest_banzuke_that_is_behind_does_not_hold_back_the_days() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.at("2026-01-15T19:00").ok(FOLLOW);
    world.change(|tournament| {
        tournament.progress = Progress::after(8);
        let men = tournament.wrestlers.iter_mut().map(|wrestler| &mut wrestler.rid);
        let rids = men.chain(tournament.bouts.iter_mut().flat_map(|bout| &mut bout.rids));
        rids.filter(|rid| (900_001..=900_003).contains(*rid)).for_each(|rid| *rid += 500);
    });
    world.at("2026-01-18T19:00").exits(1, FOLLOW).logs("remove 3 stored wrestlers");
    assert!(world.columns(BOUTS, "day").contains(&"8".into()));
}

fn take_sizes_off_the_banzuke(world: &World) {
    for rid in (0..200).map(|at| 900_001 + at % 43) {
        world.site().edit("Banzuke", &format!("{} cm {} kg", 175 + rid * 7 % 19, 125 + rid * 11 % 53), "");
    }
}

/// A running basho whose banzuke lost its sizes after day 5, and has been followed to day 10.
fn thin_since_day_5() -> World {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.at("2026-01-15T19:00").ok(FOLLOW);
    take_sizes_off_the_banzuke(&world);
    world.change(|tournament| tournament.progress = Progress::after(10));
    world.at("2026-01-20T19:00").ok(FOLLOW).logs("are kept");
    world
}

#[test]
fn a_rebuild_lays_a_thin_banzuke_over_the_fuller_one_with_or_without_the_log() {
    for lost in ["", "state"] {
        let world = thin_since_day_5();
        world.lose(lost);
        world.assert_rebuilds();
    }
}

#[test]
fn a_rebuild_that_has_lost_the_thin_copy_does_not_stop_in_silence_at_the_earlier_one() {
    let world = thin_since_day_5();
    world.lose("fact dim raw/honbasho-202601/banzuke.thin.html");
    world.exits(1, "--basho 202601 --offline").logs("is older than a copy that was fetched since");
    world.lose("state");
    world.ok("--basho 202601 --offline").logs("lacks the cached bouts of day 7 on");
}

#[test]
fn a_thin_copy_goes_when_a_fetch_is_whole_or_forced() {
    for (is_healed, command) in [(true, FOLLOW), (false, "update --budget 0 --force")] {
        let world = thin_since_day_5();
        if is_healed {
            world.site().edits.clear();
        }
        world.ok(command);
        assert!(!world.path("raw/honbasho-202601/banzuke.thin.html").exists());
        world.assert_equals_fresh_scrape("202601");
        world.assert_rebuilds();
    }
}

#[test]
fn a_later_banzuke_that_lacks_lifelong_facts_empties_none() {
    let world = World::scraped();
    let debuts = world.columns(RIKISHI, "debut_basho");
    world.site().tournaments.push(Tournament { progress: Progress::ANNOUNCED, ..Tournament::small(202603) });
    (0..200).for_each(|_| world.site().edit("Banzuke", "2018.03, , ", ", , "));
    world.ok(FOLLOW).logs("are kept, in debut_basho");
    assert_eq!(world.columns(RIKISHI, "debut_basho"), debuts);
    assert_eq!(world.columns(RIKISHI, "as_of_basho")[0], "202603");
}
