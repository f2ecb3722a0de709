//! The customs, on invented records.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::claimant::{Claimant, place};
use super::committee::gumbel;
use super::seating;
use crate::forecast::constants::ForecastConstants;
use crate::forecast::slot::{Slot, Tier};
use crate::forecast::stake::{Stake, StakeKind};
use crate::model::Rank;

const TITLED: &str = "Y1e O1e O1w S1e S1w K1e K1w";

/// Those titled ranks, then maegashira up to `size` men, then 28 in Juryo. All have 8 wins and 7 in turn.
fn claimants(titled: &str, size: u32) -> Vec<Claimant> {
    let mut slots: Vec<_> = titled.split(' ').map(|rank| Slot::of(&Rank::new(rank)).unwrap()).collect();
    let maegashira = size - slots.len() as u32;
    slots.extend((0..maegashira).map(|index| Slot { tier: Tier::Maegashira, index }));
    slots.extend((0..28).map(|index| Slot { tier: Tier::Juryo, index }));
    let claimant = |(number, slot)| Claimant {
        number,
        slot,
        place: place(slot, maegashira),
        wins: 8 - number as u32 % 2,
        is_champion: false,
        was_champion_as_ozeki: false,
        stake: None,
        favour: 0.0,
    };
    slots.into_iter().enumerate().map(claimant).collect()
}

/// The next rank of each titled man, given their wins and whatever else is changed.
fn next_ranks(wins: [u32; 7], change: impl FnOnce(&mut [Claimant])) -> Vec<String> {
    let mut men = claimants(TITLED, 42);
    men.iter_mut().zip(wins).for_each(|(man, wins)| man.wins = wins);
    change(&mut men);
    let mut banzuke = seating::draw_up(men, 42, &ForecastConstants::FITTED.claim);
    banzuke.sort_by_key(|&(_, number)| number);
    banzuke.iter().take(wins.len()).map(|(slot, _)| slot.rank().to_string()).collect()
}

#[test]
fn ozeki_are_ranked_by_their_wins_and_fall_only_when_kadoban() {
    let wins = [0, 3, 9, 8, 10, 8, 8];
    assert_eq!(next_ranks(wins, |_| {}), ["Y1e", "O1w", "O1e", "S1e", "S1w", "K1e", "K1w"]);
    let kadoban = |men: &mut [Claimant]| men[1].stake = Some(Stake { kind: StakeKind::Kadoban, wins: 8 });
    assert_eq!(next_ranks(wins, kadoban), ["Y1e", "S2e", "O1w", "S1e", "S1w", "K1e", "K1w"]);
}

#[test]
fn a_stake_that_is_met_makes_an_ozeki_and_two_titles_a_yokozuna() {
    let run =
        |wins| move |men: &mut [Claimant]| men[3].stake = Some(Stake { kind: StakeKind::OzekiRun, wins });
    assert_eq!(next_ranks([9, 9, 8, 12, 8, 8, 8], run(12))[3..5], ["O2w", "S1e"]);
    assert_eq!(next_ranks([9, 9, 8, 12, 8, 8, 8], run(13))[3..5], ["S1e", "S1w"]);
    for (was_champion, expected) in [(true, "Y1w"), (false, "O1e")] {
        let title =
            |men: &mut [Claimant]| (men[2].is_champion, men[2].was_champion_as_ozeki) = (true, was_champion);
        assert_eq!(next_ranks([9, 9, 14, 8, 8, 8, 8], title)[2], expected);
    }
}

#[test]
fn eleven_wins_open_a_third_slot_for_a_komusubi() {
    assert_eq!(next_ranks([9, 9, 8, 8, 8, 10, 11], |_| {})[3..], ["S1e", "S1w", "K1e", "S2w"]);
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
            let banzuke = seating::draw_up(men.clone(), size as usize, &ForecastConstants::FITTED.claim);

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
