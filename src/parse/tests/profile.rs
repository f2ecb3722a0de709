use super::{EMPTY_FRAME, PROFILE, assert_refused, edited, shown};
use crate::model::Profile;
use crate::parse::{self, ParseError};

fn parse(page: &str) -> Result<Option<Profile>, ParseError> {
    parse::profile(page.as_bytes(), "900001".parse().unwrap())
}

fn line(page: &str) -> String {
    let Profile {
        full_name,
        real_name,
        bio,
        died,
        university,
        heya_history,
        shikona_history,
        career,
        oddities,
        ..
    } = parse(page).unwrap().unwrap();
    assert_eq!(oddities, [""; 0]);
    let dates = [shown(bio.born), shown(died), shown(bio.debut), shown(bio.retired), shown(career)].join("|");
    let (shusshin, high) = (bio.shusshin, bio.career_high);
    format!("{full_name}|{real_name}|{shusshin}|{university}|{heya_history}|{shikona_history}|{high}|{dates}")
}

#[test]
fn a_full_profile_is_read() {
    let expected = "Nekonishiki Taro|NEKOTA Taro|Nowhere-ken, Somewhere-shi|Imaginary University|Yumeji; Tsukimi|\
        Nekota Taro; Nekonishiki Taro|Y|1912-02-29|1990-07-04|192805|194411|301-99-20-3d";
    assert_eq!(line(PROFILE), expected);
}

#[test]
fn every_row_is_optional() {
    let bare: Vec<&str> = PROFILE.split("<tr><td class=\"cat\"").collect();
    assert_eq!(line(&[bare[0], "</table></table></table></html>"].concat()), "Nekonishiki Taro|||||||||||");
}

#[test]
fn the_highest_rank_is_spelled_as_on_the_banzuke() {
    for (long, short) in
        [("Maegashira 8", "M8"), ("Makushita 60 (TD)", "Ms60"), ("Ozeki", "O"), ("Mae-zumo", "Mz")]
    {
        let profile = parse(&edited(PROFILE, "Yokozuna (May 1938)", long)).unwrap().unwrap();
        assert_eq!(&*profile.bio.career_high, short);
    }
}

#[test]
fn an_unknown_wrestler_differs_from_a_changed_or_wrong_page() {
    assert_eq!(parse(&edited(EMPTY_FRAME, "<h2>Banzuke Notes</h2>", "")), Ok(None));
    assert_refused(parse(&edited(PROFILE, "900001", "900002")), "it shows rid 900002");
    assert_refused(parse(&edited(PROFILE, "rikishidata", "facts")), "no table of facts");
    assert_refused(parse(&edited(PROFILE, "\"cat\"", "\"label\"")), "outside its rows of facts");
    assert_refused(parse(&edited(PROFILE, "</td><td class=\"val", ":</td><td class=\"val")), "unknown label");
}

#[test]
fn placeholders_and_partial_dates_are_empty_without_a_warning() {
    for born in ["1912", "February 1912", "1912 (78 years)", "unknown"] {
        let edits = [
            ("February 29, 1912", born),
            ("Yumeji - Tsukimi", "-"),
            ("Nowhere-ken, Somewhere-shi", "-"),
            ("1928.05 (Makushita)", "unknown"),
            ("1944.11", "unknown"),
            ("Yokozuna (May 1938)", "Shinjo"),
        ];
        let page = edits.iter().fold(PROFILE.to_owned(), |page, (old, new)| edited(&page, old, new));
        let expected = "Nekonishiki Taro|NEKOTA Taro||Imaginary University||\
            Nekota Taro; Nekonishiki Taro|Sj||1990-07-04|||301-99-20-3d";
        assert_eq!(line(&page), expected);
    }
}

#[test]
fn a_new_row_or_a_banner_is_harmless_but_a_renamed_row_is_not() {
    assert_eq!(line(&edited(PROFILE, "&nbsp; In Makuuchi", "Blood Type")), line(PROFILE));
    assert_eq!(line(&edited(PROFILE, "<h2>", "<h2>Please donate</h2><h2>")), line(PROFILE));
    assert_refused(parse(&edited(PROFILE, ">Heya<", ">Stable<")), "no row \"Heya\"");
}

#[test]
fn the_legend_does_not_make_an_active_wrestler_retired() {
    let page = edited(PROFILE, "<tr><td class=\"cat\">Intai</td><td class=\"val\">1944.11</td></tr>", "");
    assert_eq!(parse(&page).unwrap().unwrap().bio.retired, None);
}

#[test]
fn text_added_to_every_value_is_refused() {
    let page = edited(&edited(PROFILE, "Yokozuna (May 1938)", "Juryo 3"), "</td></tr>", " 2026</td></tr>");
    assert_refused(parse(&page), "5 of the 6 facts");
}
