//! One man's results from day 1 up to some day.

use crate::model::{Day, Mark, Record};

#[derive(Debug, Clone, Copy, Default)]
pub struct Track<'a> {
    /// One for each day.
    pub marks: &'a [Mark],
    /// In old basho a man could fight twice on a day. These are his further bouts, of later days too.
    pub(super) further: &'a [(Day, Mark)],
}

impl Track<'_> {
    /// The days before this one, or `None` if the track stops short of them.
    pub fn before(self, day: Day) -> Option<Self> {
        Some(Self { marks: self.marks.get(..day.index())?, ..self })
    }

    /// Every mark, day by day.
    pub fn results(self) -> impl Iterator<Item = Mark> {
        Day::regular().zip(self.marks).flat_map(move |(day, &mark)| {
            let further = self.further.iter().filter(move |&&(other, _)| other == day);
            std::iter::once(mark).chain(further.map(|&(_, mark)| mark))
        })
    }

    /// How many days have no stored result.
    pub fn unknown(self) -> usize {
        self.marks.iter().filter(|&&mark| mark == Mark::Unknown).count()
    }

    /// What the stored results add up to.
    pub fn known_record(self) -> Record {
        let mut record = Record::default();
        for mark in self.results() {
            record.count(mark);
        }
        record
    }

    /// `None` if a result is not stored.
    pub fn record(self) -> Option<Record> {
        (self.unknown() == 0).then(|| self.known_record())
    }
}
