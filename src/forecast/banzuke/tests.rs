//! The customs, on invented records.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::claimant::Claimant;
use super::committee::gumbel;
use super::seating;
use crate::forecast::constants::ClaimTerms;
use crate::forecast::slot::{Slot, Tier};
use crate::forecast::stake::tests::conditions;
use crate::model::Rank;

const TITLED: &str = "Y1e Y1w O1e O1w S1e S1w K1e K1w";

/// Those titled ranks, then maegashira up to `size` men, then 28 in Juryo. All have 8 wins and 7 in turn.
fn claimants(titled: &str, size: u32) -> Vec<Claimant> {
    let mut slots: Vec<_> = titled.split(' ').map(|rank| Slot::of(&Rank::new(rank)).unwrap()).collect();
    let maegashira = size - slots.len() as u32;
    slots.extend((0..maegashira).map(|index| Slot { tier: Tier::Maegashira, index }));
    slots.extend((0..28).map(|index| Slot { tier: Tier::Juryo, index }));
    let claimant = |(number, slot)| Claimant::new(number, slot, maegashira, 8 - number as u32 % 2);
    slots.into_iter().enumerate().map(claimant).collect()
}

/// The next ranks of these men, each given by his present rank and his wins. The other titled men have 8.
fn next_ranks<const N: usize>(men: [(&str, u32); N], change: impl FnOnce(&mut Claimant)) -> [String; N] {
    let mut all = claimants(TITLED, 42);
    all.iter_mut().filter(|man| man.slot.tier < Tier::Maegashira).for_each(|man| man.wins = 8);
    let numbers = men.map(|(rank, wins)| {
        let man = all.iter_mut().find(|man| man.slot.rank().as_str() == rank).unwrap();
        man.wins = wins;
        man.number
    });
    change(&mut all[numbers[0]]);
    let banzuke = seating::draw_up(all, 42, ClaimTerms::FITTED);
    let slot_of = |wanted| banzuke.iter().find(|&&(_, man)| man == wanted).map(|&(slot, _)| slot);
    numbers.map(|man| slot_of(man).map_or("Juryo".into(), |slot| slot.rank().to_string()))
}

/// The next title of a man with such a career, in the form that [`conditions`] takes.
fn next_title(basho: &str, career: &str, wins: u32, is_champion: bool) -> char {
    let rank = career.rsplit(", ").next().unwrap().trim_end_matches(" absent");
    let [next] = next_ranks([(rank, wins)], |man| {
        (man.conditions, man.is_champion) = (conditions(basho, career), is_champion);
    });
    next.chars().next().unwrap()
}

#[test]
fn ozeki_are_ranked_by_their_wins() {
    assert_eq!(next_ranks([("O1e", 3), ("O1w", 9)], |_| {}), ["O1w", "O1e"]);
}

#[test]
fn a_yokozuna_who_fought_ranks_above_one_who_was_absent() {
    assert_eq!(next_ranks([("Y1e", 0), ("Y1w", 0)], |_| {}), ["Y1e", "Y1w"]);
    assert_eq!(next_ranks([("Y1e", 0), ("Y1w", 0)], |man| man.is_absent = true), ["Y1w", "Y1e"]);
}

#[test]
fn a_kadoban_who_fails_is_the_last_sekiwake() {
    let kadoban = |man: &mut Claimant| man.conditions = conditions("202601", "O1e 7, O1e");
    assert_eq!(next_ranks([("O1e", 7), ("S1w", 8)], kadoban), ["S2w", "S1w"]);
}

#[test]
fn an_ozeki_on_injury_leave_keeps_his_rank() {
    assert_eq!(next_title("200001", "O1e 3, O1e absent", 0, false), 'O');
    assert_eq!(next_title("200001", "O1e 3, O1e", 0, false), 'S');
}

#[test]
fn before_kadoban_it_took_three_losing_basho_to_demote_an_ozeki() {
    assert_eq!(next_title("196501", "O1e 8, O1e 7, O1e", 7, false), 'O');
    assert_eq!(next_title("196501", "O1e 7, O1e 7, O1e", 7, false), 'S');
    assert_eq!(next_title("196501", "O1e 7, O1e 7, O1e", 8, false), 'O');
}

#[test]
fn ten_wins_bring_a_fallen_ozeki_back_only_since_kadoban() {
    assert_eq!(next_title("196907", "O1e 7, S1w", 10, false), 'O');
    assert_eq!(next_title("196907", "O1e 7, S1w", 9, false), 'S');
    assert_eq!(next_title("196905", "O1e 7, S1w", 10, false), 'S');
}

#[test]
fn thirty_three_wins_make_an_ozeki_also_from_the_top_of_the_maegashira() {
    assert_eq!(next_title("202601", "M3w 11, S1e 10, S1e", 12, false), 'O');
    assert_eq!(next_title("202601", "M3w 11, S1e 10, S1e", 11, false), 'S');
}

#[test]
fn thirty_two_wins_and_the_title_make_an_ozeki_only_from_sanyaku() {
    assert_eq!(next_title("202601", "K1e 9, S1e 10, S1e", 13, true), 'O');
    assert_eq!(next_title("202601", "K1e 9, S1e 10, S1e", 13, false), 'S');
    assert_eq!(next_title("202601", "M1e 9, S1e 10, S1e", 13, true), 'S');
}

#[test]
fn a_yokozuna_run_takes_both_the_wins_and_the_title() {
    assert_eq!(next_title("202601", "O1e 12 1, O1e", 12, true), 'Y');
    assert_eq!(next_title("202601", "O1e 12 1, O1e", 11, true), 'O');
    assert_eq!(next_title("202601", "O1e 12 1, O1e", 14, false), 'O');
    assert_eq!(next_title("202601", "O1e 11, O1e", 15, true), 'O');
}

#[test]
fn eleven_wins_open_a_third_slot_for_a_komusubi() {
    assert_eq!(next_ranks([("K1e", 10), ("K1w", 11)], |_| {}), ["K1e", "S2e"]);
}

#[test]
fn a_slot_is_made_for_ten_wins_at_m1_and_eleven_at_m2() {
    assert_eq!(next_ranks([("M1w", 10)], |_| {}), ["K2e"]);
    assert_eq!(next_ranks([("M2w", 11)], |_| {}), ["K2e"]);
    assert!(next_ranks([("M1w", 9), ("M2w", 10)], |_| {}).iter().all(|rank| rank.starts_with('M')));
}

#[test]
fn no_slot_is_made_while_one_is_free() {
    let [owed, rival, _] = next_ranks([("M1w", 10), ("M5e", 13), ("K1w", 3)], |man| man.favour = -100.0);
    assert_eq!((owed.as_str(), &rival[..1]), ("K1w", "M"));
}

#[test]
fn a_sekiwake_with_seven_wins_falls_one_rank_on_his_own_side_however_weak_his_claim() {
    let next_rank = |sekiwake, wins| {
        let men = [(sekiwake, wins), ("K1e", 3), ("K1w", 3), ("M1e", 9), ("M2e", 10), ("M3e", 11)];
        next_ranks(men, |man| man.favour = -100.0)[0].clone()
    };
    assert_eq!([next_rank("S1e", 7), next_rank("S1w", 7)], ["K1e", "K1w"]);
    assert!(!next_rank("S1e", 6).starts_with('K'));
}

#[test]
fn the_customs_hold_whatever_the_records_and_the_whims_of_the_committee() {
    let mut random = Rng::with_seed(20);
    for (titled, size) in
        [(TITLED, 42), ("Y1e Y1w O1e S1e S1w S2e K1e K1w K2e K2w", 42), ("O1e S1e S1w K1e K1w", 38)]
    {
        for _ in 0..300 {
            let mut men = claimants(titled, size);
            for man in &mut men {
                (man.wins, man.favour) = (random.u32(0..=15), 20.0 * gumbel(&mut random));
            }
            let banzuke = seating::draw_up(men.clone(), size as usize, ClaimTerms::FITTED);

            let numbers: BTreeSet<_> = banzuke.iter().map(|&(_, number)| number).collect();
            assert_eq!((numbers.len(), banzuke.len()), (size as usize, size as usize));
            assert!(banzuke.is_sorted_by(|one, next| one.0 < next.0));
            for tier in [Tier::Sekiwake, Tier::Komusubi] {
                assert!(banzuke.iter().filter(|(slot, _)| slot.tier == tier).count() >= 2);
            }
            for man in men.iter().filter(|man| man.slot.tier > Tier::Ozeki) {
                let placed = banzuke.iter().find(|&&(_, number)| number == man.number);
                match placed.map(|&(slot, _)| slot) {
                    Some(next) if man.wins >= 8 => assert!(next <= man.slot, "{man:?} drops to {next:?}"),
                    Some(next) => assert!(next >= man.slot, "{man:?} rises to {next:?}"),
                    None => assert!(man.wins < 8 || man.slot.tier == Tier::Juryo, "{man:?} drops out"),
                }
            }
        }
    }
}
