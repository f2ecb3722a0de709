//! The walk, on invented basho.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde_json::{Value as Json, json};

use super::walk::Walk;
use super::*;
use crate::model::{
    Award, BashoData, Bout, Corner, Day, Division, Entry, Pairing, Rank, Record, ResultType, Rid, Rikishi,
    Shikona, Side, Strip, Text, Which,
};
use crate::store::Kind;

/// The rank of each rid, from 1.
const RANKS: [&str; 6] = ["Y1e", "O1w", "M1e", "M2w", "J1e", "J1w"];

pub(super) fn rid(number: usize) -> Rid {
    number.to_string().parse().unwrap()
}

pub(super) fn entry(number: usize, rank: &str) -> Entry {
    Entry {
        rid: rid(number),
        division: Rank::new(rank).parts().map_or(Division::Makuuchi, |parts| parts.division),
        rank: Rank::new(rank),
        order: Some(number as u32),
        highest_so_far: Text::new(rank),
        shikona: Shikona { ja: Text::new(&format!("山{number}")), en: Text::new(&format!("Yama{number}")) },
        heya: Text::new("Yumeji"),
        shusshin: Text::new("Nowhere"),
        height_cm: "180".parse().ok(),
        weight_kg: "152.5".parse().ok(),
        record: None,
        awards: Vec::new(),
        strip: Strip::default(),
    }
}

/// A bout on the Makuuchi card that East won by `how`, unless that is a draw.
pub(super) fn bout(day: usize, [east, west]: [usize; 2], how: &str) -> Bout {
    let corner = |number: usize| Corner { rid: Some(rid(number)), rank: Rank::new(RANKS[number - 1]) };
    let (day, card) = (Day::new(day).unwrap(), Text::new("Makuuchi"));
    let fought = if day.is_playoff() { ResultType::Playoff } else { ResultType::Normal };
    Bout {
        pairing: Pairing { day, card, number: east as u32, east: corner(east), west: corner(west) },
        row_index: 0,
        winner: (how != "hikiwake").then_some(Side::East),
        kimarite: Text::new(how),
        result_type: if how == "fusen" { ResultType::Fusen } else { fought },
        note: Text::default(),
    }
}

pub(super) fn basho(name: &str, bouts: Vec<Bout>) -> BashoData {
    let mut data = BashoData { bouts, ..BashoData::empty(name.parse().unwrap()) };
    let date = |day: Day| NaiveDate::from_ymd_opt(2026, data.basho.month(), day.number() as u32);
    data.days = Day::all().map(|day| (day, date(day))).collect();
    data.entries = (1..).zip(RANKS).map(|(number, rank)| entry(number, rank)).collect();
    data
}

fn walk(history: &[BashoData], which: Option<Which>) -> (Vec<Matchup>, Vec<Career>) {
    let born = Rikishi { born: NaiveDate::from_ymd_opt(2000, 7, 2), ..Rikishi::default() };
    let (wrestlers, menu) = (BTreeMap::from([(rid(1), born)]), BTreeSet::new());
    let background =
        Background { wrestlers: &wrestlers, menu: &menu, spare_name: &|_, _| Text::new("予備") };
    let newest = history.iter().map(Recency::of).max().unwrap();
    let mut walk = Walk::new(background, Focus { basho: which, matchups: Matchups::All }, newest);
    let (mut matchups, mut careers) = (Vec::new(), Vec::new());
    for data in history.iter().cloned().map(Some).chain([None]) {
        if let Some(analysed) = walk.advance(data) {
            careers.extend(analysed.careers());
            matchups.extend(analysed.matchups);
        }
    }
    (matchups, careers)
}

/// The named cells of each row, joined with commas.
fn cells<R: Tabular>(rows: &[R], names: &str) -> Vec<String> {
    let at = |name| R::COLUMNS.iter().position(|column| column.name == name).unwrap();
    let positions: Vec<_> = names.split(' ').map(at).collect();
    let line = |row: &R| {
        let values: Vec<_> = row.values().collect();
        positions.iter().map(|&at| values[at].to_string()).collect::<Vec<_>>().join(",")
    };
    rows.iter().map(line).collect()
}

#[test]
fn records_streaks_and_head_to_heads_count_forfeits_but_not_playoffs() {
    let january = [(1, [1, 2], "yorikiri"), (2, [1, 2], "fusen"), (16, [2, 1], "oshidashi")];
    let march = [(1, [2, 1], "yorikiri"), (2, [2, 1], "hikiwake"), (3, [1, 2], ""), (5, [1, 2], "")];
    let history = [("202601", &january[..]), ("202603", &march[..])]
        .map(|(name, bouts)| basho(name, bouts.iter().map(|&(day, men, how)| bout(day, men, how)).collect()));
    let names = "east_rid east_wins_before east_losses_before east_streak_before west_streak_before \
                 east_h2h_wins_before west_h2h_wins_before in_record";
    let expected = [
        "1,0,0,0,0,0,0,1",
        "1,1,0,1,-1,1,0,1",
        // Days 3 to 15 are not stored, so the record is not known, nor is a streak until it is broken.
        "2,,,,,0,2,0",
        "2,0,0,,,0,2,1",
        "2,1,0,,,1,2,1",
        // A draw ends a streak.
        "1,0,1,0,0,2,1,1",
        "1,,,,,3,1,1",
    ];
    assert_eq!(cells(&walk(&history, None).0, names), expected);
    assert_eq!(cells(&walk(&history, Some(Which::Latest)).0, names), expected[3..]);
}

#[test]
fn a_kinboshi_is_a_maegashiras_win_over_a_yokozuna_in_the_ring() {
    let bouts = [
        (1, [3, 1], "yorikiri"),
        (2, [3, 1], "fusen"),
        (3, [3, 1], "hansoku"),
        (4, [2, 1], "yorikiri"),
        (5, [1, 3], "novelty"),
        (16, [3, 1], "uwatenage"),
    ];
    let (matchups, careers) =
        walk(&[basho("202601", bouts.map(|(day, men, how)| bout(day, men, how)).into())], None);
    assert_eq!(
        cells(&matchups, "kinboshi kimarite_family"),
        ["1,kihonwaza", "0,other", "0,other", "0,kihonwaza", "0,", "0,nagete"]
    );
    assert_eq!(cells(&careers, "kinboshi").concat(), "001000");
}

#[test]
fn a_day_runs_from_the_top_division_down_with_unfought_bouts_in_their_places() {
    let on = |card: &str, men| {
        let mut bout = bout(1, men, "yorikiri");
        bout.pairing.card = Text::new(card);
        bout
    };
    let mut data = basho("202601", vec![on("Juryo", [5, 6]), on("Mae-zumo", [6, 5]), on("Makuuchi", [3, 4])]);
    data.scheduled = vec![on("Makuuchi", [1, 2]).pairing, on("Makuuchi", [3, 4]).pairing];
    assert_eq!(
        cells(&walk(&[data], None).0, "division bout_no result_type winner_rid"),
        ["Makuuchi,1,scheduled,", "Makuuchi,3,normal,3", "Juryo,5,normal,5", "Mae-zumo,6,normal,6"]
    );
}

#[test]
fn previous_and_next_ranks_come_only_from_neighbouring_basho() {
    let mut history = ["202601", "202603", "202607"].map(|name| basho(name, Vec::new()));
    history[0].entries = vec![entry(1, "O1e")];
    history[0].entries[0].awards = vec![Award::Yusho, Award::GinoSho];
    history[0].entries[0].record = Some(Record { wins: 15, ..Record::default() });
    history[1].entries.truncate(2);
    assert_eq!(
        cells(
            &walk(&history, None).1[..4],
            "rid rank_value prev_basho prev_rank next_basho next_rank yusho awards"
        ),
        ["1,2001,,,202603,Y1e,1,yusho gino_sho", "1,1001,202601,O1e,,,0,", "2,2002,,,,,0,", "1,1001,,,,,0,"]
    );
}

#[test]
fn a_mans_age_is_that_on_day_1_and_unknown_without_his_birth_date() {
    let careers = walk(&[basho("202601", Vec::new())], None).1;
    assert_eq!(cells(&careers[..2], "age"), ["25.5", ""]);
}

#[test]
fn json_has_a_basho_as_a_string_and_null_for_what_is_unknown() {
    let mut data = basho("202601", vec![bout(1, [1, 2], "yorikiri"), bout(2, [3, 4], "")]);
    data.entries.truncate(1);
    data.bouts[1].pairing.west = Corner::default();
    let rows = serde_json::to_value(walk(&[data], None).0).unwrap();
    let pick = |at: usize, names: &str| names.split(' ').map(|name| rows[at][name].clone()).collect::<Json>();
    assert_eq!(
        pick(0, "event_id basho day date east_rid east_age east_weight_kg west_shikona_ja west_shikona_en"),
        json!(["honbasho-202601", "202601", 1, "2026-01-01", 1, 25.5, 152.5, "予備", null])
    );
    assert_eq!(
        pick(1, "west_rid west_streak_before east_h2h_wins_before east_win_chance kimarite"),
        json!([0, null, null, null, null])
    );
}

#[test]
fn every_value_is_of_its_columns_kind() {
    fn check<R: Tabular>(row: &R) {
        assert_eq!(row.values().count(), R::COLUMNS.len());
        assert!(R::KEY.iter().all(|&key| R::COLUMNS.iter().any(|column| column.name == key)));
        for (column, value) in R::COLUMNS.iter().zip(row.values()) {
            let kind = match value {
                Value::Null if ["west_age", "awards"].contains(&column.name) => continue,
                Value::Null => panic!("the example has no {}", column.name),
                Value::Text(_) => Kind::Text,
                Value::Integer(_) => Kind::Integer,
                Value::Decimal(_) => Kind::Decimal,
                Value::Basho(_) => Kind::Basho,
                Value::Date(_) => Kind::Date,
            };
            assert_eq!(kind, column.kind, "{}", column.name);
        }
    }
    let mut history =
        ["202601", "202603", "202605"].map(|name| basho(name, vec![bout(1, [1, 2], "yorikiri")]));
    history[0].entries.iter_mut().for_each(|entry| entry.strip = Strip::new(&"○".repeat(15)));
    history[1].entries[0].record = Some(Record::default());
    history[1].entries[0].strip = Strip::new("○");
    let (matchups, careers) = walk(&history, "202603".parse().ok());
    check(&matchups[0]);
    check(&careers[0]);
    check(&Kimarite::all()[0]);
}

/// Three bouts a day among the six men, with every kind of result.
fn random_bouts(random: &mut fastrand::Rng) -> Vec<Bout> {
    let mut bouts = Vec::new();
    for day in 1..=16 {
        let mut men = [1, 2, 3, 4, 5, 6];
        random.shuffle(&mut men);
        for pair in men.chunks(2) {
            let how = random.choice(["yorikiri", "yorikiri", "hatakikomi", "fusen", "hikiwake"]).unwrap();
            bouts.push(bout(day, [pair[0], pair[1]], how));
        }
    }
    bouts
}

/// The cells left of `result_type`, in the rows up to the end of a day.
fn foresight(history: &[BashoData], until: (crate::model::Basho, Day)) -> Vec<String> {
    let names: Vec<_> =
        Matchup::COLUMNS.iter().map(|column| column.name).take_while(|&name| name != "result_type").collect();
    let mut matchups = walk(history, None).0;
    matchups.retain(|row| (row.basho, row.day) <= until);
    cells(&matchups, &names.join(" "))
}

#[test]
fn storing_changing_or_deleting_later_results_changes_no_pre_bout_column() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut history = ["202601", "202603", "202605"].map(|name| basho(name, random_bouts(&mut random)));
        if seed % 3 == 0 {
            // As with only the spec's tables.
            history.iter_mut().for_each(|data| data.entries.clear());
        }
        let (at, day) = (random.usize(..3), Day::new(random.usize(1..=16)).unwrap());
        let until = (history[at].basho, day);
        let expected = foresight(&history, until);

        let mut on_the_eve = history[..=at].to_vec();
        let data = &mut on_the_eve[at];
        let pairings = data.bouts.iter().map(|bout| bout.pairing.clone());
        data.scheduled = pairings.filter(|pairing| pairing.day == day).collect();
        data.bouts.retain(|bout| bout.pairing.day < day);
        assert_eq!(foresight(&on_the_eve, until), expected, "seed {seed}: not yet fought");

        for data in &mut history[at..] {
            let later = random_bouts(&mut random);
            for (bout, other) in data.bouts.iter_mut().zip(later) {
                match (data.basho, bout.pairing.day).cmp(&until) {
                    std::cmp::Ordering::Less => {}
                    std::cmp::Ordering::Equal => bout.winner = random.choice(Side::BOTH),
                    std::cmp::Ordering::Greater => *bout = other,
                }
            }
            data.bouts.retain(|bout| (data.basho, bout.pairing.day) <= until || random.bool());
            for entry in &mut data.entries {
                entry.record = Some(Record { wins: random.u32(..15), absences: 1, ..Record::default() });
                (entry.strip, entry.awards) = (Strip::new("○●–"), vec![Award::Yusho]);
            }
        }
        assert_eq!(foresight(&history, until), expected, "seed {seed}: changed");
    }
}
