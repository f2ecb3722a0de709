//! An imported fix lasts until the site says something else, and an old copy undoes nothing.

mod meaning;

use serde_json::json;

use crate::support::*;

const REPAIR: &str = "--basho 2026 --force --raw-cache refresh --log-level WARN";

fn fixes(world: &World) -> Vec<String> {
    world.columns(FIXES, "table key column value")
}

fn set_top_kimarite(world: &World, day: u32, kimarite: &str) {
    let tournament = &mut world.site().tournaments[0];
    let bout = tournament.top_bout(day);
    tournament.bouts[bout].kimarite = kimarite.into();
}

#[test]
fn fixes_stand_in_silence_through_updates_force_and_a_rebuild() {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.wrestler_mut(900_001).heya = "Yumeji".into());
    world.ok("--basho 2026");
    world.import_kimarite(6, "izori");
    world.import("basho,rid,weight_kg\n202601,900001,199");
    world.import("rid,heya,dim_rikishi.birth_date\n900001,Kumonoue,");
    world.import("basho,day,dim_basho_day.date\n202601,2,2026-01-10");
    world.import("basho,day,division,bout_no,winner_side\n202601,3,Mae-zumo,1,W");
    let (fixed, listed) = (world.values(), world.read(FIXES));
    assert!(fixes(&world).contains(&"fact_banzuke 202601/900001 weight_kg 199".into()));
    assert!(
        world.columns(RIKISHI, "heya birth_date")[0] == "Kumonoue "
            && world.read(DAYS).contains(",2,2026-01-10")
    );

    for (lost, command) in [
        ("", "update --budget 0 --log-level WARN"),
        ("", "--basho 2026 --offline --log-level WARN"),
        ("", REPAIR),
        ("", "update --budget 200 --log-level WARN"),
        ("fact dim", "--basho 2026 --offline --force --log-level WARN"),
        ("fact dim raw state/fetches.json", REPAIR),
    ] {
        world.lose(lost);
        assert_eq!(world.wait(24).ok(command).stderr, "", "{command}");
        assert!(world.values() == fixed && world.read(FIXES) == listed, "{command}");
    }
}

#[test]
fn a_wrestlers_fix_outlasts_a_rebuild_that_takes_several_runs() {
    let world = World::with(&[202511, 202601, 202603]);
    world.change(|tournament| tournament.wrestler_mut(900_001).heya = "Yumeji".into());
    world.ok("--basho 2025..latest");
    world.import("rid,heya\n900001,Kumonoue");
    world.lose("fact dim");
    ["2025", "202601", "202603"].iter().for_each(|which| _ = world.ok(&format!("--basho {which} --offline")));
    assert_eq!(world.columns(RIKISHI, "heya as_of_basho")[0], "Kumonoue 202603");
}

#[test]
fn a_fix_ends_with_one_warning_when_the_site_says_something_else_and_with_none_if_it_agrees() {
    for (site_says, warnings) in [("sabaori", 1), ("izori", 0)] {
        let world = World::scraped();
        world.import_kimarite(6, "izori");
        set_top_kimarite(&world, 6, site_says);
        let log = world.ok(REPAIR).stderr;
        assert_eq!((log.lines().count(), log.matches("izori").count()), (warnings, warnings), "{log}");
        assert_eq!((world.ok(REPAIR).stderr, fixes(&world)), (String::new(), Vec::new()));
        world.assert_equals_fresh_scrape("202601");
    }
}

#[test]
fn the_next_banzuke_keeps_a_wrestlers_fix_or_ends_it_aloud() {
    let world = World::scraped();
    world.import("rid,heya\n900001,Umi\n900002,Umi");
    world.site().tournaments.push(Tournament::small(202603));
    world.change(|tournament| tournament.wrestler_mut(900_002).heya = "Yumeji".into());
    let log = world.ok("update --budget 0 --log-level WARN").stderr;
    assert!(log.lines().count() == 1 && log.contains("now says \"Yumeji\": dim_rikishi 900002"), "{log}");
    assert_eq!(world.columns(RIKISHI, "heya as_of_basho")[..2], ["Umi 202603", "Yumeji 202603"]);
}

#[test]
fn a_fix_follows_its_two_men_when_the_card_is_renumbered() {
    let world = World::scraped();
    world.import_kimarite(6, "izori");
    world.change(|tournament| {
        let top = tournament.top_bout(6);
        tournament.bouts[top..top + 8].rotate_left(1);
    });
    assert_eq!(world.ok(REPAIR).stderr, "");
    assert_eq!(fixes(&world), ["fact_bout_daily honbasho-202601/6/Makuuchi/8 kimarite izori"]);
    assert!(world.columns(BOUTS, "day division bout_no kimarite").contains(&"6 Makuuchi 8 izori".into()));
}

#[test]
fn deleting_its_line_ends_a_fix() {
    let world = World::scraped();
    world.import_kimarite(6, "izori");
    world.edit(FIXES, |file| format!("\u{feff}{}\r\n", file.lines().next().unwrap()));
    world.ok("update --budget 0");
    assert_eq!(world.asked(), ["Banzuke.aspx"]);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn status_lists_a_fix_and_verify_names_it_as_the_cause_of_a_warning() {
    let world = World::scraped();
    let other_side = if world.columns(BOUTS, "winner_side")[0] == "E" { "W" } else { "E" };
    world.import(&format!("basho,day,division,bout_no,winner_side\n202601,1,Juryo,1,{other_side}"));
    let fix = "fact_bout_daily honbasho-202601/1/Juryo/1: winner_side";
    assert!(world.ok("verify").prints("0 errors").stdout.contains(&format!("because of your fix: {fix}")));
    assert!(world.ok("status").stdout.contains(fix));
    assert_eq!(world.ok("status --json").json()["fixes"][0]["value"], json!(other_side));
    assert_eq!(world.ok("update --budget 1 --log-level WARN").stderr, "");
    assert!(!world.asked().concat().contains("Results"));
}

#[test]
fn an_old_copy_changes_no_row_and_says_once_how_to_make_it_a_fix() {
    let world = World::scraped();
    let old = [BOUTS, RIKISHI].map(|table| world.read(table));
    (5..=6).for_each(|day| set_top_kimarite(&world, day, "izori"));
    world.change(|tournament| tournament.wrestler_mut(900_001).heya = "Yumeji".into());
    world.wait(24).ok(REPAIR);
    let newer = world.tables();
    world.edit(RIKISHI, |table| table.lines().take(20).map(|line| format!("{line}\n")).collect());
    for (copy, advice) in old.iter().zip(["leave out the column fetched_at", "give only the key"]) {
        let log = world.import(copy).stderr;
        assert!(log.lines().count() == 1 && log.contains(advice), "{log}");
    }
    assert!(world.tables() == newer && !world.path(FIXES).exists());
}

#[test]
fn a_later_copy_merges_as_a_page_would_and_no_cached_file_undoes_it() {
    let (world, kimarite) = (World::scraped(), |world: &World| world.columns(BOUTS, "kimarite"));
    set_top_kimarite(&world, 6, "izori");
    let colleague = world.wait(24).twin();
    colleague.ok("--basho 202601");
    world.import(&colleague.read(BOUTS));
    world.ok("--basho 202601 --offline --force");
    assert!(kimarite(&world) == kimarite(&colleague) && !world.path(FIXES).exists());

    colleague
        .change(|tournament| tournament.bouts.iter_mut().for_each(|bout| bout.kimarite = "&nbsp;".into()));
    colleague.wait(24).ok(REPAIR);
    world.import(&colleague.read(BOUTS)).logs("are kept, in kimarite");
    assert!(world.read(BOUTS).contains("izori"));
}

#[test]
fn an_import_of_a_man_whom_the_site_has_dropped_lasts_until_his_banzuke_is_fetched() {
    let world = World::scraped();
    let old = world.read(RIKISHI);
    world.change(|tournament| drop(tournament.wrestlers.pop()));
    world.ok("update --budget 0");
    world.import(&old);
    world.ok("update --budget 0");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_later_copy_that_has_the_same_fix_does_not_end_it() {
    let world = World::scraped();
    let other = world.twin();
    other.wait(48).ok("--basho 202601");
    [&world, &other].iter().for_each(|world| world.import_kimarite(6, "izori"));
    world.wait(72).import(&other.read(BOUTS));
    world.ok(REPAIR);
    assert!(fixes(&world).len() == 1 && world.read(BOUTS).contains("izori"));
}

#[test]
fn an_old_copy_puts_no_pairing_back_on_a_fought_day() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.ok("--basho 202601");
    let pairings = world.read(SCHEDULED);
    world.change(|tournament| tournament.progress = Progress::FINISHED);
    world.ok("--basho 202601 --raw-cache refresh");
    world.import(&pairings).logs("that bout has been fought");
    assert_eq!(world.rows(SCHEDULED).len(), 0);
}

#[test]
fn a_birth_after_the_debut_is_rejected() {
    let world = World::scraped();
    world.write("../fix.csv", "rid,dim_rikishi.birth_date\n900001,2018-04-01");
    world.exits(1, "import fix.csv").logs("debut_basho 201803 is before birth_date 2018-04-01");
}
