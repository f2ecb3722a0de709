//! Names as people type them, through the binary. `src/analysis/names/tests.rs` has the table of cases.

use serde_json::{Value, json};

use crate::support::*;

/// The yokozuna of 202601 leaves, and in 202603 a Juryo man has his name.
fn with_heir() -> World {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| {
        let rids = tournament.bouts.iter_mut().flat_map(|bout| &mut bout.rids);
        rids.filter(|rid| **rid == 900_001).for_each(|rid| *rid = 900_100);
        let newcomer = tournament.wrestler_mut(900_001);
        (newcomer.rid, newcomer.ja, newcomer.en) = (900_100, "寶猫\u{fa45}".into(), "Honekoumi".into());
        let heir = tournament.wrestler_mut(900_020);
        (heir.ja, heir.en) = ("猫錦".into(), "Nekonishiki".into());
    });
    world.ok("--basho 2026");
    world
}

fn found(world: &World, words: &[&str]) -> Value {
    let shown = world.finish(0, world.command("show --json").args(words)).json();
    json!([shown["wrestler"]["rid"], shown["opponent"]["rid"]])
}

#[test]
fn the_man_who_has_the_name_comes_first_unless_his_namesake_fits_the_question() {
    let world = with_heir();
    assert_eq!(found(&world, &["nekonishiki"]), json!([900_020, null]));
    assert_eq!(found(&world, &["nekonishiki", "takokaze"]), json!([900_001, 900_004]));
    assert_eq!(found(&world, &["takokaze", "nekonishiki"]), json!([900_004, 900_001]));
    let text = world.ok("show nekonishiki").stdout;
    assert!(
        text.lines().nth(1).unwrap().starts_with("You may mean Nekonishiki 猫錦 (rid 900001, Y,"),
        "{text}"
    );
}

#[test]
fn a_name_is_found_in_pieces_in_kana_and_in_full() {
    let world = with_heir();
    for words in
        [&["宝猫海"][..], &["ほうねこうみ"], &["hō", "neko", "umi"], &["Honekoumi Goro"], &["宝猫海五郎"]]
    {
        assert_eq!(found(&world, words), json!([900_100, null]), "{words:?}");
    }
    world.ok("show 宝猫海 五郎").prints("\"五郎\" is taken as the given name of Honekoumi");
    world.exits(1, "show honekomi").logs("nearest names are Honekoumi");
}

#[test]
fn a_rank_after_a_name_leads_to_the_search_that_answers_it() {
    let world = World::scraped();
    for ranks in ["yokozuna", "M1..M3", "大関"] {
        let search = format!("find bouts takokaze --vs {ranks}");
        world.exits(1, &format!("show takokaze {ranks}")).logs(&format!("`sumodata {search}`"));
        world.ok(&search).prints("Takokaze against");
    }
}

#[test]
fn a_stable_in_kanji_is_told_to_be_romanised() {
    let world = World::scraped();
    for name in ["夢路部屋", "夢路"] {
        let error = world
            .exits(1, &format!("show {name}"))
            .logs("stables go by their romanised names")
            .stderr
            .clone();
        assert!(!error.contains("in Japanese"), "{error}");
    }
}

#[test]
fn a_basho_and_a_division_are_taken_as_people_type_them() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho hatsu-2026..2026年3月");
    let expected = world.ok("show --basho 202601 --division Juryo").stdout;
    for (basho, division) in [("Hatsu 2026", "Jūryō"), ("jan 2026", "十両")] {
        let shown = world.finish(0, world.command("show").args(["--basho", basho, "--division", division]));
        assert_eq!(shown.stdout, expected);
    }
    world.edit(BANZUKE, |table| table.replacen("\n202601,", "\nHatsu 2026,", 1));
    world.exits(1, "show").logs("fact_banzuke.csv, line");
}

#[test]
fn a_mark_that_reverses_text_does_not_reach_the_terminal() {
    let world = World::scraped();
    for table in [BANZUKE, RIKISHI] {
        world.edit(table, |table| table.replace("Nekonishiki", "Neko\u{202e}nishiki"));
    }
    for command in ["show", "show --brief --day 0", "show nekonishiki", "show kumonoue", "ratings"] {
        assert!(!world.ok(command).prints("Nekonishiki").stdout.contains('\u{202e}'), "{command}");
    }
}
