//! From the names that were typed to the men, and the first one's career.

use super::words::{self, joined};
use crate::analysis::analyse;
use crate::analysis::{Biography, Directory, Focus, Found, Matchups, Span};
use crate::model::Error;
use crate::model::{Basho, Rid, Text};
use crate::store::{DataDir, StoreError, Table, tables};

pub struct Lookup {
    pub wrestler: Found,
    pub opponent: Option<Found>,
    pub biography: Biography,
    /// The wrestler's chance against the opponent, after the newest stored day.
    pub win_chance: Option<f64>,
    pub history: Span,
}

/// What one reading of the tables gives.
struct Reading {
    directory: Directory,
    biography: Option<Biography>,
    win_chance: Option<f64>,
    history: Option<Span>,
}

/// Former names are known only once every banzuke has been read. So the men are guessed from their present
/// names, and the tables are read a second time only if that guess was wrong.
pub fn look_up(dir: &DataDir, wrestler: &str, opponent: Option<&str>) -> Result<Lookup, Error> {
    let known = present_names(dir)?;
    let guess = |query| known.find(query).map(|found| found.person.rid);
    let guessed = (guess(wrestler), opponent.and_then(guess));
    let mut reading = read(dir, &known, guessed)?;
    let history = reading.history.ok_or_else(|| dir.nothing_stored(None))?;

    let find =
        |query| reading.directory.find(query).ok_or_else(|| unknown(&reading.directory, query, history));
    let (wrestler, opponent) = (find(wrestler)?, opponent.map(find).transpose()?);
    let rid = wrestler.person.rid;
    let found = (Some(rid), opponent.as_ref().map(|found| found.person.rid));
    if found != guessed {
        reading = read(dir, &known, found)?;
    }
    let biography = reading.biography.unwrap_or_else(|| Biography::new(rid));
    Ok(Lookup { wrestler, opponent, biography, win_chance: reading.win_chance, history })
}

fn read(
    dir: &DataDir,
    known: &Directory,
    (rid, opponent): (Option<Rid>, Option<Rid>),
) -> Result<Reading, Error> {
    let focus = Focus { basho: None, matchups: rid.map_or(Matchups::None, Matchups::Of) };
    let start = || Reading {
        directory: known.clone(),
        biography: rid.map(Biography::new),
        win_chance: None,
        history: None,
    };
    analyse(dir, focus, start, |reading, analysed| {
        reading.directory.learn(analysed.data.basho, &analysed.entries());
        if analysed.is_newest {
            reading.win_chance =
                rid.zip(opponent).and_then(|(one, other)| analysed.ratings.win_chance(one, other));
            reading.history = Some(analysed.history);
        }
        if let Some(biography) = &mut reading.biography {
            biography.add(analysed);
        }
        Ok(())
    })
}

/// The names in the small tables, which have a row for each wrestler.
fn present_names(dir: &DataDir) -> Result<Directory, StoreError> {
    let mut directory = Directory::new(dir.rikishi()?);
    let lists: [(&Table, _); 2] =
        [(&tables::CURRENT_NAMES, "current_shikona"), (&tables::PROFILES, "shikona_history")];
    for (table, column) in lists {
        let columns = ["rid", column].map(|name| table.position(name));
        dir.each_row(table, |row| {
            let [rid, names] = columns.map(|at| at.map_or("", |at| row.cell(at)));
            if let Ok(rid) = rid.parse() {
                names.split(';').for_each(|name| directory.add_alias(rid, Text::new(name)));
            }
            Ok::<_, StoreError>(())
        })?;
    }
    Ok(directory)
}

fn unknown(directory: &Directory, query: &str, history: Span) -> Error {
    let nearest = joined(directory.nearest(query), ", ");
    let advice = if let Ok(basho) = query.parse::<Basho>() {
        format!("for a basho, use `sumodata show --basho {basho}`")
    } else if nearest.is_empty() {
        "try his name in Japanese or his rid, or fetch a basho of his with `sumodata --basho YEAR`".into()
    } else {
        format!("the nearest names are {nearest}")
    };
    Error::Failed(format!("nobody is called {query:?} in {}; {advice}", words::stored(history)))
}
