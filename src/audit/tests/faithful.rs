//! Tables that are faithful to the site's pages get no error, and no false reassurance.

use super::case::{Case, day, flip, number_rows};
use crate::audit::{basho_lines, finding_lines};
use crate::model::{Bout, Day, Division, Rank, ResultType, Strip, Text};

fn old() -> Case {
    Case { basho: "196001".parse().unwrap(), ..Case::new(0) }
}

/// The banzuke counts both men of the first bout as absent, and the card has them both forfeit.
fn forfeit_of_absent_men(case: &mut Case) {
    let bout = case.bouts.remove(0);
    case.reprint();
    case.bouts.insert(0, Bout { winner: None, result_type: ResultType::Fusen, ..bout });
}

fn garble(bout: &mut Bout) {
    (bout.winner, bout.result_type, bout.note) =
        (None, ResultType::Unknown, Text::new("the row has 3 cells"));
}

fn add_bout(case: &mut Case, bout: Bout) {
    case.bouts.insert(0, bout);
    number_rows(&mut case.bouts);
}

/// What the site does, and what one of the warnings says.
type SiteQuirk = (fn(&mut Case), &'static str);

#[test]
fn what_no_repair_can_mend_is_a_warning() {
    let oddities: [SiteQuirk; 12] = [
        (forfeit_of_absent_men, "a forfeit loss on day 1, but his strip shows no bout"),
        (
            |case| {
                forfeit_of_absent_men(case);
                case.entries.iter_mut().for_each(|entry| entry.strip = Strip::default());
            },
            "counts a forfeit as an absence",
        ),
        (|case| garble(&mut case.bouts[0]), "is of type unknown"),
        (
            |case| {
                garble(&mut case.bouts[0]);
                (case.bouts[0].pairing.east, case.bouts[0].pairing.west) = Default::default();
            },
            "no row of the day is lacking",
        ),
        // One man's strip and record are both wrong.
        (
            |case| {
                let (truth, rid) = (case.bouts.clone(), case.bouts[0].pairing.east.rid);
                flip(&mut case.bouts[0]);
                let entry = case.entries.iter_mut().find(|entry| Some(entry.rid) == rid).unwrap();
                super::case::account_for(entry, &case.bouts);
                case.bouts = truth;
            },
            "his opponent's strip agrees with the bout",
        ),
        (
            |case| {
                let mut playoff = case.bouts[0].clone();
                (playoff.pairing.day, playoff.pairing.east.rid) = (Day::PLAYOFF, "777".parse().ok());
                case.bouts.push(playoff);
            },
            "who is not on the banzuke",
        ),
        (
            |case| {
                case.entries.remove(0);
                (1..).zip(&mut case.entries).for_each(|(order, entry)| entry.order = Some(order));
            },
            "who is not on the banzuke",
        ),
        (
            |case| {
                *case = old();
                case.never_served(|bout| {
                    bout.pairing.division() == Some(Division::Jonidan) && bout.pairing.day < day(9)
                });
            },
            "the site lacks some bouts of Jonidan",
        ),
        (
            |case| {
                *case = old();
                case.entries.iter_mut().for_each(|entry| entry.strip = Strip::default());
                case.never_served(|bout| bout.pairing.day == day(2) && bout.pairing.number == 2);
            },
            "the site lacks some bouts of Makuuchi",
        ),
        (
            |case| {
                *case = old();
                (case.bouts[0].pairing.east.rid, case.bouts[0].pairing.east.rank) =
                    ("777".parse().ok(), Rank::new("M9e"));
            },
            "who is not on the banzuke",
        ),
        // A draw is fought again on the same day.
        (
            |case| {
                *case = old();
                add_bout(case, Bout { winner: None, ..case.bouts[0].clone() });
            },
            "is in 2 bouts on day 1",
        ),
        (
            |case| {
                *case = old();
                case.bouts.iter_mut().filter(|bout| bout.pairing.day == day(3)).for_each(|bout| {
                    bout.pairing.card = Text::new("Mae-zumo");
                });
            },
            "day 3 is missing",
        ),
    ];
    for (at, (oddity, text)) in oddities.into_iter().enumerate() {
        let mut case = Case::new(0);
        oddity(&mut case);
        let audit = case.audit();
        let says_it = audit.findings.iter().any(|finding| finding.message.contains(text));
        assert!(audit.errors().count() == 0 && says_it, "case {at}: {:#?}", audit.findings);
    }
}

#[test]
fn damage_to_an_old_basho_or_to_a_banzuke_is_still_an_error() {
    let damages: [fn(&mut Case); 5] = [
        |case| drop(case.bouts.remove(0)),
        |case| case.bouts.push(case.bouts[0].clone()),
        |case| flip(&mut case.bouts[0]),
        |case| case.drop_day(4),
        |case| drop(case.entries.remove(0)),
    ];
    for (at, damage) in damages.into_iter().enumerate() {
        let mut case = old();
        damage(&mut case);
        assert!(case.audit().errors().count() > 0, "case {at}");
    }
}

#[test]
fn a_basho_with_gaps_is_partial() {
    let mut case = old();
    let all = case.bouts.len();
    assert_eq!(case.audit().describe_agreement(), "24 of 24 wrestlers agree");
    case.never_served(|bout| bout.pairing.day == day(1) && &*bout.pairing.card == "Juryo");
    let expected =
        format!("24 of 24 wrestlers agree, but the basho is partial: {} of {all} bouts are stored", all - 2);
    assert_eq!(case.audit().describe_agreement(), expected);
}

#[test]
fn what_repeats_over_many_basho_is_one_line() {
    let mut case = old();
    case.never_served(|bout| &*bout.pairing.card == "Juryo");
    let audit = |year| Case { basho: format!("{year}01").parse().unwrap(), ..case.clone() }.audit();
    let audits: Vec<_> = (1920..1960).map(audit).collect();
    let findings: Vec<_> = audits.iter().flat_map(|audit| audit.findings.clone()).collect();

    let lines = basho_lines(&audits);
    assert!(lines.len() == 1 && lines[0].starts_with("192001..195901  finished  40 basho"), "{lines:?}");
    assert!(
        lines[0].ends_with("800 of 800 wrestlers agree, but each basho is partial  40 warnings"),
        "{lines:?}"
    );
    let folded = "warning  192001..195901  the site has no bouts of a division: 40 times in 40 basho";
    assert_eq!(finding_lines(&findings)[0], folded);
    assert_eq!(basho_lines(&audits[..3]).len(), 3);
    assert_eq!(finding_lines(&findings[..3])[2], "warning  192201  the site has no bouts of Juryo");
}
