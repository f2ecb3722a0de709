//! From the words that were typed to their subject, and what the tables hold about it.

use wana_kana::IsJapaneseStr;

use super::words::{self, joined};
use crate::analysis::ranks::Ranks;
use crate::analysis::{
    Biography, Directory, Focus, Matchups, Question, Span, Subject, Tournament, Unknown, analyse,
    newest_basho,
};
use crate::model::{Basho, Error, Rid, Text, Which};
use crate::store::DataDir;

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

/// The wrestlers and stables of the stored basho.
pub struct Names {
    directory: Directory,
    stored: Span,
}

impl Names {
    pub fn read(dir: &DataDir) -> Result<Self, Error> {
        Ok(Self { stored: stored_basho(dir, None)?, directory: Directory::read(dir)? })
    }

    /// Of namesakes it takes the likeliest, not knowing who has met whom.
    pub fn subject(&self, words: &[String], which: Option<Which>) -> Result<Subject, Error> {
        self.subject_knowing(words, which, &|_, _| false)
    }

    /// Likewise, but a rank after a name is not taken for a given name.
    pub fn subject_without_ranks(&self, words: &[String], which: Option<Which>) -> Result<Subject, Error> {
        match (self.subject(words, which), self.against_ranks(words)) {
            // A rank's name can also be a ring name.
            (Ok(rivalry @ Subject::Rivalry(_)), _) => Ok(rivalry),
            (_, Some(error)) => Err(error),
            (subject, None) => subject,
        }
    }

    fn subject_knowing(
        &self,
        words: &[String],
        which: Option<Which>,
        have_met: &dyn Fn(Rid, Rid) -> bool,
    ) -> Result<Subject, Error> {
        let subject = Question { words, basho: one_basho(which), have_met }.subject(&self.directory);
        subject.map_err(|unknown| not_found(unknown, self.stored))
    }

    /// The error for `takayasu yokozuna`, which is a question for another command.
    fn against_ranks(&self, words: &[String]) -> Option<Error> {
        let (ranks, who) = words.split_last().filter(|(last, _)| last.parse::<Ranks>().is_ok())?;
        let Ok(Subject::Wrestler(_) | Subject::Stable(..)) = self.subject(who, None) else { return None };
        let (who, ranks) = (Text::new(&who.join(" ")), ranks.replace(char::is_whitespace, ""));
        Some(Error::Failed(format!(
            "{ranks:?} is a rank; for the bouts against it, run `sumodata find bouts {who} --vs {ranks}`, \
             or for the basho at it, `sumodata find basho {who} --rank {ranks}`"
        )))
    }
}

/// Fails if there are none.
pub fn stored_basho(dir: &DataDir, which: Option<Which>) -> Result<Span, Error> {
    let mut stored = dir.stored_basho()?;
    stored.retain(|&basho| which.is_none_or(|which| which.may_include(basho)));
    let (&first, &last) = stored.first().zip(stored.last()).ok_or_else(|| dir.nothing_stored(which))?;
    Ok(Span { first, last, count: stored.len() })
}

/// What one walk through history gives.
#[derive(Default)]
struct Reading {
    /// The two men of every bout, if they are asked for.
    meetings: Vec<(Rid, Rid)>,
    biography: Option<Biography>,
    tournament: Option<Tournament>,
    win_chance: Option<f64>,
    history: Option<Span>,
}

/// A wrestler and his opponent.
type Men = (Option<Rid>, Option<Rid>);

/// Who has met whom is known only after the walk. So there is a second if two words turn out to mean other men.
pub fn look_up(dir: &DataDir, words: &[String], which: Option<Which>) -> Result<(Subject, Lookup), Error> {
    stored_basho(dir, which)?;
    let names = Names::read(dir)?;
    let mut subject = names.subject_without_ranks(words, which)?;
    let (men, has_two_words) = (men_of(&subject), words.len() > 1);
    let mut reading = read(dir, &subject, which, has_two_words)?;
    if has_two_words {
        let have_met =
            |one, other| reading.meetings.iter().any(|&men| men == (one, other) || men == (other, one));
        subject = names.subject_knowing(words, which, &have_met)?;
        let are_strangers = matches!(men_of(&subject), (Some(one), Some(other)) if !have_met(one, other));
        if are_strangers && let Some(error) = names.against_ranks(words) {
            return Err(error);
        }
        if men_of(&subject) != men {
            reading = read(dir, &subject, which, false)?;
        }
    }
    let Reading { biography, tournament, win_chance, history, .. } = reading;
    let (tournament, history) = tournament.zip(history).ok_or_else(|| dir.nothing_stored(which))?;
    Ok((subject, Lookup { biography, tournament, win_chance, history }))
}

fn one_basho(which: Option<Which>) -> Option<Basho> {
    match which {
        Some(Which::One(basho)) => Some(basho),
        _ => None,
    }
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
    subject: &Subject,
    which: Option<Which>,
    wants_meetings: bool,
) -> Result<Reading, Error> {
    let ((rid, opponent), basho) = (men_of(subject), one_basho(which));
    // A career and a stable list no bouts, and need no basho before the first that they tell of.
    let lists_bouts = opponent.is_some() || which.is_some();
    let matchups = rid.filter(|_| lists_bouts).map_or(Matchups::None, Matchups::Of);
    let his_first = match subject {
        Subject::Wrestler(found) => found.person.active.map(|(first, _)| first),
        Subject::Rivalry(_) | Subject::Stable(..) => None,
    };
    let first = [his_first, basho, newest_basho(dir)?].into_iter().flatten().min();
    let range =
        first.filter(|_| !wants_meetings && opponent.is_none()).map(|first| Which::Range(first, Basho::MAX));
    let focus = Focus { basho: range, matchups };
    let mut reading = Reading { biography: rid.map(Biography::new), ..Reading::default() };
    analyse(dir, focus, |mut analysed| {
        let data = analysed.data;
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

fn not_found(Unknown { name, nearest }: Unknown, history: Span) -> Error {
    let is_in_kanji = name.as_str().contains_kanji();
    let advice = match name.parse() {
        Ok(Which::One(basho)) => format!("for a basho, use `sumodata show --basho {basho}`"),
        _ if nearest.is_empty() => {
            let script = if is_in_kanji { "his romanised name" } else { "his name in Japanese" };
            format!("try {script} or his rid, or fetch a basho of his with `sumodata --basho YYYYMM`")
        }
        _ => format!("the nearest names are {}", joined(nearest, ", ")),
    };
    let stables = if is_in_kanji { "stables go by their romanised names, such as isegahama" } else { "" };
    let nobody = format!("nobody is called {name:?} in {}", words::stored(history));
    Error::Failed(joined([&nobody, stables, &advice], "; "))
}
