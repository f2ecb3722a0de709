use super::{DAY_3, EMPTY_FRAME, assert_refused, edited, shown};
use crate::model::{Bout, Day, Results};
use crate::parse::{self, ParseError};

fn parse_day(page: &str, day: usize) -> Result<Option<Results>, ParseError> {
    parse::results(page.as_bytes(), "202602".parse().unwrap(), Day::new(day).unwrap())
}

const EAST: &str = "<font size='1'>Y1e</font> <center><a href='Rikishi.aspx?r=900001'>Neko</a><br />\
    <a href='Rikishi_basho.aspx?r=900001&b=202602'><font size='1'>1-0 (9-6)</font></a></center>";
const WEST: &str =
    "<font size='1'>Ms60TD</font> <center><a href=\"Rikishi.aspx?r=900002\">Tanuki</a></center>";

/// A row from its result images, the start of its middle cell, and its West cell.
fn row([east_image, middle, west, west_image]: [&str; 4]) -> String {
    let result = |name: &str| {
        if name.is_empty() { "&nbsp;".into() } else { format!("<img src='img/hoshi_{name}.gif'>") }
    };
    format!(
        "<tr><td class='tk_kekka'>{}</td><td class='tk_east'>{EAST}</td><td class='tk_kim'>{middle}<br />\
         <font size='1'><a href='Rikishi_opp.aspx?r=900001&r2=900002'>7-14[-1] (8-14[-1])</a></font></td>\
         <td class='tk_west'>{west}</td><td class='tk_kekka'>{}</td></tr>",
        result(east_image),
        result(west_image),
    )
}

/// The sample's third day, with this row at the top of Makuuchi.
fn with_row(row: &str) -> String {
    edited(DAY_3, "Makuuchi</td></tr>", &format!("Makuuchi</td></tr>{row}"))
}

fn line(Bout { pairing, winner, kimarite, result_type, note, .. }: &Bout) -> String {
    format!(
        "{} {}|{}|{kimarite}|{result_type}|{note}",
        shown(pairing.west.rid),
        pairing.west.rank,
        shown(*winner)
    )
}

#[test]
fn each_kind_of_row_is_read() {
    let videos = "<a href='v?1'><img src='movie.png'></a> <a href='v?2'>clip</a><br />oshidashi";
    for (cells, expected) in [
        (["shiro", "<font size='1'><br /></font>yorikiri", WEST, "kuro"], "900002 Ms60TD|E|yorikiri|normal|"),
        (["kuro", videos, WEST, "shiro"], "900002 Ms60TD|W|oshidashi|normal|"),
        (["kuro", "<font size='1'><br /></font>&nbsp;", WEST, "shiro"], "900002 Ms60TD|W||normal|"),
        (["kuro", "<br />3-2[+1]", WEST, "shiro"], "900002 Ms60TD|W||normal|"),
        (["shiro", "\n  <span>kiri\n kaeshi</span>", WEST, "kuro"], "900002 Ms60TD|E|kiri kaeshi|normal|"),
        (["shiro", "<br />shinwaza", WEST, "kuro"], "900002 Ms60TD|E|shinwaza|normal|"),
        (["shiro", "<b>3.2s</b><br />izori", WEST, "kuro"], "900002 Ms60TD|E|izori|normal|"),
        (["shiro", "=1+cmd", WEST, "kuro"], "900002 Ms60TD|E|'=1+cmd|normal|"),
        (["fusenpai", "fusen", WEST, "fusensho"], "900002 Ms60TD|W|fusen|fusen|"),
        (["shiro", "fusen", WEST, "kuro"], "900002 Ms60TD|E|fusen|fusen|"),
        (["fusensho", "", "&nbsp;", ""], " |E||fusen|"),
        (["fusenpai", "fusen", WEST, "fusenpai"], "900002 Ms60TD||fusen|fusen|double forfeit"),
        (["hikiwake", "", WEST, "hikiwake"], "900002 Ms60TD|||normal|draw"),
        (["", "azukari", WEST, ""], "900002 Ms60TD||azukari|normal|draw"),
        (["", "", "Somebody", ""], " |||kyujo|a wrestler is missing"),
        (["yasumi", "", WEST, "yasumi"], "900002 Ms60TD|||kyujo|"),
        (
            ["shiro", "yorikiri", WEST, "shiro"],
            "900002 Ms60TD||yorikiri|unknown|both wrestlers are marked as winners",
        ),
        (["kuro", "yorikiri", WEST, ""], "900002 Ms60TD||yorikiri|unknown|a loser is marked, but no winner"),
        (["", "yorikiri", WEST, ""], "900002 Ms60TD||yorikiri|unknown|the row has a kimarite but no result"),
        (["shiro", "", WEST, "aka"], "900002 Ms60TD|||unknown|unknown result image \"img/hoshi_aka.gif\""),
        (
            ["shiro", "", "<a href='Rikishi.aspx?r=x'>A</a>", "kuro"],
            " |||unknown|a wrestler's link has no readable id",
        ),
        (["shiro", "", "</td><td>", "kuro"], " |||unknown|the row has 6 cells, not 5"),
    ] {
        let results = parse_day(&with_row(&row(cells)), 3).unwrap().unwrap();
        assert_eq!(line(&results.bouts[0]), expected);
        assert_eq!(results.bouts[0].pairing.east.rank.as_str(), "Y1e");
        let is_odd = ["|unknown|", "kiri kaeshi", "cmd"].iter().any(|odd| expected.contains(odd));
        assert_eq!(results.oddities.len(), usize::from(is_odd), "{expected}");
    }
}

#[test]
fn an_unfought_row_is_no_bout_but_keeps_its_number() {
    let unfought = row(["", "<font size='1'><br /></font>&nbsp;", WEST, ""]);
    let Results { bouts, unfought, date, lists_playoff, .. } =
        parse_day(&with_row(&unfought), 3).unwrap().unwrap();
    assert_eq!((unfought.len(), unfought[0].number, shown(unfought[0].west.rid)), (1, 1, "900002".into()));
    let place = |at: usize| {
        format!("{} {} {}", bouts[at].pairing.card, bouts[at].pairing.number, bouts[at].row_index)
    };
    assert_eq!([0, 7, 8, 20].map(place), ["Makuuchi 2 2", "Makuuchi 9 9", "Juryo 1 10", "Mae-zumo 1 22"]);
    assert_eq!((shown(date), lists_playoff), ("2026-02-10".into(), true));
}

#[test]
fn a_card_of_missing_opponents_is_no_changed_markup() {
    let card = format!(
        "<table class='tk_table'><tr><td class='tk_kaku'>Makuuchi</td></tr>{}</table>",
        row(["", "", "&nbsp;", ""]).repeat(2)
    );
    let bouts = parse_day(&edited(DAY_3, "</h2>", &format!("</h2>{card}")), 3).unwrap().unwrap().bouts;
    assert_eq!(line(&bouts[1]), " |||kyujo|a wrestler is missing");
}

#[test]
fn a_heading_that_comes_twice_goes_on_counting() {
    let bouts = parse_day(&edited(DAY_3, ">Makushita<", ">Makuuchi<"), 3).unwrap().unwrap().bouts;
    assert_eq!((&*bouts[16].pairing.card, bouts[16].pairing.number), ("Makuuchi", 9));
}

#[test]
fn a_playoff_may_repeat_a_pair_and_have_forfeits() {
    let rows = [
        ["shiro", "yorikiri", WEST, "kuro"],
        ["kuro", "uwatenage", WEST, "shiro"],
        ["fusensho", "fusen", WEST, "fusenpai"],
    ];
    let page = edited(&with_row(&rows.map(row).concat()), "Day 3", "Yusho Playoffs");
    let bouts = parse_day(&page, 16).unwrap().unwrap().bouts;
    let kinds: Vec<_> =
        bouts[..3].iter().map(|bout| format!("{} {}", bout.pairing.number, bout.result_type)).collect();
    assert_eq!(kinds, ["1 playoff", "2 playoff", "3 fusen"]);
}

#[test]
fn drifting_markup_gives_the_same_bouts() {
    let expected = parse_day(DAY_3, 3).unwrap();
    let standings = "</select><br />○● <a href='Rikishi.aspx?r=900005'>S1e Somebody</a>";
    for (old, new) in [
        ("'", "\""),
        ("&", "&amp;"),
        ("<td", "\r\n  <td style='white-space: nowrap'"),
        ("tk_east", "wide tk_east"),
        ("font", "span"),
        ("\"tk_kim\">", "\"tk_kim\"><script>k()</script><style>b {}</style>"),
        ("</body></html>", "<!-- <html> --></body></HTML>"),
        ("<head>", "<head><style>.daytable, .layoutright {}</style>"),
        ("<h1>", "<h1>Please donate</h1><h1>"),
        ("img/", "/static/img/"),
        (".gif", ".png?v=2"),
        ("href='Rikishi", "href='https://sumodb.sumogames.de/Rikishi"),
        ("</select>", standings),
        ("Juryo</td></tr>", "Juryo</td></tr><tr><td colspan='5'>&nbsp;</td></tr>"),
    ] {
        assert_eq!(parse_day(&edited(DAY_3, old, new), 3).unwrap(), expected, "{old} -> {new}");
    }
}

#[test]
fn a_page_without_a_day_table_still_has_its_bouts() {
    let results =
        parse_day(&edited(DAY_3, "<a href=\"Results.aspx", "<a href=\"x").replace("daytable", "other"), 3)
            .unwrap()
            .unwrap();
    assert_eq!((results.bouts.len(), results.lists_playoff), (21, false));
}

#[test]
fn a_changed_or_wrong_page_is_refused() {
    for (old, new, cause) in [
        ("Day 3", "Day 13", "it shows \"Invented 2026, Day 13\""),
        ("Day 3", "Yusho Playoffs", "another page"),
        ("202602", "202604", "it shows basho 202604"),
        ("tk_table", "bouts", "outside the bout tables"),
        ("tk_kaku", "heading", "has no heading"),
        ("tk_west", "right", "8 of the 8 rows of Makuuchi cannot be read"),
        ("hoshi_shiro", "win", "unknown result image"),
        ("Rikishi.aspx?r=", "wrestlers/", "the row has no wrestlers"),
        ("h1>", "h3>", "no heading"),
        ("h2>", "p>", "no line under its heading gives the date"),
        ("\"tk_kim\">", "\"tk_kim\"><span>3.2s</span>", "more than a kimarite"),
        ("</font>yorikiri", "</font><a href='glossary'>yorikiri</a>", "the kimarite cannot be told"),
        (">Juryo<", ">Second Division<", "unknown heading"),
        (">Juryo<", ">Jonidan<", "not in order"),
        ("</body></html>", "", "cut short"),
    ] {
        assert_refused(parse_day(&edited(DAY_3, old, new), 3), cause);
    }
    let no_tables = [&DAY_3[..DAY_3.find("<table class=\"tk_table").unwrap()], "</table></html>"].concat();
    assert_refused(parse_day(&no_tables, 3), "no bout table");
    let latin_1 = [DAY_3.as_bytes(), b"\xe9"].concat();
    assert_refused(parse::results(&latin_1, "202602".parse().unwrap(), Day::LAST), "not UTF-8");
}

#[test]
fn the_empty_frame_is_a_day_not_published() {
    assert_eq!(parse_day(EMPTY_FRAME, 3), Ok(None));
}

#[test]
fn a_row_that_is_no_bout_takes_no_number() {
    let Results { bouts, oddities, .. } =
        parse_day(&with_row("<tr><td colspan='5'>Buy tea</td></tr>"), 3).unwrap().unwrap();
    assert_eq!(bouts, parse_day(DAY_3, 3).unwrap().unwrap().bouts);
    assert_eq!(oddities, ["a row that is no bout is left out: \"Buy tea\""]);
}

#[test]
fn blank_kimarite_are_stored_but_vanished_ones_are_refused() {
    let with = |blank: &str| {
        let rest = |part: &'static str| part.trim_start_matches(char::is_lowercase);
        DAY_3.split("<br /></font>").map(rest).collect::<Vec<_>>().join(&format!("<br /></font>{blank}"))
    };
    let bouts = parse_day(&with("&nbsp;"), 3).unwrap().unwrap().bouts;
    assert!(bouts.len() == 21 && bouts.iter().all(|bout| bout.kimarite.is_empty() && bout.winner.is_some()));
    assert_refused(parse_day(&with(""), 3), "no place for a kimarite");
}

#[test]
fn shinjo_bouts_count_in_no_record() {
    let page = edited(&edited(DAY_3, ">Mae-zumo<", ">Shinjo<"), ">Mz<", ">Sj<");
    let Results { bouts, oddities, .. } = parse_day(&page, 3).unwrap().unwrap();
    let pairing = &bouts[20].pairing;
    assert_eq!(
        (&*pairing.card, pairing.east.rank.as_str(), pairing.counts(), oddities.len()),
        ("Shinjo", "Sj", false, 0)
    );
}
