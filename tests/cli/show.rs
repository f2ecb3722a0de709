//! `sumodata show`. After changing a layout, rewrite the snapshots with `INSTA_UPDATE=always`.

mod ranks_only;

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::sample::scraped_sample;
use crate::support::*;

/// The text, less what depends on the rating's constants: ratings, chances and upsets.
#[track_caller]
fn layout(world: &World, arguments: &str) -> String {
    let text = world.ok(arguments).stdout;
    assert!(world.asked().is_empty());
    for line in text.lines() {
        assert!(line.width() <= 80 && !line.contains('\x1b') && line == line.trim_end(), "{line:?}");
    }
    let without_upsets = |block: &str| block.split("  ! Upset").next().unwrap().trim_end().to_owned();
    let blocks: Vec<_> = text.split("\n\n").map(without_upsets).filter(|block| !block.is_empty()).collect();
    blocks.join("\n\n").lines().map(masked).collect::<Vec<_>>().join("\n")
}

fn masked(line: &str) -> String {
    if line.starts_with("  Rating  ") {
        return "  Rating".into();
    }
    let word = |word: &str| {
        let is_rating = word.len() == 4 && word.parse::<u32>().is_ok() && line.starts_with("  20");
        let is_chance = word.contains('%') && !line.contains(" by ");
        if is_rating || is_chance { word.replace(char::is_numeric, "#") } else { word.into() }
    };
    line.trim_end_matches([' ', '!']).split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn column(rows: &Value, name: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

/// 202601 is over, and 202603 has come this far.
fn following(progress: Progress, change: impl FnOnce(&mut Tournament)) -> World {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.progress = progress);
    world.change(change);
    world.ok("--basho 2026");
    world
}

fn keep_only_the_specs_tables(world: &World) {
    for table in world.tables().keys().filter(|table| ![BOUTS, SHIKONA, CURRENT].contains(&table.as_str())) {
        fs::remove_file(world.path(table)).unwrap();
    }
    fs::remove_dir_all(world.path("state")).unwrap();
}

#[test]
fn a_finished_basho_shows_its_champion_last_day_and_playoff() {
    let world = scraped_sample();
    assert_snapshot!("finished", layout(&world, "show"));
    let shown = world.ok("show --json").json();
    assert_eq!((&shown["basho"], &shown["day"], &shown["next"]), (&json!("202602"), &json!(15), &json!([])));
    assert_eq!(column(&shown["results"], "bout_no"), (1..=8).map(Value::from).collect::<Vec<_>>());
    assert_eq!(shown["standings"][0]["rid"], shown["playoff"][0]["winner_rid"]);
    assert_eq!(world.ok("show --day 16 --json").json()["results"], shown["playoff"]);
}

#[test]
fn a_running_basho_shows_who_is_out_or_back_and_the_next_card() {
    let world = following(Progress::after(8), |tournament| {
        for (rid, forfeit_day, missed) in [(900_003, 8, 9..=15), (900_005, 3, 4..=6)] {
            tournament.bouts.retain(|bout| !(bout.rids.contains(&rid) && missed.contains(&bout.day)));
            let mut bouts = tournament.bouts.iter_mut();
            let forfeit = bouts.find(|bout| bout.day == forfeit_day && bout.rids.contains(&rid)).unwrap();
            (forfeit.east_wins, forfeit.kimarite) = (forfeit.rids[1] == rid, "fusen".into());
        }
    });
    assert_snapshot!("running", layout(&world, "show"));
    let shown = world.ok("show --json").json();
    assert_eq!(column(&shown["next"], "result_type"), vec![json!("scheduled"); 7]);
    let standing =
        |rid: u32| shown["standings"].as_array().unwrap().iter().find(|man| man["rid"] == rid).unwrap();
    assert_eq!((&standing(900_003)["out_since"], &standing(900_005)["back_on"]), (&json!(8), &json!(7)));
    world.exits(1, "show --day 10").logs("up to day 9");
}

#[test]
fn only_the_next_days_card_tells_that_a_man_returns() {
    let world = following(Progress::FINISHED, |tournament| {
        tournament.bouts.retain(|bout| !(bout.rids.contains(&900_005) && (4..=6).contains(&bout.day)));
    });
    let name = world.site().tournaments[1].wrestler(900_005).en.clone();
    let [out, back] = [4, 7].map(|day| format!("{name} (day {day})"));
    assert!(world.ok("show --day 6").stdout.contains(&back));

    // Without day 6, the next stored card is that of day 7.
    let bouts = world.read(BOUTS);
    let kept: String = bouts.split_inclusive('\n').filter(|line| !line.contains(",202602,6,")).collect();
    std::fs::write(world.path(BOUTS), kept).unwrap();
    let shown = world.ok("show --day 5").stdout;
    assert!(shown.contains(&out) && !shown.contains(&back), "{shown}");
}

#[test]
fn an_earlier_day_is_shown_as_it_was_that_evening() {
    let (then, now) = (following(Progress::after(8), |_| {}), following(Progress::FINISHED, |_| {}));
    assert_eq!(now.ok("show --day 8").stdout, then.ok("show").stdout);
    let shown = now.ok("show --day 8 --division ALL --json").json();
    assert_eq!(shown["standings"].as_array().unwrap().len(), 40);
    for man in shown["standings"].as_array().unwrap() {
        let strip = now.site().tournaments[1].strip(man["rid"].as_u64().unwrap() as u32);
        assert_eq!(man["wins"], strip.chars().take(8).filter(|&mark| mark == '○').count());
    }
}

#[test]
fn in_the_morning_each_division_is_shown_after_its_own_last_day() {
    let world = following(Progress { morning: true, ..Progress::after(8) }, |_| {});
    let day = |division| world.ok(&format!("show --division {division} --json")).json()["day"].clone();
    assert_eq!(["makuuchi", "makushita", "all"].map(day), [8, 9, 9].map(Value::from));
    assert!(!world.ok("show --division all").prints("Day 9 card").stdout.contains("Withdrawn"));
    world.exits(1, "show --division jonidan").logs("Makuuchi, Juryo, Makushita");
}

#[test]
fn upsets_and_kinboshi_are_marked_without_colour() {
    let world = following(Progress::FINISHED, |tournament| {
        // The higher man wins everything, but for two bouts of the last day.
        tournament.bouts.iter_mut().for_each(|bout| bout.east_wins = bout.rids[0] < bout.rids[1]);
        let top = tournament.top_bout(15);
        tournament.bouts[top].east_wins ^= true;
        tournament.bouts[top + 2].east_wins ^= true;
    });
    let (text, shown) = (world.ok("show").stdout, world.ok("show --json").json());
    let lines = text.split_once("Day 15 results\n").unwrap().1.lines();
    let flags: Vec<_> = lines.take(8).map(|line| line.chars().last().filter(|c| "*!".contains(*c))).collect();
    assert_eq!(flags, [Some('*'), None, Some('!'), None, None, None, None, None], "{text}");
    assert_eq!(column(&shown["results"], "kinboshi")[..2], [1, 0]);
    assert!(text.contains("* Kinboshi  Mochizakura (") && text.contains("! Upset  "), "{text}");
}

#[test]
fn an_announced_basho_shows_each_mans_move() {
    let world = following(Progress::ANNOUNCED, |_| {});
    world.edit(BANZUKE, |table| {
        let table = table.replace("202601,900001,Makuuchi,Y1e", "202601,900001,Makuuchi,O1e");
        let table = table.replace("202601,900005,Makuuchi,S1e", "202601,900005,Makuuchi,O2w");
        table
            .lines()
            .filter(|line| !line.starts_with("202601,900016,"))
            .flat_map(|line| [line, "\n"])
            .collect()
    });
    assert_snapshot!("announced", layout(&world, "show"));
    let shown = world.ok("show --json").json();
    assert_eq!((&shown["day"], &shown["standings"][0]["prev_rank"]), (&Value::Null, &json!("O1e")));
}

#[test]
fn a_career_has_his_names_and_totals_and_says_what_is_missing() {
    let world = World::with(&[202509, 202601, 202603]);
    for (at, rid, ja, en) in [(0, 900_001, "猫田", "Nekota"), (2, 900_020, "猫錦", "Nekonishiki")] {
        let mut site = world.site();
        let wrestler = site.tournaments[at].wrestler_mut(rid);
        (wrestler.ja, wrestler.en) = (ja.into(), en.into());
    }
    world.site().tournaments.push(Tournament::small(202511));
    world.site().tournaments.sort_by_key(|tournament| tournament.basho);
    ["202509", "2026"].iter().for_each(|which| drop(world.ok(&format!("--basho {which}"))));
    assert_snapshot!("wrestler", layout(&world, "show nekonishiki"));

    for (name, others) in
        [("NEKONISHIKI", vec![900_020]), ("猫錦", vec![900_020]), ("Nekotā", vec![]), ("900001", vec![])]
    {
        let shown = world.ok(&format!("show {name} --json")).json();
        assert_eq!(shown["wrestler"]["rid"], 900_001, "{name}");
        assert_eq!(column(&shown["others"], "rid"), others, "{name}");
        assert_eq!(column(&shown["career"], "prev_basho"), [Value::Null, Value::Null, json!("202601")]);
        assert_eq!(shown["whole_career"], false);
    }
}

#[test]
fn a_rivalry_counts_forfeits_and_keeps_playoffs_apart() {
    let world = World::with(&[202601, 202603, 202605]);
    let [first, second] = world.site().tournaments[0].bouts.last().unwrap().rids;
    for (tournament, how) in world.site().tournaments.iter_mut().zip(["yorikiri", "fusen", "oshidashi"]) {
        let mut bouts = tournament.bouts.iter_mut();
        let bout = bouts.find(|bout| bout.rids.contains(&first) && bout.rids.contains(&second)).unwrap();
        (bout.east_wins, bout.kimarite) = ((bout.rids[0] == first) != (how == "oshidashi"), how.into());
    }
    world.ok("--basho 2026");
    assert_snapshot!("rivalry", layout(&world, &format!("show {first} {second}")));

    let [one, other] =
        [(first, second), (second, first)].map(|(a, b)| world.ok(&format!("show {a} {b} --json")).json());
    assert_eq!([&one["wins"], &one["losses"], &other["wins"], &other["losses"]], [2, 1, 1, 2]);
    assert_eq!((&one["forfeits"], &one["bouts"]), (&json!({ "wins": 1, "losses": 0 }), &other["bouts"]));
    assert!((one["win_chance"].as_f64().unwrap() + other["win_chance"].as_f64().unwrap() - 1.0).abs() < 2e-4);
    world.ok("show 900001 900040").prints("No bout between them");
    world.exits(1, "show 900001 nekonishiki").logs("both are Nekonishiki");
}

#[test]
fn the_specs_three_tables_are_enough() {
    let world = scraped_sample();
    let standings = |world: &World| {
        let shown = world.ok("show --json").json();
        ["rid", "shikona_ja", "wins", "losses", "yusho"].map(|name| column(&shown["standings"], name))
    };
    let career = |world: &World| {
        let shown = world.ok("show 蛸風 --json").json();
        ["rank", "wins", "losses", "hoshitori", "kinboshi"].map(|name| column(&shown["career"], name))
    };
    let expected = (standings(&world), career(&world));
    keep_only_the_specs_tables(&world);
    assert_eq!((standings(&world), career(&world)), expected);
    assert_snapshot!("three_tables", layout(&world, "show"));
    world.ok("show 蛸風 猫錦").prints("蛸風  ");
}

#[test]
fn without_every_days_bouts_the_strips_give_the_standings_or_nothing_does() {
    let world = scraped_sample();
    let wins = |world: &World| column(&world.ok("show --day 9 --json").json()["standings"], "wins");
    let expected = wins(&world);
    world.edit(BOUTS, |table| {
        table.lines().filter(|line| !line.contains(",202602,3,")).flat_map(|line| [line, "\n"]).collect()
    });
    assert_eq!(wins(&world), expected);
    keep_only_the_specs_tables(&world);
    assert_eq!(wins(&world), vec![Value::Null; 16]);
    world.ok("show").prints("not every day");
}

#[test]
fn a_basho_without_daily_results_has_final_standings_from_its_records() {
    let world = scraped_sample();
    fs::remove_file(world.path(BOUTS)).unwrap();
    world.edit(BANZUKE, |table| table.replace(['○', '●', '□', '■', '–'], ""));
    world.ok("show").prints("No daily results").prints("11-4  O1w  Takokaze");
    world.ok("show takokaze").prints("The bouts of 202602 are not stored");
    world.exits(1, "show --day 3").logs("no day of it");
}

#[test]
fn what_is_not_stored_exits_1_with_a_next_step() {
    let empty = World::with(&[]);
    for command in ["show", "show Nekonishiki", "show 1 2"] {
        empty.exits(1, command).logs("sumodata --basho latest");
    }
    assert!(!empty.path("").exists());

    let world = scraped_sample();
    world.exits(1, "show --basho 202601").logs("sumodata --basho 202601");
    for command in ["show", "ratings", "verify", "export --out x.csv"] {
        let advice = world.exits(1, &format!("{command} --basho 202005"));
        assert!(!advice.logs("no basho was held in 202005").stderr.contains("fetch"), "{command}");
    }
    world.exits(1, "show Nekonisiki").logs("nearest names are Nekonishiki");
    world.exits(1, "show Nekonishiki takok").logs("nearest names are Takokaze");
    world.exits(1, "show 202602").logs("sumodata show --basho 202602");
    assert_eq!(world.exits(1, "show zzzzzz --json").json()["error_kind"], "local");
}

#[test]
fn an_unsorted_table_gives_the_same_answer_and_a_repeated_row_a_warning() {
    let world = following(Progress::after(8), |_| {});
    let answers =
        |world: &World| ["show", "show --basho 202601", "show 900001"].map(|it| world.ok(it).stdout);
    let expected = answers(&world);
    world.edit(BOUTS, |table| {
        let (header, rows) = table.split_once('\n').unwrap();
        [header].into_iter().chain(rows.lines().rev()).flat_map(|line| [line, "\n"]).collect()
    });
    assert_eq!(answers(&world), expected);
    world.edit(BOUTS, |table| format!("{table}{}\n", table.lines().last().unwrap()));
    world.ok("show").logs("1 stored row is repeated");
}

/// 900001 wins every bout, and so has the title before the last day.
fn runaway(tournament: &mut Tournament) {
    tournament.bouts.retain(|bout| bout.day < 16);
    for bout in tournament.bouts.iter_mut().filter(|bout| bout.division == "Makuuchi") {
        bout.east_wins = bout.rids[0] == 900_001 || bout.day % 2 == 0;
    }
    tournament.wrestlers.iter_mut().take(16).for_each(|wrestler| wrestler.awards.clear());
    tournament.wrestler_mut(900_001).awards = " YS".into();
}

#[test]
fn a_title_is_told_from_the_day_that_decides_it_and_the_prizes_at_the_end() {
    let world = following(Progress::FINISHED, runaway);
    let last = world.ok("show --json").json();
    let day = last["titles"][0]["day"].as_u64().unwrap();
    assert!(day < 15);
    assert_eq!(last["standings"][0]["awards"], json!(["yusho", "shukun_sho"]));
    assert_eq!(world.ok(&format!("show --day {} --json", day - 1)).json()["titles"], json!([]));
    let then = world.ok(&format!("show --day {day} --json")).json();
    assert_eq!(json!([then["status"], then["standings"][0]["awards"]]), json!(["running", ["yusho"]]));
    world.ok(&format!("show --day {day}")).prints("Leaders").prints(&format!("decided on day {day}"));
}

#[test]
fn top_sets_the_length_of_the_standings_and_day_0_is_the_banzuke() {
    let world = following(Progress::FINISHED, |_| {});
    for (top, lines) in [(1, 1), (12, 12), (99, 16)] {
        let text = world.ok(&format!("show --top {top}")).stdout;
        assert_eq!(text.lines().filter(|line| line.matches(['○', '●']).count() == 15).count(), lines);
    }
    let announced = following(Progress::after(0), |_| {});
    assert_eq!(world.ok("show --day 0").stdout, announced.ok("show").prints("Banzuke").stdout);
}

#[test]
fn the_standings_count_kinboshi_up_to_the_day_or_not_at_all() {
    let world = scraped_sample();
    let total = |flags| -> Option<u64> {
        let shown = world.ok(&format!("show --json {flags}")).json();
        column(&shown["standings"], "kinboshi").iter().map(Value::as_u64).sum()
    };
    assert_eq!(total("").unwrap() - total("--day 14").unwrap(), 2);
    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains(",202602,3,")).collect()
    });
    assert_eq!(total(""), None);
}

#[test]
fn a_wrestlers_basho_has_his_bouts_day_by_day() {
    let world = scraped_sample();
    assert_snapshot!("diary", layout(&world, "show takokaze --basho 202602"));
    let shown = world.ok("show takokaze --basho latest --json").json();
    assert_eq!(column(&shown["bouts"], "day"), (1..=16).map(Value::from).collect::<Vec<_>>());
    assert_eq!([&shown["wins"], &shown["losses"], &shown["standing"]["yusho"]], [11, 4, 1]);
    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains(",202602,3,")).collect()
    });
    world.ok("show takokaze --basho 202602").prints("not stored");
    world.exits(1, "show takokaze --basho 202601").logs("holds no basho for 202601");
}

#[test]
fn a_basho_that_he_missed_is_not_told_as_missing_from_the_tables() {
    let world = following(Progress::after(3), |tournament| {
        tournament.bouts.retain(|bout| !bout.rids.contains(&900_005));
    });
    world.ok("show 900005 --basho latest").prints("He has had no bout.");
}

#[test]
fn a_stable_has_its_men_by_rank() {
    let world = scraped_sample();
    assert_snapshot!("stable", layout(&world, "show yumeji"));
    let shown = world.ok("show Yumeji-beya --basho 202602 --json").json();
    assert_eq!(
        column(&shown["wrestlers"], "rid"),
        (1..=10).map(|at| json!(900_000 + 4 * at)).collect::<Vec<_>>()
    );
}

#[test]
fn a_brief_is_the_days_news_in_500_characters() {
    let world = following(Progress::after(14), |tournament| {
        runaway(tournament);
        let forfeit = tournament.top_bout(14) + 1;
        tournament.bouts[forfeit].kimarite = "fusen".into();
        let loser = tournament.bouts[forfeit].rids[1];
        tournament.bouts.retain(|bout| bout.day < 15 || !bout.rids.contains(&loser));
    });
    let post = world.ok("show --brief");
    post.prints("Invented 2026 (202603), Makuuchi: day 14\nChampion: Nekonishiki 14-0, decided on day");
    assert_eq!(world.ok("show --brief --json").json()["brief"], post.prints("\nWithdrawn: ").stdout);
    world.ok("show --brief --basho 202601").prints("day 15, final").prints("after a playoff");

    for name in ["nishiki", &"long".repeat(40)] {
        world.edit(BANZUKE, |table| table.replace("nishiki", name));
        for flags in ["--day 0", "--day 1", "--day 7", "--division all", "--division makushita"] {
            let post = world.ok(&format!("show --brief {flags}")).stdout;
            assert!(post.chars().count() <= 500 && !post.contains("  ") && post.ends_with(".\n"), "{post}");
        }
    }
}

#[test]
fn a_brief_names_every_co_leader_before_anyone_behind() {
    let world = following(Progress::after(1), |_| {});
    let names = |world: &World| {
        let shown = world.ok("show --json").json();
        let leaders = shown["standings"].as_array().unwrap().iter().filter(|man| man["wins"] == 1);
        leaders.map(|man| man["shikona_en"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let mut has_chasers = Vec::new();
    for _ in 0..8 {
        let (post, leaders) = (world.ok("show --brief").stdout, names(&world));
        let names_all =
            leaders.len() == 8 && leaders.iter().all(|name| post.contains(&format!("{name} 1-0")));
        assert!(names_all || !post.contains("Behind"), "{post}");
        has_chasers.push(post.contains("Behind"));
        world.edit(BANZUKE, |table| table.replace("nishiki", &format!("{}nishiki", "long".repeat(5))));
    }
    assert_eq!([has_chasers[0], has_chasers[7]], [true, false]);
}

#[test]
fn the_last_brief_ends_with_the_prizes() {
    let world = following(Progress::FINISHED, runaway);
    assert!(world.ok("show --brief").stdout.ends_with("\nOutstanding Performance: Nekonishiki.\n"));
    assert!(!world.ok("show --brief --day 14").stdout.contains("Outstanding"));
}

#[test]
fn the_favourites_are_named_only_if_the_table_lacks_one() {
    let world = following(Progress::after(8), |_| {});
    world.ok("show --top 1").prints("Favourites");
    assert!(!world.ok("show --top 16").stdout.contains("Favourites"));
}

#[test]
fn a_long_career_lists_its_latest_basho_and_the_json_has_them_all() {
    let all: Vec<u32> =
        (2021..2024).flat_map(|year| [1, 3, 5, 7, 9].map(|month| year * 100 + month)).collect();
    let world = World::with(&all);
    all.iter().for_each(|basho| drop(world.ok(&format!("--basho {basho}"))));
    let listed = |flags: &str| {
        let text = world.ok(&format!("show 900001 {flags}")).stdout;
        text.lines()
            .filter(|line| line.contains('○'))
            .map(|line| line[2..8].parse().unwrap())
            .collect::<Vec<u32>>()
    };
    assert_eq!([listed(""), listed("--top 1"), listed("--top 99")], [&all[3..], &all[14..], &all[..]]);
    assert_eq!(column(&world.ok("show 900001 --top 1 --json").json()["career"], "basho").len(), all.len());
}

#[test]
fn top_cuts_any_table_of_a_name_and_says_so() {
    let world = following(Progress::FINISHED, |_| {});
    world.ok("show yumeji --top 2").prints("The top 2 of 10 ranked men.");
    world.ok("show 900016 --basho latest --top 2").prints("The latest 2 of 15 bouts");
    world.ok("show 900015 900016 --top 1").prints("The latest 1 of 2 bouts");
}

#[test]
fn a_figure_says_since_when_it_counts() {
    let world = following(Progress::after(3), |_| {});
    world.ok("show 900016").prints("Titles    none since 202601").prints("`sumodata --basho 201803..202603`");
    world.ok("show 900001 900040").prints("0-0 since 202601");
    assert_eq!(world.ok("show 900001 900040 --json").json()["whole_rivalry"], false);
}

#[test]
fn the_manual_has_every_column_and_json_key() {
    let world = scraped_sample();
    let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let [day, wrestler, rivalry, diary, stable] =
        ["--brief", "900001", "900001 900002", "900001 --basho latest", "yumeji"]
            .map(|it| world.ok(&format!("show {it} --json")).json());
    let columns = [include_str!("../../docs/analysis.md"), include_str!("../../docs/tables.md")].concat();
    for column in [&day["results"][0], &wrestler["career"][0]].into_iter().flat_map(keys) {
        assert!(columns.contains(&format!("`{column}`")), "{column}");
    }
    let manual = include_str!("../../docs/json.md");
    for key in [&day, &day["standings"][0], &wrestler, &wrestler["wrestler"], &rivalry, &diary, &stable]
        .into_iter()
        .flat_map(keys)
    {
        assert!(manual.contains(&format!("`{key}`")), "{key}");
    }
}
