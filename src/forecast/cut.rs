//! A basho as the tables would have held it on an earlier evening. All that the forecast knows of the basho
//! comes through here, which is why it cannot see anything later.

use crate::model::{BashoData, BashoInfo, Bout, Day, Entry, Pairing, Status, Strip};

/// The results through `day`, and who meets whom on the next. `None` is the eve.
///
/// The playoffs and the prizes follow the bouts of day 15, so that evening has everything.
pub fn cut(data: &BashoData, day: Option<Day>) -> BashoData {
    if day >= Some(Day::LAST) {
        return data.clone();
    }
    let days = day.map_or(0, Day::number);
    let (fought, later): (Vec<&Bout>, _) =
        data.bouts.iter().partition(|bout| bout.pairing.day.number() <= days);
    let unfought = later.into_iter().map(|bout| &bout.pairing).chain(&data.scheduled);
    // A row with one man only notes his absence, which is a result.
    let is_published =
        |pairing: &&Pairing| pairing.day.number() <= days + 1 && pairing.wrestlers().count() == 2;
    let entry = |entry: &Entry| Entry {
        record: None,
        awards: Vec::new(),
        strip: Strip::new(&entry.strip.as_str().chars().take(days).collect::<String>()),
        ..entry.clone()
    };
    BashoData {
        info: data.info.clone().map(|info| BashoInfo { status: Status::Running, ..info }),
        entries: data.entries.iter().map(entry).collect(),
        bouts: fought.into_iter().cloned().collect(),
        scheduled: unfought.filter(is_published).cloned().collect(),
        ..BashoData::empty(data.basho)
    }
}
