//! An invented basho for the audit's tests.

use crate::audit::Audit;
use crate::model::{
    Basho, BashoData, BashoInfo, Bout, Corner, Day, Entry, Mark, Pairing, Rank, Record, ResultType, Shikona,
    Side, Status, Strip, Text,
};

/// An invented basho that agrees with itself, until a test spoils it.
#[derive(Clone, Debug)]
pub struct Case {
    pub basho: Basho,
    pub status: Option<Status>,
    pub is_ranks_only: bool,
    pub listed: Vec<Day>,
    pub unfought: Vec<Day>,
    pub entries: Vec<Entry>,
    pub bouts: Vec<Bout>,
}

pub fn day(number: usize) -> Day {
    Day::new(number).unwrap()
}

impl Case {
    /// Four wrestlers in each of the six divisions. The seed picks days off, winners and forfeits.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut entries: Vec<Entry> = (0..24).map(entry).collect();
        let mut bouts = Vec::new();
        for (day, four) in Day::regular().flat_map(|day| entries.chunks(4).map(move |four| (day, four))) {
            let mut corners: Vec<_> =
                four.iter().map(|entry| Corner { rid: Some(entry.rid), rank: entry.rank.clone() }).collect();
            random.shuffle(&mut corners);
            let pairs = if four[0].division.is_sekitori() { 2 } else { random.usize(0..=2) };
            for (number, pair) in (1..).zip(corners.chunks(2).take(pairs)) {
                let (card, east, west) =
                    (Text::new(four[0].division.into_str()), pair[0].clone(), pair[1].clone());
                bouts.push(Bout {
                    pairing: Pairing { day, card, number, east, west },
                    row_index: 1,
                    winner: random.choice(Side::BOTH),
                    kimarite: Text::new("yorikiri"),
                    result_type: if seed > 0 && random.u8(..10) == 0 {
                        ResultType::Fusen
                    } else {
                        ResultType::Normal
                    },
                    note: Text::default(),
                });
            }
        }
        entries.iter_mut().for_each(|entry| account_for(entry, &bouts));
        number_rows(&mut bouts);
        let (basho, status) = ("202601".parse().unwrap(), Some(Status::Finished));
        Self {
            basho,
            status,
            is_ranks_only: false,
            listed: Day::regular().collect(),
            unfought: Vec::new(),
            entries,
            bouts,
        }
    }

    pub fn audit(&self) -> Audit {
        let (basho, none) = (self.basho, Text::default);
        let info = |status| BashoInfo {
            basho,
            name: none(),
            city: none(),
            venue: none(),
            start: None,
            end: None,
            status,
        };
        let (east, west) = (Corner::default, Corner::default);
        let pairing = |&day| Pairing { day, card: none(), number: 1, east: east(), west: west() };
        Audit::of(&BashoData {
            info: self.status.map(info),
            is_marked_ranks_only: self.is_ranks_only,
            days: self.listed.iter().map(|&day| (day, None)).collect(),
            scheduled: self.unfought.iter().map(pairing).collect(),
            entries: self.entries.clone(),
            bouts: self.bouts.clone(),
            ..BashoData::empty(basho)
        })
    }

    /// Makes the strips and records fit the bouts again.
    pub fn reprint(&mut self) {
        self.entries.iter_mut().for_each(|entry| account_for(entry, &self.bouts));
    }

    /// Takes bouts off the site's pages, whose rows are then numbered without them.
    pub fn never_served(&mut self, is_lacking: impl Fn(&Bout) -> bool) {
        self.bouts.retain(|bout| !is_lacking(bout));
        number_rows(&mut self.bouts);
    }

    pub fn drop_day(&mut self, number: usize) {
        self.bouts.retain(|bout| bout.pairing.day != day(number));
    }
}

pub fn number_rows(bouts: &mut [Bout]) {
    for page in bouts.chunk_by_mut(|one, next| one.pairing.day == next.pairing.day) {
        (1..).zip(page).for_each(|(index, bout)| bout.row_index = index);
    }
}

fn entry(at: usize) -> Entry {
    let rank = Rank::new(&format!("{}{}e", ["M", "J", "Ms", "Sd", "Jd", "Jk"][at / 4], at % 4 + 1));
    Entry {
        rid: (at + 1).to_string().parse().unwrap(),
        division: rank.parts().unwrap().division,
        rank,
        order: Some(at as u32 + 1),
        highest_so_far: Text::default(),
        shikona: Shikona { ja: Text::default(), en: Text::new("Invented") },
        heya: Text::default(),
        shusshin: Text::default(),
        height_cm: None,
        weight_kg: None,
        record: None,
        awards: Vec::new(),
        strip: Strip::default(),
    }
}

pub fn account_for(entry: &mut Entry, bouts: &[Bout]) {
    let mark = |day| {
        let mut sides = bouts
            .iter()
            .filter(|bout| bout.pairing.day == day)
            .flat_map(|bout| bout.pairing.wrestlers().map(move |one| (bout, one)));
        sides
            .find(|(_, (_, rid))| *rid == entry.rid)
            .map_or(Mark::NoBout, |(bout, (side, _))| bout.mark(side))
    };
    let last = bouts.iter().map(|bout| bout.pairing.day).max();
    let strip: String =
        Day::regular().take_while(|&day| Some(day) <= last).map(|day| mark(day).symbol()).collect();
    let count = |symbols: &[char]| strip.matches(symbols).count() as u32;
    entry.record = Some(Record {
        wins: count(&['○', '□']),
        losses: count(&['●', '■']),
        absences: 0,
        draws: count(&['△']),
    });
    entry.strip = Strip::new(&strip);
}

pub fn flip(bout: &mut Bout) {
    bout.winner = Side::BOTH.into_iter().find(|&side| Some(side) != bout.winner);
}
