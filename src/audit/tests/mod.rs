mod case;
mod faithful;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::{Award, Day, Division, Pairing, Rank, ResultType, Status, Strip, Text};
use case::{Case, account_for, day, flip};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 24, ..Default::default() })]

    #[test]
    fn deleting_duplicating_or_flipping_any_one_bout_is_an_error(seed: u64) {
        let consistent = Case::new(seed);
        prop_assert_eq!(consistent.audit().findings, []);
        for at in 0..consistent.bouts.len() {
            let Pairing { day, east, .. } = &consistent.bouts[at].pairing;
            let mut spoiled = [consistent.clone(), consistent.clone(), consistent.clone()];
            spoiled[0].bouts.remove(at);
            spoiled[1].bouts.push(consistent.bouts[at].clone());
            flip(&mut spoiled[2].bouts[at]);
            for case in spoiled {
                prop_assert!(case.audit().errors().any(|error| (error.rid, error.day) == (east.rid, Some(*day))));
            }
        }
    }
}

/// How to spoil a basho, how many errors and warnings follow, and what the first of them says.
type Spoiling = (fn(&mut Case), [usize; 2], &'static str);

#[test]
fn each_defect_gets_its_severity() {
    let cases: [Spoiling; 24] = [
        (|case| case.drop_day(9), [1, 0], "day 9 is missing"),
        (|case| case.drop_day(15), [1, 0], "day 15 is missing"),
        (
            |case| case.bouts[0].result_type = ResultType::Unknown,
            [1, 0],
            "day 1, Makuuchi bout 1 is of type unknown",
        ),
        (|case| case.bouts[0].pairing.west.rank = Rank::new("Y1e"), [0, 1], "the rank \"Y1e\""),
        (
            |case| case.bouts[..2].iter_mut().for_each(|bout| bout.kimarite = Text::default()),
            [0, 1],
            "day 1, Makuuchi has winners but no kimarite",
        ),
        (|case| case.bouts[0].kimarite = Text::default(), [0, 0], ""),
        (|case| case.bouts[0].pairing.west.rid = "777".parse().ok(), [2, 0], "has no bout on day 1"),
        (
            |case| (case.bouts[0].winner, case.bouts[0].result_type) = (None, ResultType::Fusen),
            [1, 1],
            "has a forfeit loss on day 1, but his strip shows a win",
        ),
        (|case| case.entries.clear(), [1, 0], "not in fact_banzuke"),
        (|case| case.status = None, [1, 0], "not in dim_basho"),
        (|case| case.bouts[0].result_type = ResultType::Fusen, [0, 2], "a forfeit"),
        (
            |case| case.entries[0].record.as_mut().unwrap().wins += 1,
            [0, 1],
            "his strip agrees with the bouts",
        ),
        (
            |case| case.entries[0].strip = Strip::new(&case.entries[0].strip.as_str().replacen('○', "●", 1)),
            [0, 1],
            "his record agrees with the bouts",
        ),
        (
            |case| {
                [3, 4].into_iter().for_each(|day| case.drop_day(day));
                case.listed.drain(2..4);
                case.entries[0].record.as_mut().unwrap().wins += 1;
            },
            [0, 1],
            "does not list days 3, 4",
        ),
        (
            |case| {
                case.basho = "196001".parse().unwrap();
                case.never_served(|bout| bout.pairing.division() == Some(Division::Jonidan));
            },
            [0, 1],
            "no bouts of Jonidan",
        ),
        (
            |case| case.bouts.retain(|bout| bout.pairing.division() != Some(Division::Juryo)),
            [60, 0],
            "has no bout",
        ),
        (
            |case| {
                (case.bouts, case.listed) = Default::default();
                case.entries.iter_mut().for_each(|entry| entry.strip = Strip::default());
            },
            [0, 1],
            "no daily results",
        ),
        (|case| case.entries[1].awards.push(Award::YushoDoten), [0, 1], "no Makuuchi playoff"),
        (|case| case.listed.push(Day::PLAYOFF), [0, 1], "lists a playoff"),
        // With no strips, the record is the only witness.
        (
            |case| {
                case.entries.iter_mut().for_each(|entry| entry.strip = Strip::default());
                flip(&mut case.bouts[0]);
            },
            [2, 0],
            "but the record",
        ),
        // Draws, double forfeits, Mae-zumo and playoffs are no defects.
        (
            |case| {
                (case.bouts[0].winner, case.bouts[1].winner, case.bouts[1].result_type) =
                    (None, None, ResultType::Fusen);
                case.reprint();
                let mut extra = [case.bouts[2].clone(), case.bouts[2].clone(), case.bouts[3].clone()];
                (extra[0].pairing.day, extra[1].pairing.day, extra[2].pairing.card) =
                    (Day::PLAYOFF, Day::PLAYOFF, Text::new("Mae-zumo"));
                case.bouts.extend(extra);
            },
            [0, 0],
            "",
        ),
        // A running basho is checked up to its last complete day.
        (
            |case| {
                case.bouts.retain(|bout| bout.pairing.day <= day(8));
                case.reprint();
                case.bouts.retain(|bout| bout.pairing.day < day(8) || bout.pairing.number == 1);
                (case.status, case.unfought) = (Some(Status::Running), vec![day(8), day(9)]);
            },
            [0, 0],
            "",
        ),
        (
            |case| {
                case.bouts.retain(|bout| bout.pairing.day <= day(8));
                case.reprint();
                (case.status, case.unfought) = (Some(Status::Running), vec![day(9)]);
                flip(&mut case.bouts[0]);
            },
            [2, 0],
            "on day 1",
        ),
        // The banzuke was fetched a moment before the last bouts of the day ended.
        (
            |case| {
                case.bouts.retain(|bout| bout.pairing.day <= day(8));
                let earlier: Vec<_> =
                    case.bouts.iter().filter(|bout| bout.pairing.day < day(8)).cloned().collect();
                case.reprint();
                case.entries[..4].iter_mut().for_each(|entry| account_for(entry, &earlier));
                case.status = Some(Status::Running);
            },
            [0, 0],
            "",
        ),
    ];
    for (at, (spoil, expected, text)) in cases.into_iter().enumerate() {
        let mut case = Case::new(0);
        spoil(&mut case);
        let audit = case.audit();
        let errors = audit.errors().count();
        assert_eq!([errors, audit.findings.len() - errors], expected, "case {at}: {:#?}", audit.findings);
        assert!(
            audit.findings.first().map_or("", |finding| &finding.message).contains(text),
            "case {at}: {:#?}",
            audit.findings
        );
    }
}

fn ranks_only() -> Case {
    Case { is_ranks_only: true, bouts: Vec::new(), listed: Day::all().collect(), ..Case::new(1) }
}

#[test]
fn a_basho_that_is_ranks_only_lacks_nothing() {
    let audit = ranks_only().audit();
    assert_eq!(audit.findings, []);
    assert_eq!(audit.describe_agreement(), "24 of 24 wrestlers agree, ranks only");
}

#[test]
fn with_ranks_only_a_strip_is_checked_against_its_record() {
    let mut case = ranks_only();
    case.entries[0].strip = Strip::new("○");
    let audit = case.audit();
    assert_eq!((audit.agreeing, audit.findings.len(), audit.errors().count()), (23, 1, 0));
}
