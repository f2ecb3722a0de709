//! From the words that were typed to their subject, and what the tables hold about it.

use super::words::{self, joined};
use crate::analysis::{
    Biography, Directory, Focus, Matchups, Question, Span, Subject, Tournament, Unknown, analyse,
};
use crate::model::{Basho, Error, Rid, Text, Which};
use crate::store::{DataDir, StoreError, Table, tables};

pub struct Lookup {
    /// That of the first man, if the subject has one.
    pub biography: Option<Biography>,
    /// The basho that was asked about, or else the newest. It has no matchups.
    pub tournament: Tournament,
    /// The first man's chance against the second, after that basho's last stored day.
    pub win_chance: Option<f64>,
    /// The stored basho up to the newest.
    pub history: Span,
}

/// What one reading of the tables gives.
#[derive(Default)]
struct Reading {
    directory: Directory,
    /// The two men of every bout, if there can be two in the question.
    meetings: Vec<(Rid, Rid)>,
    biography: Option<Biography>,
    tournament: Option<Tournament>,
    win_chance: Option<f64>,
    history: Option<Span>,
}

/// A wrestler and his opponent.
type Men = (Option<Rid>, Option<Rid>);

/// Former names, and who has met whom, are known only once every basho has been read. So the men are guessed
/// from their present names, and the tables are read a second time only if that guess was wrong.
pub fn look_up(dir: &DataDir, words: &[String], which: Option<Which>) -> Result<(Subject, Lookup), Error> {
    let known = present_names(dir)?;
    let basho = match which {
        Some(Which::One(basho)) => Some(basho),
        _ => None,
    };
    let guess = Question { words, basho, have_met: &|_, _| false }.subject(&known);
    let guessed = guess.as_ref().map_or((None, None), men_of);
    let mut reading = read(dir, &known, guessed, basho, words.len() > 1)?;
    let history = reading.history.ok_or_else(|| dir.nothing_stored(which))?;

    let have_met =
        |one, other| reading.meetings.iter().any(|&men| men == (one, other) || men == (other, one));
    let subject = Question { words, basho, have_met: &have_met }.subject(&reading.directory);
    let subject = subject.map_err(|unknown| not_found(unknown, history))?;
    if men_of(&subject) != guessed {
        reading = read(dir, &known, men_of(&subject), basho, false)?;
    }
    let Reading { biography, tournament, win_chance, .. } = reading;
    let tournament = tournament.ok_or_else(|| dir.nothing_stored(which))?;
    Ok((subject, Lookup { biography, tournament, win_chance, history }))
}

fn men_of(subject: &Subject) -> Men {
    match subject {
        Subject::Wrestler(found) => (Some(found.person.rid), None),
        Subject::Rivalry(found) => (Some(found[0].person.rid), Some(found[1].person.rid)),
        Subject::Stable(..) => (None, None),
    }
}

fn read(
    dir: &DataDir,
    known: &Directory,
    (rid, opponent): Men,
    basho: Option<Basho>,
    wants_meetings: bool,
) -> Result<Reading, Error> {
    let focus = Focus { basho: None, matchups: rid.map_or(Matchups::None, Matchups::Of) };
    let mut reading =
        Reading { directory: known.clone(), biography: rid.map(Biography::new), ..Reading::default() };
    analyse(dir, focus, |mut analysed| {
        let data = analysed.data;
        reading.directory.learn(data.basho, &analysed.entries(), analysed.is_newest);
        if wants_meetings {
            reading
                .meetings
                .extend(data.pairings().filter_map(|pairing| pairing.east.rid.zip(pairing.west.rid)));
        }
        if let Some(biography) = &mut reading.biography {
            biography.add(&mut analysed);
        }
        if analysed.is_newest {
            reading.history = Some(analysed.history);
        }
        if basho.map_or(analysed.is_newest, |basho| basho == data.basho) {
            reading.win_chance =
                rid.zip(opponent).and_then(|(one, other)| analysed.ratings.win_chance(one, other));
            reading.tournament = Some(Tournament::new(analysed));
        }
        Ok::<_, Error>(())
    })?;
    Ok(reading)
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

fn not_found(Unknown { name, nearest }: Unknown, history: Span) -> Error {
    let advice = match name.parse() {
        Ok(Which::One(basho)) => {
            format!("for a basho, use `sumodata show --basho {basho}`")
        }
        _ if nearest.is_empty() => {
            "try his name in Japanese or his rid, or fetch a basho of his with `sumodata --basho YYYYMM`"
                .into()
        }
        _ => format!("the nearest names are {}", joined(nearest, ", ")),
    };
    Error::Failed(format!("nobody is called {name:?} in {}; {advice}", words::stored(history)))
}
