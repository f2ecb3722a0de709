//! From the words that were typed to their subject. They can be one name in pieces, a full name, or two names.

use wana_kana::IsJapaneseStr;

use super::Directory;
use super::index::Index;
use super::person::Person;
use crate::model::{Basho, Rid, Spelling, Text, digits, plain};

/// What follows a stable's name to say that the stable is meant.
const STABLE_ENDINGS: [&str; 6] = ["beya", "heya", "stable", "部屋", "べや", "へや"];
/// In kanji or kana.
const LONGEST_GIVEN_NAME: usize = 4;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// As the shell gave them, so one that was quoted can hold spaces.
    pub words: &'a [String],
    /// The basho that is asked about, if one is.
    pub basho: Option<Basho>,
    pub have_met: &'a dyn Fn(Rid, Rid) -> bool,
}

pub enum Subject {
    Wrestler(Box<Found>),
    Rivalry(Box<[Found; 2]>),
    /// Its name, and the last basho that lists a man of it.
    Stable(Text, Option<Basho>),
}

/// The man who is taken to be meant.
pub struct Found {
    pub person: Person,
    /// The rest who have had the name, the likeliest first.
    pub others: Vec<Person>,
    /// What was taken as his given name, though the tables hold none to check it against.
    pub assumed_given_name: Option<String>,
    /// A stable that has the same name.
    pub stable: Option<Text>,
}

/// What was not found, and the names that are most like it.
pub struct Unknown {
    pub name: String,
    pub nearest: Vec<String>,
}

/// The men whom some words can mean, the likeliest first. There is at least one.
struct Candidates<'a> {
    men: Vec<&'a Person>,
    assumed_given_name: Option<String>,
}

struct NameReader<'a> {
    directory: &'a Directory,
    index: Index<'a>,
}

impl Question<'_> {
    /// Takes the first that fits: two men who met, one man, a stable, a man with a given name, or two men.
    pub fn subject(self, directory: &Directory) -> Result<Subject, Unknown> {
        let (reader, words) =
            (NameReader { directory, index: Index::new(directory, self.basho) }, self.words);
        let split = |at| reader.any_name(&words[..at]).zip(reader.any_name(&words[at..]));
        let mut pairs: Vec<_> = (1..words.len()).filter_map(split).collect();
        pairs.sort_by_key(|(one, other)| [one, other].map(|side| side.assumed_given_name.is_some()));
        let rivalry = |found| Subject::Rivalry(Box::new(found));
        let wrestler = |men: Candidates| {
            let stable = reader.stable(words).map(|(name, _)| name);
            Subject::Wrestler(Box::new(Found { stable, ..men.choose(0) }))
        };

        if let Some(found) = pairs.iter().find_map(|(one, other)| self.pair_that_met(one, other)) {
            Ok(rivalry(found))
        } else if let Some(men) = reader.stored_name(words) {
            Ok(wrestler(men))
        } else if let Some((name, last)) = reader.stable(words) {
            Ok(Subject::Stable(name, last))
        } else if let Some(men) = reader.with_given_name(words) {
            Ok(wrestler(men))
        } else {
            let (one, other) = pairs.first().ok_or_else(|| reader.unknown(words))?;
            Ok(rivalry([one.choose(0), other.choose(0)]))
        }
    }

    fn pair_that_met(self, one: &Candidates, other: &Candidates) -> Option<[Found; 2]> {
        one.men.iter().enumerate().find_map(|(at, man)| {
            let rival = other.men.iter().position(|rival| (self.have_met)(man.rid, rival.rid))?;
            Some([one.choose(at), other.choose(rival)])
        })
    }
}

impl<'a> Candidates<'a> {
    fn of(men: Vec<&'a Person>, assumed_given_name: Option<&str>) -> Option<Self> {
        (!men.is_empty()).then(|| Self { men, assumed_given_name: assumed_given_name.map(String::from) })
    }

    fn choose(&self, at: usize) -> Found {
        let mut others: Vec<Person> = self.men.iter().copied().cloned().collect();
        let person = others.remove(at);
        Found { person, others, assumed_given_name: self.assumed_given_name.clone(), stable: None }
    }
}

impl<'a> NameReader<'a> {
    fn any_name(&self, words: &[String]) -> Option<Candidates<'a>> {
        self.stored_name(words).or_else(|| self.with_given_name(words))
    }

    /// A rid, or a name that the tables hold.
    fn stored_name(&self, words: &[String]) -> Option<Candidates<'a>> {
        let text = words.join(" ");
        let men = match digits::<Rid>(&plain(&text)) {
            Some(rid) if text.trim().chars().all(char::is_numeric) => {
                self.directory.people.get(&rid).into_iter().collect()
            }
            _ => self.index.named(&text),
        };
        Candidates::of(men, None)
    }

    /// A ring name, followed by what can be a given name that the tables do not hold.
    fn with_given_name(&self, words: &[String]) -> Option<Candidates<'a>> {
        let text = words.join(" ");
        let Some((ring, given)) = text.trim().rsplit_once(char::is_whitespace) else {
            return self.with_unspaced_given_name(text.trim());
        };
        let (spelling, is_own_word) = (Spelling::new(given), words.last().is_some_and(|last| last == given));
        // On its own, it can be an opponent.
        if !spelling.is_japanese() || is_own_word && self.index.resembles_ring_name(&spelling) {
            return None;
        }
        let mut men = self.index.named(ring);
        // Profiles hold given names in Latin letters only.
        men.retain(|man| !spelling.sound.is_ascii() || !self.index.has_given_name(man, ring));
        Candidates::of(men, Some(given))
    }

    /// The longest ring name in kanji that the text starts with.
    fn with_unspaced_given_name(&self, text: &str) -> Option<Candidates<'a>> {
        text.char_indices().rev().take(LONGEST_GIVEN_NAME).find_map(|(at, _)| {
            let (ring, given) = text.split_at(at);
            if !ring.contains_kanji() || plain(given).chars().any(|c| c.is_ascii()) {
                return None;
            }
            let mut men = self.index.named(ring);
            // Many a surname is one kanji, and many a ring name starts with it.
            men.retain(|man| ring.chars().count() > 1 || man.was_sekitori());
            Candidates::of(men, Some(given))
        })
    }

    fn stable(&self, words: &[String]) -> Option<(Text, Option<Basho>)> {
        let text = plain(&words.concat());
        let typed =
            Spelling::new(STABLE_ENDINGS.iter().find_map(|end| text.strip_suffix(end)).unwrap_or(&text));
        let stables = self.directory.stables.iter();
        let matches = stables
            .filter_map(|(name, &last)| Some((typed.distance_from(&Spelling::new(name))?, name, last)));
        matches.min().map(|(_, name, last)| (name.clone(), last))
    }

    /// Where one of two names is known, it is the other, for which a stable will not do.
    fn unknown(&self, words: &[String]) -> Unknown {
        let rest_of_known = |at: usize| match words.split_at(at) {
            (known, rest) if self.stored_name(known).is_some() => Some(rest),
            (rest, known) => self.stored_name(known).map(|_| rest),
        };
        let opponent = (1..words.len()).find_map(rest_of_known);
        let name = opponent.unwrap_or(words).join(" ");
        Unknown { nearest: self.index.nearest(&name, opponent.is_none()), name }
    }
}
