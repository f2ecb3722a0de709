//! `sumodata report`.

use std::fs;

use scraper::{ElementRef, Html, Selector};
use serde_json::json;

use crate::support::{BANZUKE, BASHO, BOUTS, DAYS, Progress, RIKISHI, Ran, SCHEDULED, Tournament, World};

struct Page {
    html: Html,
    ran: Ran,
}

fn report(world: &World, arguments: &str) -> Page {
    let ran = world.ok(&format!("report --out report.html --json {arguments}"));
    assert!(world.site().requests.is_empty());
    let source = fs::read_to_string(world.folder().join("report.html")).unwrap();
    assert_eq!(ran.json()["bytes"], source.len());
    Page { html: Html::parse_document(&source), ran }
}

fn text(element: ElementRef) -> String {
    element.text().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

impl Page {
    fn all(&self, selector: &str) -> Vec<ElementRef<'_>> {
        select(self.html.root_element(), selector)
    }

    fn texts(&self, selector: &str) -> Vec<String> {
        self.all(selector).into_iter().map(text).collect()
    }

    #[track_caller]
    fn shows(&self, selector: &str, wanted: &str) -> &Self {
        let found = self.texts(selector).join("\n");
        assert!(found.contains(wanted), "no {wanted:?} in {selector}:\n{found}");
        self
    }

    /// A wrestler's marks, each as its shape and its tooltip.
    fn strip(&self, rank: &str) -> Vec<(&str, &str)> {
        let has_rank = |card: &ElementRef| text(select(*card, "small")[0]).split(' ').next() == Some(rank);
        let card = self.all(".row > div").into_iter().find(has_rank).unwrap();
        let marks = select(card, ".strip i").into_iter();
        marks.map(|mark| (mark.attr("class").unwrap(), mark.attr("aria-label").unwrap_or(""))).collect()
    }
}

/// Changes 202601 on the site, then scrapes it.
fn scraped_with(change: impl FnOnce(&mut Tournament)) -> World {
    let world = World::with(&[202601]);
    world.change(change);
    world.ok("--basho 202601");
    world
}

fn keep_lines(world: &World, table: &str, keep: impl Fn(&str) -> bool) {
    world.edit(table, |csv| {
        let lines = csv.split_inclusive('\n').enumerate();
        lines.filter(|&(at, line)| at == 0 || keep(line)).map(|(_, line)| line).collect()
    });
}

#[test]
fn every_mark_tells_its_bout() {
    let world = World::scraped();
    let (page, tournament) = (report(&world, "--log-level WARN"), world.site().tournaments[0].clone());
    let bouts = tournament.bouts.iter().filter(|bout| bout.day <= 15 && bout.division != "Mae-zumo");
    for bout in bouts.clone() {
        let [east, west] = bout.rids.map(|rid| tournament.wrestler(rid));
        for (one, other, wins) in [(east, west, bout.east_wins), (west, east, !bout.east_wins)] {
            let (shape, verb) = if wins { ("w", "beat") } else { ("l", "lost to") };
            let (square, how) =
                if bout.kimarite == "fusen" { (" f", "forfeit") } else { ("", &*bout.kimarite) };
            let story = format!("Day {}: {verb} {} ({}) by {how}", bout.day, other.en, other.rank);
            assert_eq!(page.strip(&one.rank)[bout.day as usize - 1], (&*format!("{shape}{square}"), &*story));
        }
    }
    assert_eq!(page.all("#banzuke i[tabindex='0']").len(), 2 * bouts.count());
    assert_eq!((page.ran.stderr.as_str(), page.texts(".notice")), ("", vec![]));
}

#[test]
fn the_champion_heads_the_page_and_the_race() {
    let world = World::scraped();
    let (page, tournament) = (report(&world, ""), world.site().tournaments[0].clone());
    let [loser, champion] = tournament.bouts.last().unwrap().rids.map(|rid| tournament.wrestler(rid));
    let (wins, losses) = tournament.record(champion.rid);
    page.shows(".victor", &format!("{} {wins}-{losses}", champion.en))
        .shows("header", &format!("Playoff: beat {} ({}) by uwatenage", loser.en, loser.rank))
        .shows(".prize", &format!("Lost the playoff 優勝同点 {}", loser.en))
        .shows(".prize", &format!("Technique 技能賞 {}", champion.en))
        .shows("#champions", "Makushita champion")
        .shows(".c1 text", &format!("{} {wins}-{losses} ★", champion.en))
        .shows(".contender text", &format!("{} {wins}-{losses}", loser.en));
    assert_eq!(page.all(".c1 circle").len(), losses);
}

#[test]
fn only_techniques_of_counted_bouts_are_counted() {
    let world = World::scraped();
    world.edit(BOUTS, |csv| csv.replacen(",yorikiri,", ",,", 1));
    let counted = world.columns(BOUTS, "result_type division kimarite");
    let yorikiri = counted.iter().filter(|row| row.starts_with("normal") && !row.contains("Mae-zumo"));
    let yorikiri = yorikiri.filter(|row| row.ends_with(" yorikiri")).count();
    let page = report(&world, "");
    page.shows("#kimarite", "6 techniques decided 266 bouts").shows("#kimarite", "Not counted: 2 bouts");
    let share = yorikiri as f64 / 2.66;
    page.shows(".bars li", &format!("yorikiri frontal force out {share:.1}% {yorikiri}"));
}

#[test]
fn text_stays_text_and_nothing_is_loaded() {
    let hostile = "<script>\"'&</style><img/src=//x>";
    let world = World::with(&[202601, 202603]);
    world.change(|basho| basho.progress = Progress::after(3));
    world.ok("--basho 2026");
    let cell = format!("\"{}\"", hostile.replace('"', "\"\""));
    let names = world.columns(BANZUKE, "shikona_en");
    world.edit(BANZUKE, |csv| names.iter().fold(csv, |csv, name| csv.replace(name, &cell)));
    world.edit(BOUTS, |csv| csv.replace("yorikiri", &cell));
    world.edit(BASHO, |csv| csv.replace("Invented 2026", &cell));
    for which in ["202601", "202603", "2026"] {
        let page = report(&world, &format!("--basho {which}"));
        page.shows("h1", hostile).shows("title", hostile).shows(".victor", hostile).shows(".bars", hostile);
        assert_eq!(page.all("script, img, link, [src], [href]:not(a)").len(), 0);
        assert!(!page.texts("style")[0].contains("url(") && !page.texts("style")[0].contains("@import"));
        assert_eq!(page.all("meta[content^=\"default-src 'none'\"]").len(), 1);
    }
    assert!(report(&world, "").shows("#today", hostile).strip("Y1e")[0].1.contains(hostile));
}

#[test]
fn a_running_basho_opens_with_the_days_results_and_the_next_card() {
    let world = World::with(&[202511, 202601]);
    world.change(|basho| basho.progress = Progress::after(9));
    world.ok("--basho 2025..2026");
    let (page, shown) = (report(&world, ""), world.ok("show --json").json());
    assert_eq!(page.all("main > section")[1].attr("id"), Some("today"));
    assert_eq!(
        (page.all("#champions, main > .notice").len(), page.texts("[open].today summary")),
        (0, vec!["Makuuchi".into()])
    );
    assert_eq!(
        page.texts("[open].today h3"),
        ["Day 9: results Friday 16 January", "Day 10: to come Saturday 17 January"]
    );

    let [results, next] = ["results", "next"].map(|card| page.texts(&format!("[open] .{card} li")));
    assert_eq!((results.len(), next.len()), (8, 8));
    let winners = page.texts("[open] .results .winner");
    for ((line, winner), row) in results.iter().zip(winners).zip(shown["results"].as_array().unwrap()) {
        let side = if row["winner_side"] == "E" { "east" } else { "west" };
        let [name, rank, wins, losses] = ["shikona_en", "rank", "wins_before", "losses_before"]
            .map(|column| &row[format!("{side}_{column}")]);
        assert_eq!(
            winner,
            format!(
                "{} {} · {}-{losses}",
                name.as_str().unwrap(),
                rank.as_str().unwrap(),
                wins.as_u64().unwrap() + 1
            )
        );
        assert!(line.contains(&row["kimarite"].as_str().unwrap().replace("fusen", "forfeit")), "{line}");
        assert_eq!(line.contains("kinboshi"), row["kinboshi"] == 1, "{line}");
    }
    for (line, row) in next.iter().zip(shown["next"].as_array().unwrap()) {
        let east = (row["east_win_chance"].as_f64().unwrap() * 100.0).round();
        let met = format!("head-to-head {}-{}", row["east_h2h_wins_before"], row["west_h2h_wins_before"]);
        assert!(line.starts_with(row["east_shikona_en"].as_str().unwrap()), "{line}");
        assert!(line.contains(&format!("{east}% {}% {met}", 100.0 - east)), "{line}");
    }
    page.shows("header", "leading on day 9")
        .shows(".victor", shown["standings"][0]["shikona_en"].as_str().unwrap());
    page.shows("#race", "through day 9").shows("#kimarite .notice", "results so far");
    let strip = page.strip("Y1e");
    assert!(strip[9].0 == "p" && strip[9].1.starts_with("Day 10: paired with"), "{strip:?}");
    assert_eq!(strip[10..], [("", ""); 5]);
}

#[test]
fn the_first_card_is_shown_before_any_result_and_no_card_after_the_last() {
    let page = report(&scraped_with(|basho| basho.progress = Progress::after(0)), "");
    assert_eq!(page.texts("[open].today h3"), ["Day 1: to come Thursday 8 January"]);
    assert_eq!(report(&World::scraped(), "").all("#today").len(), 0);
}

#[test]
fn the_top_ratings_are_those_of_the_pages_basho() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let listed = world.ok("ratings --basho 202601 --top 10 --json").json();
    let lines = report(&world, "--basho 202601").texts("#ratings li");
    assert_eq!(lines.len(), 10);
    for (line, man) in lines.iter().zip(listed["ratings"].as_array().unwrap()) {
        let rating = format!(" {} ± ", man["rating"].as_f64().unwrap().round());
        assert!(line.contains(man["shikona_en"].as_str().unwrap()) && line.contains(&rating), "{line}");
    }
}

#[test]
fn a_cancelled_basho_leaves_its_column_empty() {
    let world = World::with(&[201101, 201105, 201107]);
    world.ok("--basho 2011");
    let columns = report(&world, "--basho 2011").texts(".year li");
    assert_eq!(columns.iter().map(String::is_empty).collect::<Vec<_>>(), [false, true, false, false]);
}

#[test]
fn a_partial_basho_keeps_whole_strips_and_says_what_it_lacks() {
    let world = World::scraped();
    let race = report(&world, "").texts(".contender");
    keep_lines(&world, BOUTS, |line| line.contains(",202601,15,"));
    let page = report(&world, "");
    page.shows("main > .notice", "16 of the 268 bouts").shows("#kimarite .notice", "16 of the 268 bouts");
    page.shows("#health summary", "errors").shows(".verdict", "Failed").shows("#health", "day 1 is missing");
    assert!(page.strip("Y1e")[..14].iter().all(|(_, story)| story.ends_with("(bout not stored)")));
    assert_eq!(page.texts(".contender"), race);
    let verified = world.exits(1, "verify --json").json();
    assert_eq!(
        [&page.ran.json()["errors"], &page.ran.json()["warnings"]],
        [&verified["errors"], &verified["warnings"]]
    );
}

#[test]
fn a_strip_or_a_record_that_miscounts_does_not_make_a_basho_partial() {
    let world = World::scraped();
    world.edit(BANZUKE, |csv| csv.replacen(",4,3,0,0,", ",6,3,0,0,", 1));
    world.ok("verify").prints("1 warning");
    world.edit(BANZUKE, |csv| csv.replacen('●', "○", 1));
    let page = report(&world, "");
    assert_eq!(page.all(".notice").len(), 0);
    assert_eq!(page.all("#banzuke i.l[aria-label$='but the banzuke shows a win']").len(), 1);
}

#[test]
fn a_short_basho_has_short_strips() {
    let world = World::with(&[193001]);
    world.change(|basho| basho.bouts.retain(|bout| bout.day <= 10));
    world.ok("--basho 193001");
    let page = report(&world, "");
    assert_eq!(page.shows("#race", "through day 10").strip("Y1e").len(), 10);
}

#[test]
fn draws_and_double_forfeits_have_no_winner_and_no_technique() {
    let world = World::scraped();
    let bout = world.rows(BOUTS).into_iter().find(|row| row["division"] == "Makuuchi").unwrap();
    let ranks = format!("{},{}", bout["east_rank"], bout["west_rank"]);
    let stored = format!(",{},{},{ranks},normal,", bout["winner_side"], bout["kimarite"]);
    let original = world.read(BOUTS);
    for (kimarite, kind, shape, words) in
        [("hikiwake", "normal", "d", "drew with"), ("fusen", "fusen", "l f", "forfeited, as did")]
    {
        world.write(BOUTS, original.replacen(&stored, &format!(",,{kimarite},{ranks},{kind},"), 1));
        let page = report(&world, "");
        page.shows("#kimarite", "6 techniques decided 266 bouts");
        for rank in ranks.split(',') {
            let mark = page.strip(rank)[0];
            assert!(mark.0 == shape && mark.1.contains(words), "{mark:?}");
        }
    }
}

#[test]
fn a_wrestler_without_a_partner_or_a_side_has_a_row_to_himself() {
    let world = World::scraped();
    keep_lines(&world, BANZUKE, |line| !line.contains(",Y1e,"));
    world.edit(BANZUKE, |csv| csv.replace(",Ms4w,Ms,4,W,", ",Ms4TD,Ms,4,,"));
    let page = report(&world, "");
    let columns = |row| select(row, ".row > div").iter().map(|it| it.attr("class").unwrap()).collect();
    let rows: Vec<Vec<&str>> = page.all(".row:not(.sides)").into_iter().map(columns).collect();
    assert_eq!(rows[..2], [vec!["west"], vec!["east", "west"]]);
    assert_eq!(rows[rows.len() - 2..], [["east"], ["sideless"]]);
}

#[test]
fn the_specs_three_tables_give_strips_and_say_what_is_unknown() {
    let world = World::scraped();
    let shapes = |page: &Page| {
        page.all("#banzuke i[tabindex]").iter().map(|it| it.attr("class").unwrap().into()).collect()
    };
    let whole: Vec<String> = shapes(&report(&world, ""));
    for table in [BANZUKE, BASHO, DAYS, RIKISHI, SCHEDULED] {
        fs::remove_file(world.path(table)).unwrap();
    }
    let page = report(&world, "");
    page.ran.logs("WARN").logs("not in fact_banzuke");
    page.shows("h1", "January 2026").shows(".notice", "no banzuke").shows(".row", "猫錦 Y1e");
    assert_eq!((shapes(&page), page.all(".contender").len()), (whole, 6));

    keep_lines(&world, BOUTS, |line| !line.contains(",202601,3,"));
    report(&world, "").shows("#race", "There is no chart");
}

#[test]
fn the_default_is_the_newest_basho_with_bouts() {
    let world = World::with(&[202601, 202603, 202605]);
    world.change(|basho| basho.progress = Progress::ANNOUNCED);
    world.ok("--basho 2026");
    assert_eq!(report(&world, "").ran.json()["basho"], json!(["202603"]));

    let page = report(&world, "--basho latest");
    page.ran.logs("WARN").logs("no bout is stored for 202605");
    page.shows("header", "no results yet")
        .shows(".notice", "No bouts are stored")
        .shows(".row", "Nekonishiki");
}

#[test]
fn a_range_has_champions_and_shares_and_marks_partial_basho() {
    let world = World::with(&[202511, 202601, 202603, 202605]);
    world.change(|basho| basho.progress = Progress::after(3));
    world.ok("--basho 2025..2026");
    let page = report(&world, "--basho 2026");
    assert_eq!(page.ran.json()["basho"], json!(["202601", "202603", "202605"]));
    let cards = page.texts(".year li");
    for (card, tournament) in cards.iter().zip(&world.site().tournaments[1..3]) {
        let champion = tournament.wrestler(tournament.bouts.last().unwrap().rids[1]);
        assert!(card.contains(&champion.en) && card.ends_with("playoff"), "{card}");
    }
    assert!(cards[2].ends_with("Not decided yet"));
    page.shows("#trends .notice", "1 of the 3 basho").shows("#kimarite .notice", "1 of the 3 basho");
    let dots = select(page.all(".trends figure")[0], "circle");
    assert_eq!(dots.iter().map(|dot| dot.attr("class")).collect::<Vec<_>>(), [None, None, Some("partial")]);

    let commonest = text(select(page.all(".trends figure")[0], "b")[0]);
    let january = &world.site().tournaments[1].bouts;
    let wins =
        january.iter().filter(|it| it.kimarite == commonest && it.day < 16 && it.division != "Mae-zumo");
    assert_eq!(text(dots[0]), format!("Invented 2026: {:.1}% of 267 bouts", wins.count() as f64 / 2.67));
}

#[test]
fn health_lists_runs_and_corrections() {
    let world = World::scraped();
    world.change(|basho| basho.bouts[0].kimarite = "izori".into());
    world.ok("--basho 202601 --raw-cache refresh");
    let page = report(&world, "");
    page.shows(".verdict", "Passed: 0 errors, 0 warnings").shows("#health", "40 of 40 checks");
    page.shows("#health", "ok --basho 202601 2026-12-01 12:00 JST").shows("#health", "→ \"izori\"");
    assert_eq!(page.all("#health > details:not([open]) .verdict").len(), 1);
    page.shows("#kimarite", "Seen only once: izori").shows("footer", "Data from SumoDB");
}

#[test]
fn no_data_is_said_plainly() {
    let (empty, held) = (World::with(&[]), World::scraped());
    for (world, arguments) in [(&empty, ""), (&empty, "--basho 2026"), (&held, "--basho 199901")] {
        let page = report(world, arguments);
        page.shows("h1", "No data").ran.logs("WARN").logs("holds no basho");
        assert_eq!(page.ran.json()["page"], "empty");
    }
    assert!(!empty.path("").exists());
}

#[test]
fn a_failure_replaces_nothing() {
    let world = World::scraped();
    let tables = world.tables();
    world.exits(1, "report --out data/dim/../fact/report.html").logs("sumodata's own");
    assert_eq!(world.tables(), tables);

    world.write("report.html", "old");
    world.edit(BOUTS, |csv| csv + "nonsense\n");
    world.exits(1, "report --out data/report.html").logs("fact_bout_daily.csv, line");
    assert_eq!(world.read("report.html"), "old");
}

#[test]
fn only_an_html_file_is_replaced() {
    let world = World::scraped();
    world.write("analysis.py", "my work\n");
    world.exits(1, "report --out data/analysis.py").logs("not an HTML file");
    assert_eq!(world.read("analysis.py"), "my work\n");
    for _ in 0..2 {
        world.ok("report --out index");
    }
}

#[test]
fn a_foul_or_a_mishap_is_no_technique() {
    let world = World::scraped();
    world.edit(BOUTS, |csv| {
        csv.replacen(",yorikiri,", ",hansoku,", 1).replacen(",yorikiri,", ",isamiashi,", 1)
    });
    report(&world, "").shows("#kimarite", "6 techniques and 2 other endings decided 267 bouts");
}

#[test]
fn a_name_that_promises_another_format_is_a_usage_error() {
    let world = World::scraped();
    for (out, advice) in
        [("x.pdf", "from a browser"), ("x.PNG", "from a browser"), ("x.csv", "sumodata export")]
    {
        world.exits(2, &format!("report --out {out}")).logs("--out basho.html").logs(advice);
        assert!(!world.folder().join(out).exists());
    }
    for out in ["x.HTM", "index", "basho.2026"] {
        world.ok(&format!("report --out {out}"));
        assert!(fs::read_to_string(world.folder().join(out)).unwrap().starts_with("<!doctype html>"));
    }
}

#[test]
fn a_running_basho_opens_with_the_title_chances_of_each_evening() {
    let world = scraped_with(|tournament| tournament.progress = Progress::after(4));
    let page = report(&world, "");
    let sections: Vec<_> = page.all("section").iter().filter_map(|section| section.attr("id")).collect();
    assert_eq!((&sections[..2], sections.contains(&"predicted")), (&["race", "today"][..], false));

    let favourite = world.ok("forecast --json").json()["wrestlers"][0].clone();
    let percent_on = |day| {
        let men = world.ok(&format!("forecast --json --day {day}")).json()["wrestlers"].clone();
        let man = men.as_array().unwrap().iter().find(|man| man["rid"] == favourite["rid"]).unwrap().clone();
        100.0 * man["yusho_chance"].as_f64().unwrap()
    };
    let (name, now) = (favourite["shikona_en"].as_str().unwrap(), format!("{:.0}%", percent_on(4)));
    page.shows(".favourites li:first-child", name).shows(".favourites li:first-child", &now);
    page.shows(".prospect.c1", &format!("{name} {now}"));

    let height: f64 = page.all(".chances > svg")[0].attr("height").unwrap().parse().unwrap();
    let points = page.all(".prospect.c1 polyline")[0].attr("points").unwrap().split_whitespace();
    let drawn: Vec<f64> = points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
    assert_eq!(drawn.len(), 5);
    for (day, y) in drawn.into_iter().enumerate() {
        assert!((100.0 * (1.0 - y / height) - percent_on(day)).abs() < 3.0, "day {day}");
    }
}

#[test]
fn a_finished_basho_keeps_its_chances_and_predicts_the_next_banzuke_until_that_is_stored() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    let (page, forecast) = (report(&world, ""), world.ok("forecast --json").json());
    let names: Vec<_> =
        forecast["banzuke"].as_array().unwrap().iter().map(|man| &man["shikona_en"]).collect();
    assert_eq!(json!(page.texts(".predicted p > b")), json!(names));
    assert!(page.shows(".prospect.c1 tspan", "100%").all(".favourites").is_empty());

    world.ok("--basho 202603");
    let page = report(&world, "--basho 202601");
    assert_eq!((page.all(".prospect").len(), page.all("#predicted").len()), (6, 0));
}
