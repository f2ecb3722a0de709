use super::{BANZUKE, EMPTY_FRAME, ODD_BANZUKE, assert_refused, edited, shown};
use crate::model::{Banzuke, Listing, Status};
use crate::parse::{self, ParseError};

fn parse(page: &str) -> Result<Option<Banzuke>, ParseError> {
    parse::banzuke(page.as_bytes(), "194002".parse().unwrap())
}

fn lines(page: &str, line: impl Fn(&Listing) -> Vec<String>) -> Vec<String> {
    parse(page).unwrap().unwrap().listings.iter().map(|listing| line(listing).join("|")).collect()
}

#[test]
fn every_wrestler_has_his_place_record_and_strip() {
    let lines = lines(ODD_BANZUKE, |Listing { entry, short_rank, .. }| {
        let awards = entry.awards.iter().copied().map(|award| award.into_str()).collect::<Vec<_>>().join(" ");
        let place = format!("{} {} {short_rank} {}", entry.rid, entry.division, entry.rank);
        vec![place, shown(entry.order), shown(entry.record), awards, entry.strip.as_str().into()]
    });
    let expected = [
        "900001 Makuuchi Ye Y1e|1|3-0|yusho gino_sho shukun_sho kanto_sho|○□○",
        "900002 Makuuchi YOw Y2wYO|2|2-2-2-4d|yusho_doten jun_yusho|●△○",
        "900003 Makuuchi Oe O1eHD|3|0-1-2||–■",
        "900004 Makuuchi Ow O1w|4|||",
        "900005 Makushita Ms9e Ms9|5|1-1-1d||○–●",
        "900006 Makushita TDe Ms9TD|6|1-1||●–○",
        "900009 Shinjo Sj Sj||||",
        "900007 Mae-zumo Mz Mz||2-1||",
        "900008 Banzuke-gai Bg Bg||||",
    ];
    assert_eq!(lines, expected);
    assert_eq!(parse(ODD_BANZUKE).unwrap().unwrap().oddities, [""; 0]);
}

#[test]
fn tooltips_of_every_shape_are_read() {
    let lines = lines(ODD_BANZUKE, |Listing { entry, bio, .. }| {
        let texts = [&entry.shikona.ja, &entry.heya, &bio.shusshin, &entry.highest_so_far, &bio.career_high];
        let size = [shown(entry.height_cm.as_ref()), shown(entry.weight_kg.as_ref())];
        [&texts.map(ToString::to_string)[..], &size, &[shown(bio.born), shown(bio.debut), shown(bio.retired)]]
            .concat()
    });
    let expected = [
        "猫錦|Tsukimi|Nowhere (old)|Y|Y|181.5|120|1912-02-29|192805|194411",
        "狸海|Yumeji|Nowhere|O|Y|||1915-01-01|193101|",
        "Mochimaru#|||O|O|||||",
        "Takokaze||Nowhere|O|Y||95|||",
        "茄子|Yumeji|Nowhere|Ms9|J3|170|90.5|1920-03-02|193601|",
    ];
    assert_eq!(lines[..5], expected);
}

#[test]
fn the_basho_has_its_facts_days_and_menu() {
    let Banzuke { info, days, menu, .. } = parse(ODD_BANZUKE).unwrap().unwrap();
    let facts =
        format!("{}|{}|{}|{}|{}", info.name, info.city, info.venue, shown(info.start), shown(info.end));
    assert_eq!(facts, "February 1940|Nowhere|Imaginary Hall, East Wing|1940-02-09|1940-02-11");
    assert_eq!(days.iter().map(|day| day.number()).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(menu.iter().map(ToString::to_string).collect::<Vec<_>>(), ["193910", "194002"]);
}

fn without_standings() -> String {
    let (start, end) =
        (ODD_BANZUKE.find("<b>3 wins").unwrap(), ODD_BANZUKE.find("</td>\n<td class=\"layoutright").unwrap());
    [&ODD_BANZUKE[..start], &ODD_BANZUKE[end..]].concat()
}

#[test]
fn without_a_sidebar_ranks_are_numbered_in_page_order() {
    let ranks = |page: &str| lines(page, |listing| vec![listing.entry.rank.to_string()]);
    assert_eq!(
        ranks(&without_standings()),
        ["Y1e", "Y2wYO", "O1e", "O1w", "Ms9e", "Ms9TD", "Sj", "Mz", "Bg"]
    );
    assert_eq!(ranks(&edited(&without_standings(), ">TD<", ">HD<"))[5], "Ms9eHD");
}

#[test]
fn a_strip_is_kept_even_if_its_label_has_no_full_rank() {
    for label in [">HD Mochimaru#", ">Mochimaru#"] {
        let page = edited(ODD_BANZUKE, ">O1eHD Mochimaru#", label);
        assert_eq!(
            lines(&page, |Listing { entry, .. }| vec![entry.rank.to_string(), entry.strip.as_str().into()])
                [2],
            "O1e|–■"
        );
    }
}

#[test]
fn the_status_comes_from_the_page_alone() {
    let no_yusho = edited(&edited(ODD_BANZUKE, "List of Yusho", ""), "YGSK", "GSK");
    for (page, status) in [
        (ODD_BANZUKE.to_owned(), Status::Finished),
        (edited(ODD_BANZUKE, "February 11", "February 12"), Status::Running),
        (edited(&no_yusho, "193910", "194005"), Status::Finished),
        (edited(ODD_BANZUKE, "List of Yusho", "Champions"), Status::Finished),
        (edited(ODD_BANZUKE, "YGSK", "GSK"), Status::Finished),
        (no_yusho, Status::Running),
        (without_standings(), Status::Announced),
    ] {
        assert_eq!(parse(&page).unwrap().unwrap().info.status, status);
    }
}

#[test]
fn an_unreadable_value_is_left_empty_and_reported() {
    for (old, new, oddity) in [
        ("29.02.1912", "x9.02.1912", "rid 900001's birth date is left empty: cannot read \"x9.02.1912\""),
        (
            "猫錦, Tsukimi",
            "=猫錦, Tsukimi",
            "rid 900001's Japanese name looks odd, and is stored as \"'=猫錦\"",
        ),
        ("○□○", "○?○", "rid 900001's strip has an unknown mark"),
        (">Y1e Neko", ">Y1w Neko", "rid 900001 stands at Y1e in Makuuchi, and is stored as Y1w"),
        ("title='猫錦, ", "alt='", "rid 900001 has no tooltip"),
        ("February 9, 1940", "In spring", "the dates cannot be read"),
        ("181.5 cm", "6 shaku", "rid 900001's size"),
        (">0-1-2<", ">0:1<", "rid 900003's record"),
        (">Mae-zumo<", ">Novices<", "the wrestlers under \"Novices\" are in no known division"),
        ("YGSK", "YX", "rid 900001's list of awards"),
        ("r=900008'>", "r=900007'>", "rid 900007 is listed again as Bg"),
        ("r=900004'>O1w", "r=900099'>O1w", "rid 900099 (O1w) is in the sidebar but in no table"),
    ] {
        let oddities = parse(&edited(ODD_BANZUKE, old, new)).unwrap().unwrap().oddities;
        assert!(oddities.len() == 1 && oddities[0].starts_with(oddity), "{oddities:?}");
    }
}

#[test]
fn a_changed_or_wrong_page_is_refused() {
    for (old, new, cause) in [
        ("</html>", "", "cut short"),
        ("<h2>Banzuke Notes", "<html><h2>", "cut short"),
        ("layoutright", "main", "no sidebar with the content beside it"),
        ("194002", "194005", "it shows basho 194005"),
        ("b=194002&d=1", "b=193910&d=1", "parts of both"),
        ("h1>", "h4>", "no heading"),
        ("caption>", "legend>", "unknown caption"),
        ("Makushita Banzuke", "Third Division", "unknown caption"),
        ("<td class=\"short_rank\">TD</td>", "", "a row of Makushita has no rank cell"),
        ("href='Rikishi.aspx?r=900003'>M", ">M", "Mochimaru# in Makuuchi has no link"),
        ("r=900004'>O1w", "r=900099'>J1w", "its sidebar has Juryo, which has no table"),
        ("Results.aspx", "Day.aspx", "the days of its day table have no links"),
        ("h3>", "p>", "no line under its heading gives the dates"),
        ("select", "div", "no basho menu"),
    ] {
        assert_refused(parse(&edited(ODD_BANZUKE, old, new)), cause);
    }
}

#[test]
fn an_empty_frame_means_never_held_only_if_the_menu_lists_others_alone() {
    assert_eq!(parse(EMPTY_FRAME), Ok(None));
    assert_refused(parse(&edited(EMPTY_FRAME, "193910", "194002")), "empty frame");
    assert_refused(parse(&edited(EMPTY_FRAME, "<option value='193910'>", "")), "empty frame");
    assert_refused(parse::latest_banzuke(EMPTY_FRAME.as_bytes()), "empty frame");
}

fn present_day(page: &str) -> Result<Banzuke, ParseError> {
    parse::latest_banzuke(page.as_bytes())
}

#[test]
fn harmless_markup_gives_the_same_banzuke() {
    for (old, new) in [
        ("<h1>", "<div><h1>Please donate</h1><h2>Thank you</h2></div><h1>"),
        ("<tr><td", "<tr><td></td><td"),
        ("<td class=\"short_rank\">", "<td class=\"short_rank\"><script>rank()</script>"),
        ("</body></html>", "<!-- <html> --></body></HTML>"),
        ("daytable", "days"),
        ("○", "<span>○</span>"),
        ("Retired Rikishi", "Farewells"),
    ] {
        assert_eq!(present_day(&edited(BANZUKE, old, new)), Ok(present_day(BANZUKE).unwrap()), "{new}");
    }
}

#[test]
fn a_column_that_is_gone_or_unlike_its_kind_is_refused() {
    for (old, new, cause) in [
        ("<a title=", "<a data-title=", "tooltips of Makuuchi"),
        (" cm ", " in ", "sizes of Makuuchi"),
        (".04.2000", "/04/2000", "birth dates of Makuuchi"),
        (", Nowhere,", ",", "birthplaces of Makuuchi"),
        ("○", "W", "strips of Makuuchi"),
        ("&b=202604'>", "&b=202604'>W", "records of Makuuchi"),
        ("short_rank\">", "short_rank\">#", "ranks of Makuuchi"),
        (">Invented 2026</h1>", ">Please donate</h1>", "no one heading names the basho"),
        ("<h2>Nowhere, Imaginary Hall</h2>", "", "the place"),
        ("April 5, 2026", "2026-04-05", "the dates cannot be read"),
        (">Mae-zumo<", ">Novices<", "in no known division"),
    ] {
        assert_refused(present_day(&edited(BANZUKE, old, new)), cause);
    }
    let no_awards =
        [" Y<", " J<", " JK<"].iter().fold(BANZUKE.to_owned(), |page, award| edited(&page, award, "<"));
    assert_refused(present_day(&no_awards), "no record has an award");
}

#[test]
fn only_an_old_basho_may_lack_its_strips_records_place_and_dates() {
    let no_strips = BANZUKE.replace(['○', '●', '□', '■', '–'], "");
    let no_records = BANZUKE
        .split("&b=202604'>")
        .map(|rest| rest.trim_start_matches(|c| c != '<'))
        .collect::<Vec<_>>()
        .join("&b=202604'>");
    let no_place = edited(BANZUKE, "Nowhere, Imaginary Hall", ", ");
    let no_dates = edited(BANZUKE, "<h3>April 5, 2026 - April 7, 2026</h3>", "");
    for page in [no_strips, no_records, no_place, no_dates] {
        assert_refused(present_day(&page), "structure");
        assert_eq!(present_day(&edited(&page, "202604", "192604")).unwrap().listings.len(), 13);
    }
}
