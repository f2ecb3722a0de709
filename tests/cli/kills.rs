//! A kill or a full disk at every step of writing.

use std::collections::BTreeSet;

use crate::support::*;

/// What a reader sees: a kimarite and a stable that one commit changes together.
fn seen(world: &World) -> (bool, bool) {
    world.ok("export --out seen.csv --basho 202511");
    let matchups = world.read("../seen.csv");
    (matchups.contains("izori"), matchups.contains("Umi"))
}

#[test]
fn after_a_fault_at_any_step_readers_see_one_commit_and_an_update_lands_what_was_cached() {
    let before = World::with(&[202511, 202601]);
    before.ok("--basho 2025..latest");
    before.import("basho,rid,weight_kg\n202511,900001,199");
    {
        let past = &mut before.site().tournaments[0];
        let top = past.top_bout(6);
        past.bouts[top].kimarite = "izori".into();
        past.wrestler_mut(900_003).heya = "Umi".into();
    }
    // Only the two corrected pages are asked for.
    before.lose("raw/honbasho-202511/banzuke.html raw/honbasho-202511/results_d06.html");
    let after = before.wait(24).copy();
    after.ok("--basho 202511");

    for fault in ["kill", "full"] {
        let mut steps = 0;
        while let world = before.copy()
            && let ran =
                world.command(&format!("--basho 202511 --test-write-fault {fault}:{steps}")).output().unwrap()
            && !ran.status.success()
        {
            let log = String::from_utf8(ran.stderr).unwrap();
            assert!(fault == "kill" || log.contains("Free some space"), "{log}");
            let (has_kimarite, has_stable) = seen(&world);
            assert_eq!(has_kimarite, has_stable, "{fault} after {steps} steps");

            let is_noted = world.read("state/fetches.json").matches("replaced").count() == 2;
            world.wait(1).ok("update --budget 0");
            assert!(!is_noted || seen(&world) == (true, true) && world.asked().is_empty(), "{fault}:{steps}");
            world.ok("--basho 202511");
            assert!(world.values() == after.values(), "{fault} after {steps} steps");
            let logged =
                [&world, &after].map(|one| BTreeSet::from_iter(one.columns(CHANGES, "key column new")));
            assert!(logged[0] == logged[1] && world.rows(CHANGES).len() == logged[0].len(), "{logged:?}");
            assert!(
                !files_under(&world.path("")).iter().any(|file| file.to_string_lossy().ends_with("staging"))
            );
            steps += 1;
        }
        assert!(steps > 30, "{steps}");
    }
}

#[test]
fn an_import_lands_with_its_fix_and_its_line_in_the_change_log_or_not_at_all() {
    let before = World::scraped();
    let mut steps = 0;
    while let world = before.copy()
        && let () = world.write("../fix.csv", "basho,day,division,bout_no,kimarite\n202601,1,Juryo,1,izori")
        && !world
            .command(&format!("import fix.csv --test-write-fault kill:{steps}"))
            .output()
            .unwrap()
            .status
            .success()
    {
        world.wait(1).ok("update --budget 0");
        let has_it = [BOUTS, CHANGES, "state/fixes.csv"]
            .map(|file| world.path(file).exists() && world.read(file).contains("izori"));
        assert!(has_it == [true; 3] || has_it == [false; 3], "after {steps} steps: {has_it:?}");
        steps += 1;
    }
    assert!(steps > 15, "{steps}");
}
