use std::collections::BTreeMap;

use super::*;

/// `rid value` for each Makuuchi man whose sum over the basho is not nought.
fn sums(world: &World, of_basho: impl Fn(&Tournament, u32) -> usize) -> Vec<String> {
    let mut sums = BTreeMap::<u32, usize>::new();
    for basho in tournaments(world) {
        rids_in(&basho, "Makuuchi")
            .into_iter()
            .for_each(|rid| *sums.entry(rid).or_default() += of_basho(&basho, rid));
    }
    sums.into_iter().filter(|&(_, sum)| sum > 0).map(|(rid, sum)| format!("{rid} {sum}")).collect()
}

/// `rid length` for each run of wins in each Makuuchi man's marks.
fn runs(world: &World, marks_of: impl Fn(&Tournament, u32) -> String) -> Vec<String> {
    let (all, mut runs) = (tournaments(world), Vec::new());
    for rid in rids_in(&all[0], "Makuuchi") {
        let marks: String = all.iter().map(|basho| marks_of(basho, rid)).collect();
        let lengths = marks.split('●').map(|run| run.matches('○').count()).filter(|&length| length > 0);
        runs.extend(lengths.map(|length| format!("{rid} {length}")));
    }
    sorted(runs)
}

fn values(world: &World, record: &str) -> Vec<String> {
    sorted(rows(world, &format!("records {record}"), "rid value"))
}

#[test]
fn the_sums_are_those_of_the_tournaments() {
    let world = season();
    let awarded = |letter| move |basho: &Tournament, rid| basho.wrestler(rid).awards.matches(letter).count();
    let kinboshi = |basho: &Tournament, rid| {
        let men = |bout: &Bout| if bout.east_wins { bout.rids } else { [bout.rids[1], bout.rids[0]] };
        let wins =
            basho.bouts.iter().filter(|bout| bout.day <= 15).map(men).filter(|&[winner, _]| winner == rid);
        wins.filter(|men| men.map(|rid| basho.wrestler(rid).rank.as_bytes()[0]) == *b"MY").count()
    };
    assert_eq!(values(&world, "wins"), sums(&world, |basho, rid| basho.record(rid).0));
    assert_eq!(values(&world, "year"), values(&world, "wins"));
    assert_eq!(values(&world, "appearances"), sums(&world, |_, _| 1));
    assert_eq!(values(&world, "titles"), sums(&world, awarded('Y')));
    assert_eq!(values(&world, "prizes"), sums(&world, awarded('G')));
    assert_eq!(values(&world, "kinboshi"), sums(&world, kinboshi));
}

#[test]
fn a_streak_runs_on_from_one_basho_to_the_next() {
    let world = season();
    assert_eq!(values(&world, "streak"), runs(&world, Tournament::strip));
}

#[test]
fn winning_basho_are_counted_in_runs() {
    let world = season();
    let mark = |basho: &Tournament, rid| if basho.record(rid).0 >= 8 { "○".into() } else { "●".into() };
    assert_eq!(values(&world, "kachikoshi"), runs(&world, mark));
}

#[test]
fn no_run_crosses_a_basho_that_is_not_stored() {
    let world = World::with(&[202601, 202603, 202605]);
    world.ok("--basho 202601");
    world.ok("--basho 202605");
    for record in ["streak", "kachikoshi"] {
        let ends = rows(&world, &format!("records {record}"), "first_basho last_basho");
        assert!(!ends.is_empty() && !ends.contains(&"202601 202605".into()), "{record}");
    }
}

#[test]
fn an_unbeaten_start_is_neither_a_zensho_nor_a_winning_basho() {
    let world = World::with(&[202601]);
    world.change(|running| running.progress = Progress::after(2));
    world.ok("--basho 202601");
    assert_ne!(rows(&world, "find basho --record 2-0", "rid"), [""; 0]);
    assert_eq!([values(&world, "zensho --rank all"), values(&world, "kachikoshi --rank all")], [[""; 0]; 2]);
}

#[test]
fn a_zensho_has_every_bout_won() {
    let world = World::with(&[202601]);
    world.change(|basho| {
        let his = basho.bouts.iter_mut().filter(|bout| bout.rids.contains(&900_040));
        his.for_each(|bout| bout.east_wins = bout.rids[0] == 900_040);
    });
    world.ok("--basho 202601");
    assert_eq!(values(&world, "zensho --rank makushita"), ["900040 1"]);
}

#[test]
fn the_youngest_is_aged_at_his_first_basho_and_the_oldest_at_his_last() {
    let world = season();
    let ages = |order| {
        format!("query|SELECT rid, age, basho FROM careers WHERE division = 'Juryo' ORDER BY {order}")
    };
    for (record, order) in [("youngest", "age, rid"), ("oldest", "age DESC, rid")] {
        let holder = &rows(&world, &format!("records {record} --rank juryo"), "rid value first_basho")[0];
        assert_eq!(holder, &rows(&world, &ages(order), "rid age basho")[0]);
    }
}

#[test]
fn the_fastest_are_only_men_whose_every_basho_is_stored() {
    let world = World::with(&[202601, 202603, 202605]);
    swap_places(&world, 900_032, 900_033);
    world.ok("--basho 2026");
    set_debuts(&world, 202601);
    let risen = rows(&world, "records fastest --rank juryo --basho 202605", "rid value first_rank");
    assert_eq!(risen, ["900033 2 Ms1e"]);
    set_debuts(&world, 202511);
    assert_eq!(values(&world, "fastest --rank juryo"), [""; 0]);
}

#[test]
fn a_rivalry_counts_no_playoff() {
    let world = season();
    // Each of the sixteen meets each other once a basho.
    assert_eq!(rows(&world, "records rivalries", "place value"), ["1 3"; 16 * 15 / 2]);
}

#[test]
fn active_leaves_out_a_man_who_has_left() {
    let world = World::with(&[202601, 202603]);
    swap_places(&world, 900_001, 900_100);
    world.ok("--basho 2026");
    assert_eq!(values(&world, "appearances --rank Y"), ["900001 1", "900002 2", "900100 1"]);
    assert_eq!(values(&world, "appearances --rank Y --active"), ["900002 2", "900100 1"]);
}

#[test]
fn the_holders_are_the_first_places_of_each_record() {
    let world = season();
    let holders = rows(&world, "records", "record rid value");
    for record in ["titles", "wins", "rating", "youngest", "streak", "rivalries"] {
        let first = rows(&world, &format!("records {record}"), "place rid value");
        let first = first.iter().filter_map(|row| row.strip_prefix("1 "));
        let listed = holders.iter().filter_map(|row| row.strip_prefix(record)?.strip_prefix(' '));
        assert_eq!(sorted(listed), sorted(first), "{record}");
    }
}

#[test]
fn a_tie_is_never_cut_in_silence() {
    season()
        .ok("records appearances --top 5")
        .prints("and 13 more, 3.")
        .prints("11 more (11 tied with the last)");
}
