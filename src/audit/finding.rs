//! One thing that an audit found.

use serde::Serialize;
use serde_with::SerializeDisplay;
use strum::Display;

use crate::model::{Basho, Day, Entry, Rid};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, SerializeDisplay)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// Our tables are wrong or incomplete, and the repair command mends them.
    Error,
    /// The site disagrees with itself, or has no data.
    Warning,
}

/// What most likely lies behind a finding. That says how grave it is, and whether a fetch can mend it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The tables are wrong or incomplete. This alone is an error.
    BadRows,
    /// The site will mend the day's page, or has done so since: a reissued rank, or kimarite still to come.
    OutdatedPage,
    /// The site disagrees with itself. One fetch of the day tells whether it still does.
    Contradiction,
    /// The site has no such data.
    Gap,
}

/// The kinds of warning. The text stands for them all where one kind repeats over many basho.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Warning {
    #[strum(serialize = "the site has no daily results")]
    NoResults,
    #[strum(serialize = "the site lacks some days")]
    DaysLacking,
    #[strum(serialize = "the site has no bouts of a division")]
    DivisionLacking,
    #[strum(serialize = "the site lacks some bouts of a division")]
    BoutsLacking,
    #[strum(serialize = "a finished basho has bouts without a result")]
    Unfought,
    #[strum(serialize = "a playoff is not stored")]
    PlayoffLacking,
    #[strum(serialize = "a row of the site's cannot be read")]
    GarbledRow,
    #[strum(serialize = "a card has winners but no kimarite")]
    NoKimarite,
    #[strum(serialize = "a bout gives a wrestler another rank than the banzuke")]
    OtherRank,
    #[strum(serialize = "a wrestler in a bout is not on the banzuke")]
    NotOnBanzuke,
    #[strum(serialize = "a wrestler has several bouts on a day")]
    SeveralBouts,
    #[strum(serialize = "a strip differs from the bouts only over a forfeit")]
    Forfeit,
    #[strum(serialize = "a strip differs from bouts that the site bears out elsewhere")]
    OddStrip,
    #[strum(serialize = "a record differs from bouts that the site bears out elsewhere")]
    OddRecord,
    #[strum(serialize = "a strip does not add up to its record")]
    StripAgainstRecord,
    #[strum(serialize = "the results do not bear out a champion")]
    OtherChampion,
}

impl Warning {
    pub fn cause(self) -> Cause {
        use Warning::*;
        match self {
            NoResults | DaysLacking | DivisionLacking | BoutsLacking | Unfought => Cause::Gap,
            GarbledRow | NoKimarite | OtherRank => Cause::OutdatedPage,
            PlayoffLacking | NotOnBanzuke | SeveralBouts | Forfeit | OddStrip | OddRecord
            | StripAgainstRecord | OtherChampion => Cause::Contradiction,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub severity: Severity,
    #[serde(skip)]
    pub cause: Cause,
    #[serde(skip)]
    pub kind: Option<Warning>,
    pub basho: Option<Basho>,
    pub rid: Option<Rid>,
    pub day: Option<Day>,
    pub message: String,
}

impl Finding {
    pub fn new(
        cause: Cause,
        basho: Option<Basho>,
        rid: Option<Rid>,
        day: Option<Day>,
        message: String,
    ) -> Self {
        let severity = if cause == Cause::BadRows { Severity::Error } else { Severity::Warning };
        Self { severity, cause, kind: None, basho, rid, day, message }
    }

    /// Whether a later fetch is expected to end it.
    pub fn can_be_mended(&self) -> bool {
        self.cause <= Cause::OutdatedPage
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The findings of one basho, as the checks make them.
pub(super) struct BashoFindings {
    pub basho: Basho,
    pub all: Vec<Finding>,
}

impl BashoFindings {
    /// Adds a warning of the kind that `excuse` names, or an error if there is no excuse.
    pub fn add(&mut self, excuse: Option<Warning>, rid: Option<Rid>, day: Option<Day>, message: String) {
        let cause = excuse.map_or(Cause::BadRows, Warning::cause);
        self.all.push(Finding { kind: excuse, ..Finding::new(cause, Some(self.basho), rid, day, message) });
    }

    pub fn error(&mut self, rid: Option<Rid>, day: Option<Day>, message: String) {
        self.add(None, rid, day, message);
    }

    pub fn warn(&mut self, kind: Warning, rid: Option<Rid>, day: Option<Day>, message: String) {
        self.add(Some(kind), rid, day, message);
    }
}

/// A wrestler's name beside his id.
pub(super) fn who(entry: &Entry) -> String {
    format!("{} (rid {}, {})", entry.shikona.en, entry.rid, entry.rank)
}
