//! The men who fight in one basho, as its banzuke has them. Each is looked up once, however many bouts he has.

use std::cell::OnceCell;

use chrono::NaiveDate;
use rustc_hash::FxHashMap;

use crate::analysis::account::{Account, Background, Track};
use crate::analysis::rows::{Contender, age, measured};
use crate::model::{BashoData, Day, Rank, Rid};

pub struct Field<'a> {
    pub data: &'a BashoData,
    background: Background<'a>,
    account: &'a Account,
    tracks: OnceCell<FxHashMap<Rid, Track<'a>>>,
    /// What is the same in all of a man's bouts, and his date of birth.
    known: FxHashMap<Rid, (Contender, Option<NaiveDate>)>,
}

impl<'a> Field<'a> {
    pub fn new(data: &'a BashoData, background: Background<'a>, account: &'a Account) -> Self {
        Self { data, background, account, tracks: OnceCell::new(), known: FxHashMap::default() }
    }

    /// His results on the days before this one, or `None` if they stop short. A man in Mae-zumo has none.
    pub fn track_before(&self, rid: Rid, day: Day) -> Option<Track<'a>> {
        let tracks = self.tracks.get_or_init(|| self.account.tracks().collect());
        tracks.get(&rid).map_or(Some(Track::default()), |track| track.before(day))
    }

    /// All that does not follow from results. The rank on the card, if there is one, goes before the banzuke's.
    pub fn contender(&mut self, rid: Rid, rank_on_card: &Rank, date: Option<NaiveDate>) -> Contender {
        let Self { data, background, known, .. } = self;
        let (listed, born) = known.entry(rid).or_insert_with(|| {
            (as_listed(rid, data, background), background.wrestlers.get(&rid).and_then(|man| man.born))
        });
        let mut contender = listed.clone();
        contender.age = age(*born, date);
        if !rank_on_card.as_str().is_empty() {
            contender.rank = rank_on_card.clone();
        }
        contender
    }
}

fn as_listed(rid: Rid, data: &BashoData, background: &Background) -> Contender {
    let mut contender = data.entry(rid).map_or_else(Contender::default, |entry| Contender {
        shikona: entry.shikona.clone(),
        rank: entry.rank.clone(),
        rank_order: entry.order,
        heya: entry.heya.clone(),
        height_cm: entry.height_cm.as_ref().map(measured),
        weight_kg: entry.weight_kg.as_ref().map(measured),
        ..Contender::default()
    });
    contender.rid = Some(rid);
    if contender.shikona.ja.is_empty() {
        contender.shikona.ja = (background.spare_name)(data.basho, rid);
    }
    contender
}
