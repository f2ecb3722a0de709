//! A fix means what the user meant: through swapped sides, rebuilds, backups and spreadsheets.

use super::{REPAIR, fixes};
use crate::support::*;

/// The rid of the winner of day 6's top bout.
fn top_winner(world: &World) -> String {
    let is_it = |row: &Row| row["day"] == "6" && row["division"] == "Makuuchi";
    let bout = world.rows(BOUTS).into_iter().find(is_it).unwrap();
    bout[if bout["winner_side"] == "E" { "east_rid" } else { "west_rid" }].clone()
}

#[test]
fn a_fixed_winner_stays_the_winner_when_the_site_swaps_the_sides() {
    for (site_agrees, lost) in [(true, ""), (false, ""), (true, "fact dim raw"), (false, "fact dim raw")] {
        let world = World::scraped();
        let tournament = world.site().tournaments[0].clone();
        let top = tournament.top_bout(6);
        let other_side = if tournament.bouts[top].east_wins { "W" } else { "E" };
        world.import(&format!("basho,day,division,bout_no,winner_side\n202601,6,Makuuchi,1,{other_side}"));
        let winner = top_winner(&world);

        world.change(|tournament| {
            tournament.bouts[top].rids.reverse();
            tournament.bouts[top].east_wins ^= !site_agrees;
        });
        world.lose(lost);
        assert_eq!(world.ok(REPAIR).stderr, "");
        assert_eq!((top_winner(&world), fixes(&world).is_empty()), (winner, site_agrees));
    }
}

#[test]
fn an_older_banzuke_never_ends_a_wrestlers_fix() {
    let world = World::with(&[202601, 202603]);
    world.site().tournaments[0].wrestler_mut(900_001).heya = "Mukashi".into();
    world.ok("--basho 2026");
    world.import("rid,heya\n900001,Umi");
    world.lose("fact dim raw");
    for basho in [202601, 202603] {
        assert_eq!(world.ok(&format!("--basho {basho} --log-level WARN")).stderr, "");
    }
    assert_eq!(world.columns(RIKISHI, "heya as_of_basho")[0], "Umi 202603");
}

#[test]
fn a_backup_names_the_fix_that_it_would_have_ended() {
    let world = World::scraped();
    let backup = world.read(BOUTS);
    world.import_kimarite(6, "izori");
    world.import(&backup).logs("your fix stands: fact_bout_daily honbasho-202601/6/Makuuchi/1: kimarite");
    assert!(world.read(BOUTS).contains("izori"));
}

#[test]
fn a_backup_names_the_fix_that_it_changes() {
    let world = World::scraped();
    world.import_kimarite(6, "izori");
    let backup = world.read(BOUTS);
    world.import_kimarite(6, "sabaori");
    world.import(&backup).logs("changes your fix from \"sabaori\"");
}

#[test]
fn a_backup_names_the_row_that_it_adds_as_a_fix() {
    let world = World::scraped();
    let backup = world.read(BOUTS);
    world.change(|tournament| {
        let last = tournament.bouts.iter().rposition(|bout| bout.day == 6).unwrap();
        tournament.bouts.remove(last);
    });
    world.ok(REPAIR);
    world.import(&backup).logs("now your fix: fact_bout_daily honbasho-202601/6/Juryo/8: row added");
}

#[test]
fn tonights_forfeit_holds_back_none_of_the_mornings_results() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(4));
    world.at("2026-01-11T19:00").ok("update --budget 0");
    let columns = "event_id basho day division bout_no east_rid west_rid east_rank west_rank";
    let pairing =
        world.columns(SCHEDULED, columns).into_iter().find(|row| row.contains("Makuuchi 1")).unwrap();
    let file =
        format!("{columns} winner_side kimarite result_type source_row_index\n{pairing} E fusen fusen 1");
    world.import(&file.replace(' ', ","));

    world.change(|tournament| tournament.progress.morning = true);
    assert_eq!(world.wait(16).ok("update --budget 0 --log-level WARN").stderr, "");
    let fought = world.columns(BOUTS, "day division bout_no");
    assert!(fought.contains(&"5 Makushita 1".into()) && fought.contains(&"5 Makuuchi 1".into()));
    assert!(!world.columns(SCHEDULED, "day division bout_no").contains(&"5 Makuuchi 1".into()));
}

#[test]
fn a_fix_stands_when_pandas_has_saved_the_list_and_the_table() {
    let world = World::scraped();
    world.import("basho,rid,weight_kg\n202601,900002,199");
    world.edit(FIXES, |list| list.replace(",171,199,", ",171.0,199.0,").replace('\n', "\r\n"));
    world.edit(BANZUKE, |table| table.replace(",199,", ",199.0,").replace(",0,0,", ",0.0,0.0,"));
    assert_eq!(world.ok(REPAIR).stderr, "");
    assert_eq!(world.columns(BANZUKE, "weight_kg")[1], "199");
    assert!(fixes(&world).len() == 1 && world.rows(CHANGES).len() == 1);
}

#[test]
fn garbled_japanese_in_the_list_is_an_error_with_its_line() {
    let world = World::scraped();
    world.import("basho,rid,fact_banzuke.heya\n202601,900001,Umi");
    world.import("basho,rid,fact_banzuke.shikona_ja\n202601,900002,海猫");
    world.edit(FIXES, |list| list.replace("海猫", "??").replace('\n', "\r\n"));
    world.exits(1, REPAIR).logs("fixes.csv, line 3: shikona_ja is \"??\"");
}

#[test]
fn a_winner_who_was_fixed_by_swapping_the_men_stays_the_winner_when_the_site_swaps_them() {
    let world = World::scraped();
    let bout = world.site().tournaments[0].bouts.iter().find(|bout| bout.day == 6).unwrap().rids;
    world.import(&format!(
        "basho,day,division,bout_no,fact_bout_daily.east_rid,west_rid\n202601,6,Makuuchi,1,{},{}",
        bout[1], bout[0]
    ));
    let winner = top_winner(&world);
    world.change(|tournament| {
        let top = tournament.top_bout(6);
        tournament.bouts[top].rids.reverse();
        tournament.bouts[top].east_wins ^= true;
    });
    world.ok(REPAIR);
    assert_eq!(top_winner(&world), winner);
}

#[test]
fn the_cells_that_follow_from_a_fix_end_with_it() {
    let world = World::scraped();
    world.import("basho,day,division,bout_no,kimarite\n202601,6,Makuuchi,1,fusen");
    super::set_top_kimarite(&world, 6, "izori");
    world.ok(REPAIR).logs("your fix has ended");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_result_for_a_pairing_needs_only_its_key_and_is_the_row_that_the_site_will_give() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(14));
    world.ok("update --budget 0");
    let winner =
        if world.site().tournaments[0].bouts.iter().any(|bout| bout.kimarite == "fusen" && bout.east_wins) {
            "E"
        } else {
            "W"
        };
    world.import(&format!(
        "basho,day,division,bout_no,winner_side,kimarite\n202601,15,Juryo,8,{winner},fusen"
    ));
    let imported = world.values()[BOUTS].last().cloned();

    world.change(|tournament| tournament.progress = Progress::FINISHED);
    assert_eq!(world.ok("update --budget 0 --log-level WARN").stderr, "");
    assert!(fixes(&world).is_empty() && world.values()[BOUTS].contains(&imported.unwrap()));
}

#[test]
fn an_added_rematch_in_a_playoff_is_not_taken_for_the_first_meeting() {
    let world = World::scraped();
    let table = world.read(BOUTS);
    let (header, playoff) = (table.lines().next().unwrap(), table.lines().last().unwrap());
    world.import(&format!("{header}\n{}", playoff.replace(",Makuuchi,1,", ",Makuuchi,2,")));
    world.ok(REPAIR);
    assert_eq!(world.rows(BOUTS).len(), 271);
}
