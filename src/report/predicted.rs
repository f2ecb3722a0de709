//! The next Makuuchi banzuke, as the forecast has it.

use super::chances::shown;
use super::words;
use crate::forecast::{Competitor, Forecaster, Placing, Precedents};
use crate::model::{Day, Division, Entry};

pub struct Predicted {
    /// Each rank, with its East man and its West.
    pub rows: Vec<(String, [Option<Placed>; 2])>,
    /// Who comes up, goes down and retires, as a label and names. Those with nobody are left out.
    pub changes: Vec<(&'static str, String)>,
    /// What it rests on.
    pub basis: String,
}

pub struct Placed {
    pub entry: Entry,
    pub change: String,
    /// `good` for a rise, and `bad` for a fall.
    pub class: &'static str,
}

impl Predicted {
    /// `None` until Makuuchi and Juryo have their final records.
    pub fn of(forecaster: &Forecaster, precedents: &Precedents) -> Option<Self> {
        let evening = forecaster.evening(Some(Day::LAST));
        let next = evening
            .next_banzuke(precedents.weights())
            .ok()
            .filter(|_| forecaster.covers(Division::Makuuchi))?;
        let told = |man: &Competitor| format!("{} ({})", shown(man).shikona.en, words::rank_and_record(man));
        let names = |men: Vec<&Competitor>| men.into_iter().map(told).collect::<Vec<_>>().join(", ");
        let (retired, fallen) = next.leaving.iter().partition(|man| man.has_retired);
        let mut changes = vec![
            ("Up from Juryo", names(next.newcomers().collect())),
            ("Down to Juryo", names(fallen)),
            ("Retired", names(retired)),
        ];
        changes.retain(|(_, names)| !names.is_empty());
        let rows = next.rows().map(|(rank, sides)| (rank, sides.map(|side| side.map(Placed::of)))).collect();
        Some(Self { rows, changes, basis: words::precedents(precedents) })
    }
}

impl Placed {
    fn of(&Placing { man, change, .. }: &Placing) -> Self {
        let class = change.is_rise().map_or("", |is_rise| if is_rise { "good" } else { "bad" });
        Self { entry: shown(man), change: words::banzuke_move(change), class }
    }
}
