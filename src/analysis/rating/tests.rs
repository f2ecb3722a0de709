//! The rating, on invented basho.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::*;
use crate::model::{
    BashoData, Bout, Corner, Day, Division, Entry, Pairing, Rank, ResultType, Rid, Rikishi, Shikona, Side,
    Strip, Text,
};

const SEKITORI: [&str; 6] = ["Y1e", "O1w", "M1e", "M2w", "M8e", "M8w"];

fn rid(number: usize) -> Rid {
    number.to_string().parse().unwrap()
}

/// A banzuke whose rids count from 1.
fn basho(name: &str, ranks: &[&str]) -> BashoData {
    let entry = |(number, rank): (usize, &&str)| Entry {
        rid: rid(number),
        division: Rank::new(rank).parts().map_or(Division::Makuuchi, |parts| parts.division),
        rank: Rank::new(rank),
        order: None,
        highest_so_far: Text::default(),
        shikona: Shikona::default(),
        heya: Text::default(),
        shusshin: Text::default(),
        height_cm: None,
        weight_kg: None,
        record: None,
        awards: Vec::new(),
        strip: Strip::default(),
    };
    BashoData { entries: (1..).zip(ranks).map(entry).collect(), ..BashoData::empty(name.parse().unwrap()) }
}

/// East beats West.
fn bout(data: &BashoData, day: usize, pair: [usize; 2]) -> Bout {
    let corner =
        |number: usize| Corner { rid: Some(rid(number)), rank: data.entries[number - 1].rank.clone() };
    let (day, [east, west]) = (Day::new(day).unwrap(), pair.map(corner));
    Bout {
        pairing: Pairing { day, card: Text::new("Makuuchi"), number: 1, east, west },
        row_index: 1,
        winner: Some(Side::East),
        kimarite: Text::new("yorikiri"),
        result_type: ResultType::Normal,
        note: Text::default(),
    }
}

/// Each pair meets on all fifteen days, and the two win in turn.
fn fought(mut data: BashoData, pairs: &[[usize; 2]]) -> BashoData {
    let of_day = |day| pairs.iter().map(move |&[a, b]| (day, if day % 2 == 1 { [a, b] } else { [b, a] }));
    data.bouts = (1..=15).flat_map(of_day).map(|(day, pair)| bout(&data, day, pair)).collect();
    data
}

fn full(name: &str) -> BashoData {
    fought(basho(name, &SEKITORI), &[[1, 2], [3, 4], [5, 6]])
}

/// The birth year and the debut of each rid, from 1.
fn lives(lives: &[(i32, &str)]) -> BTreeMap<Rid, Rikishi> {
    let man = |&(year, debut): &(i32, &str)| Rikishi {
        born: NaiveDate::from_ymd_opt(year, 1, 1),
        debut: debut.parse().ok(),
        ..Rikishi::default()
    };
    (1..).map(rid).zip(lives.iter().map(man)).collect()
}

fn rate_with(history: &[BashoData], wrestlers: &BTreeMap<Rid, Rikishi>) -> Ratings {
    let mut ratings = Ratings::default();
    for data in history {
        ratings.begin_basho(data, wrestlers);
        days(data).for_each(|bouts| ratings.learn_day(bouts));
    }
    ratings
}

fn rate(history: &[BashoData]) -> Ratings {
    rate_with(history, &BTreeMap::new())
}

fn first<const N: usize>(ratings: &Ratings) -> [Rating; N] {
    std::array::from_fn(|at| ratings.of(rid(at + 1)).unwrap())
}

#[test]
fn one_banzuke_puts_strangers_in_the_order_of_their_ranks() {
    let ratings =
        rate(&[basho("202601", &["Y1e", "O1e", "M1e", "M15w", "J5e", "Ms9e", "Sd9e", "Jd9e", "Jk9e"])]);
    assert!(first::<9>(&ratings).is_sorted_by(|one, next| one.value > next.value));
    let [there, back] =
        [(1, 4), (4, 1)].map(|(one, other)| ratings.win_chance(rid(one), rid(other)).unwrap());
    assert!((0.75..0.95).contains(&there) && (there + back - 1.0).abs() < 1e-12, "{there}");
    assert_eq!((ratings.of(rid(10)), ratings.win_chance(rid(1), rid(10))), (None, None));
}

#[test]
fn a_win_moves_both_men_by_how_it_was_won_and_narrows_the_doubt() {
    let mut data = basho("202601", &["M8e", "M8w"]);
    let [winner_before, loser_before] = first(&rate(&[data.clone()]));
    let gains = ["oshidashi", "hatakikomi", "isamiashi"].map(|kimarite| {
        data.bouts = vec![Bout { kimarite: Text::new(kimarite), ..bout(&data, 1, [1, 2]) }];
        let ratings = rate(&[data.clone()]);
        let [winner, loser] = first(&ratings);
        assert!(loser.value < loser_before.value && winner.deviation < winner_before.deviation);
        assert_eq!(ratings.change(rid(1)), Some(winner.value - winner_before.value));
        winner.value - winner_before.value
    });
    assert!(gains[0] > gains[1] && gains[1] > gains[2] && gains[2] > 0.0, "{gains:?}");
}

#[test]
fn sides_change_nothing() {
    let history = [full("202601"), full("202603")];
    let mut mirrored = history.clone();
    for bout in mirrored.iter_mut().flat_map(|data| &mut data.bouts) {
        std::mem::swap(&mut bout.pairing.east, &mut bout.pairing.west);
        bout.winner = Some(Side::West);
    }
    assert_eq!(first::<6>(&rate(&history)), first(&rate(&mirrored)));
}

#[test]
fn only_a_win_in_the_ring_over_another_man_teaches_anything() {
    let plain = fought(basho("202601", &SEKITORI), &[[1, 2]]);
    let mut padded = plain.clone();
    padded.bouts.push(bout(&plain, 15, [3, 3]));
    for (result_type, winner) in [
        (ResultType::Fusen, Some(Side::East)),
        (ResultType::Fusen, None),
        (ResultType::Normal, None),
        (ResultType::Kyujo, Some(Side::East)),
        (ResultType::Unknown, Some(Side::East)),
    ] {
        padded.bouts.push(Bout { result_type, winner, ..bout(&plain, 15, [3, 4]) });
    }
    assert_eq!(first::<6>(&rate(&[plain, full("202603")])), first(&rate(&[padded, full("202603")])));
}

#[test]
fn later_cards_change_no_earlier_rating_even_without_a_banzuke() {
    let mut data = basho("202603", &["Jk5e", "Jk5w", "Jk1e", "Jk40w"]);
    data.scheduled = vec![bout(&data, 1, [1, 2]).pairing];
    let mut later = data.clone();
    later.scheduled.push(bout(&data, 2, [3, 4]).pairing);
    let [before, after] = [data, later]
        .map(|data| first::<2>(&rate(&[basho("202601", &[]), BashoData { entries: Vec::new(), ..data }])));
    assert_eq!(before, after);
}

#[test]
fn a_recruit_is_judged_by_his_age_and_his_place_in_the_intake_and_a_veteran_is_no_recruit() {
    let wrestlers = lives(&[(2010, "202601"), (2010, "202601"), (2003, "202601"), (1995, "201103")]);
    let ratings = rate_with(&[basho("202603", &["Jk10e", "Jk10w", "Jk11e", "Jk11w"])], &wrestlers);
    let [ahead, behind, graduate, veteran] = first(&ratings);
    assert!(graduate.value > ahead.value && ahead.value > behind.value + 100.0);
    assert!(veteran.deviation < behind.deviation / 3.0);
}

#[test]
fn basho_spent_off_the_banzuke_rate_the_same_whether_or_not_the_page_lists_them() {
    let wrestlers = lives(&[(2007, "202601"), (2007, "202601")]);
    let mut mae_zumo = basho("202601", &["Mz", "Mz"]);
    mae_zumo.bouts = vec![bout(&mae_zumo, 3, [2, 1])];
    assert!(rate_with(&[mae_zumo.clone()], &wrestlers).win_chance(rid(2), rid(1)).unwrap() > 0.5);

    let ranked = |name| basho(name, &["Jk10e", "Jk10w"]);
    let listed = [mae_zumo, ranked("202603"), basho("202605", &["Bg", "Bg"]), ranked("202607")];
    let unlisted = [basho("202601", &[]), ranked("202603"), basho("202605", &[]), ranked("202607")];
    assert_eq!(first::<2>(&rate_with(&listed, &wrestlers)), first(&rate_with(&unlisted, &wrestlers)));
}

#[test]
fn an_absence_costs_points_but_a_basho_whose_bouts_are_not_stored_does_not() {
    let fifth_man_after =
        |middle| first::<5>(&rate(&[full("202601"), middle, basho("202605", &SEKITORI)]))[4];
    let absent = fifth_man_after(fought(basho("202603", &SEKITORI), &[[1, 2]]));
    let (present, unseen) = (fifth_man_after(full("202603")), fifth_man_after(basho("202603", &SEKITORI)));
    assert!(absent.value < present.value - 25.0, "{absent:?} {present:?}");
    assert!((unseen.value - present.value).abs() < 10.0 && unseen.deviation > present.deviation);
}

#[test]
fn after_a_long_gap_his_new_rank_says_more_than_his_old_bouts() {
    let before = fought(basho("202001", &["Sd50e", "Sd50w"]), &[[1, 2]]);
    let [risen, stayed, peer] = first(&rate(&[before, basho("202401", &["M5e", "Sd50w", "M5w"])]));
    assert!((risen.value - peer.value).abs() < 50.0 && risen.value > stayed.value + 400.0);
}

#[test]
fn bouts_without_ranks_are_rated_by_their_division() {
    let mut data = basho("202601", &["", ""]);
    data.bouts = vec![bout(&data, 1, [1, 2])];
    data.entries.clear();
    let [maegashira] = first(&rate(&[basho("202601", &["M8w"])]));
    let [winner, loser] = first(&rate(&[data]));
    assert!(winner.value > maegashira.value && maegashira.value > loser.value);
}

#[test]
fn absurd_ranks_sizes_and_dates_still_give_a_chance() {
    let wrestlers = lives(&[(9999, "999901"), (1, "100001"), (2000, "")]);
    let history = ["100001", "202601", "202602", "999912"].map(|name| {
        let mut data = fought(basho(name, &["Jk4294967295w", "Y0e", "??"]), &[[1, 2], [2, 3]]);
        data.entries[0].weight_kg = "0".parse().ok();
        data.entries[0].highest_so_far = Text::new("Y");
        data.entries[1].height_cm = "4000000000".parse().ok();
        data
    });
    let ratings = rate_with(&history, &wrestlers);
    assert!(first::<3>(&ratings).iter().all(|man| man.value.abs() < 5000.0 && man.deviation < 5000.0));
    let chance = ratings.win_chance(rid(1), rid(2)).unwrap();
    assert!(chance > 0.0 && chance < 1.0);
}

#[test]
fn a_backtest_scores_each_day_before_it_learns_from_it() {
    let mut data = basho("202601", &SEKITORI);
    let unlearnt = rate(&[data.clone()]).win_chance(rid(6), rid(1)).unwrap();
    data.bouts = vec![bout(&data, 16, [6, 1]); 2];
    let mut backtest = Backtest::default();
    backtest.add(&data, &BTreeMap::new(), true);

    let Scorecard { bouts, rating, elo, rank, coin } = backtest.scores.overall;
    assert_eq!(rating, Score { log_loss: -unlearnt.ln(), brier: (1.0 - unlearnt).powi(2), accuracy: 0.0 });
    assert_eq!(coin, Score { log_loss: std::f64::consts::LN_2, brier: 0.25, accuracy: 0.5 });
    assert_eq!((bouts, elo, rank.accuracy), (2, coin, 0.0));
}
