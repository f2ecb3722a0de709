use serde_json::json;

use super::*;

/// `basho rid` of each ranked man in each basho who fits.
fn cases(world: &World, fits: impl Fn(&Tournament, u32) -> bool) -> Vec<String> {
    let mut cases = Vec::new();
    for basho in tournaments(world) {
        let rids =
            ["Makuuchi", "Juryo", "Makushita"].into_iter().flat_map(|division| rids_in(&basho, division));
        cases.extend(rids.filter(|&rid| fits(&basho, rid)).map(|rid| format!("{} {rid}", basho.basho)));
    }
    assert!(!cases.is_empty());
    cases
}

fn found(world: &World, options: &str) -> Vec<String> {
    sorted(rows(world, &format!("find basho {options}"), "basho rid"))
}

fn count_bouts(world: &World, fits: impl Fn(&Bout) -> bool) -> usize {
    tournaments(world).iter().flat_map(|basho| &basho.bouts).filter(|bout| fits(bout)).count()
}

#[test]
fn a_start_is_the_first_bouts_whatever_days_they_were_on() {
    let world = season();
    let starts_2_1 = |basho: &Tournament, rid| {
        basho.strip(rid).chars().filter(|&mark| mark != '–').take(3).filter(|&mark| mark == '○').count() == 2
    };
    assert_eq!(found(&world, "--start 2-1"), cases(&world, starts_2_1));
}

#[test]
fn each_option_keeps_the_basho_that_fit_it() {
    let world = season();
    let at = |ranks: &'static [&str]| {
        move |basho: &Tournament, rid| ranks.contains(&basho.wrestler(rid).rank.as_str())
    };
    assert_eq!(found(&world, "--rank m1W..M2,Y1e"), cases(&world, at(&["M1w", "M2e", "M2w", "Y1e"])));
    assert_eq!(found(&world, "--division 大関"), cases(&world, at(&["O1e", "O1w"])));
    assert_eq!(found(&world, "--record 8-7"), cases(&world, |basho, rid| basho.record(rid) == (8, 7)));
    assert_eq!(found(&world, "--wins 10..15"), cases(&world, |basho, rid| basho.record(rid).0 >= 10));
    assert_eq!(
        found(&world, "--yusho"),
        cases(&world, |basho, rid| basho.wrestler(rid).awards.contains('Y'))
    );
    assert_eq!(found(&world, "yumeji"), cases(&world, |basho, rid| basho.wrestler(rid).heya == "Yumeji"));
    assert_eq!(found(&world, "takokaze --basho latest"), ["202605 900004"]);
    assert_eq!(found(&world, "--next O1w"), ["202601 900004", "202603 900004"]);
}

#[test]
fn a_rank_without_a_side_is_not_the_west_one() {
    let world = World::scraped();
    world.edit(BANZUKE, |table| table.replace(",Ms4e,", ",Ms4TD,"));
    assert_eq!(rows(&world, "find basho --rank Ms4w", "rank"), ["Ms4w"]);
    assert_eq!(rows(&world, "find basho --rank Ms4", "rank"), ["Ms4TD", "Ms4w"]);
}

#[test]
fn a_debut_is_a_first_basho_in_a_division_that_no_missing_basho_puts_in_doubt() {
    let world = World::with(&[202601, 202603]);
    swap_places(&world, 900_032, 900_033);
    world.ok("--basho 2026");
    set_debuts(&world, 202601);
    assert_eq!(found(&world, "--debut --basho 202603"), ["202603 900032", "202603 900033"]);
    // The man who fell may have come through Makushita, but the banzuke says that the other was never higher.
    set_debuts(&world, 201801);
    assert_eq!(found(&world, "--debut"), ["202603 900033"]);
}

#[test]
fn the_summary_leaves_an_open_record_undecided() {
    let world = World::with(&[202601]);
    world.change(|running| running.progress = Progress::after(12));
    world.ok("--basho 202601");
    let basho = &tournaments(&world)[0];
    let records: Vec<_> = rids_in(basho, "Juryo").into_iter().map(|rid| basho.record(rid)).collect();
    let winning = records.iter().filter(|record| record.0 >= 8).count();
    let open = records.iter().filter(|record| record.0 < 8 && record.1 < 8).count();
    let summary = &ask(&world, "find basho --rank juryo")["summary"];
    assert_eq!([&summary["count"], &summary["kachikoshi"], &summary["undecided"]], [16, winning, open]);
}

#[test]
fn a_bout_that_fits_from_both_sides_is_listed_once_and_counted_for_both() {
    let world = season();
    assert_eq!(
        rows(&world, "find bouts --rank Y --vs Y", "basho outcome"),
        ["202605 win", "202603 win", "202601 win"]
    );
    let answer = ask(&world, "find bouts --rank Y --vs Y --by wrestler");
    assert_eq!(answer["summary"], json!({"count": 3, "wins": 3, "losses": 3, "sides": 6}));
    assert_eq!([&answer["rows"][0]["count"], &answer["rows"][1]["count"]], [3, 3]);
}

#[test]
fn a_bout_without_a_winner_is_listed_once_too() {
    let world = World::scraped();
    world.edit(BOUTS, |table| table.replace(",E,fusen,", ",,fusen,").replace(",W,fusen,", ",,fusen,"));
    for options in ["", "--lost"] {
        assert_eq!(rows(&world, &format!("find bouts --kimarite fusen {options}"), "outcome"), ["loss"]);
    }
}

#[test]
fn each_option_keeps_the_bouts_that_fit_it() {
    let world = season();
    let counts = |bout: &Bout| bout.day <= 15 && bout.division != "Mae-zumo";
    let is_lost = |bout: &Bout| bout.rids[usize::from(bout.east_wins)] == 900_004;
    for (options, expected) in [
        ("", count_bouts(&world, counts)),
        ("--day 16", 3),
        ("--day 15..16", count_bouts(&world, |bout| bout.day >= 15)),
        ("--kimarite nagete", count_bouts(&world, |bout| counts(bout) && bout.kimarite == "uwatenage")),
        ("--kimarite 寄り切り", count_bouts(&world, |bout| counts(bout) && bout.kimarite == "yorikiri")),
        ("takokaze --lost", count_bouts(&world, |bout| counts(bout) && is_lost(bout))),
        ("takokaze --vs nekonishiki", 3),
        ("takokaze nekonishiki", 3),
        ("takokaze --vs yumeji", 3 * 3),
        ("--start 0-0", count_bouts(&world, |bout| bout.day == 1)),
    ] {
        assert_eq!(rows(&world, &format!("find bouts {options}"), "rid").len(), expected, "{options}");
    }
}

#[test]
fn the_printed_sql_gives_the_same_rows() {
    let world = season();
    for question in [
        "records",
        "records rivalries --active --basho 202603",
        "find basho --rank K --start 1-1 --basho 202603..latest",
        "find basho --by next",
        "find bouts takokaze --vs M --won",
        "find bouts --day 3 --by stable",
        // Its condition reads rows that the other options leave out.
        "find basho takokaze --basho 202601 --where|wins > (SELECT avg(wins) FROM careers) -- above par",
    ] {
        let sql = run(&world, 0, &format!("{question}|--sql")).stdout;
        let again = world.finish(0, world.command("query --json").arg(sql)).json();
        let answer = ask(&world, question);
        assert!(answer["rows"][0].is_object() && answer["rows"] == again["rows"], "{question}");
    }
}

#[test]
fn a_condition_cannot_undo_the_other_options() {
    run(&season(), 1, "find basho --rank Y --where|1) OR (1").logs("syntax error");
}

#[test]
fn a_value_is_never_read_as_sql() {
    let world = World::with(&[202601]);
    world.change(|basho| basho.bouts[0].kimarite = "dashinage".into());
    world.ok("--basho 202601");
    world.edit(BOUTS, |table| table.replace("dashinage", "x' OR 'y'='y"));
    assert_eq!(rows(&world, "find bouts --kimarite|x' OR 'y'='y", "kimarite"), ["x' OR 'y'='y"]);
}

#[test]
fn a_mistyped_word_gets_the_nearest() {
    let world = World::scraped();
    for (code, question, nearest) in [
        (2, "find basho --rank ozekki", "ozeki"),
        (2, "find basho --next M1x", "M1e"),
        (2, "records kimboshi", "kinboshi"),
        (2, "find bouts --by next", "opponent"),
        (1, "find bouts --kimarite uwatenge", "uwatenage"),
        (1, "find bouts --vs yokozna", "yokozuna"),
        (1, "find bouts takokase", "Takokaze"),
        (1, "find bouts --where|win_chanse>0", "win_chance"),
    ] {
        run(&world, code, question).logs(nearest);
    }
}

#[test]
fn an_empty_answer_says_so() {
    World::scraped().ok("find basho --record 15-15").prints("No stored case fits.");
}

#[test]
fn the_text_begins_with_the_answer() {
    let world = season();
    let winning = tournaments(&world).iter().filter(|basho| basho.record(900_001).0 >= 8).count();
    let text = world.ok("find basho --rank Y1e").stdout;
    assert!(text.starts_with(&format!("3 cases: {winning} ended in kachi-koshi")), "{text}");
}

#[test]
fn a_rank_that_is_given_as_a_name_gets_the_option_that_takes_it() {
    let world = season();
    run(&world, 1, "find bouts takokaze yokozuna").logs("`sumodata find bouts takokaze --vs yokozuna`");
    run(&world, 1, "find basho takokaze ozeki").logs("`sumodata find basho takokaze --rank ozeki`");
    run(&world, 1, "find basho ozeki").logs("give it with --rank");
}
