//! `Rikishi.aspx`: a wrestler's profile. Every row of its table is optional.

use std::cell::Cell;
use std::collections::HashMap;

use super::dom::Walk;
use super::frame::{self, Frame};
use super::values::{self, Oddities, long_date};
use super::{ParseError, document, structure};
use crate::model::{Basho, Bio, Profile, Rid, Text, digits};

const RANK_WORDS: [(&str, &str); 12] = [
    ("Yokozuna", "Y"),
    ("Ozeki", "O"),
    ("Sekiwake", "S"),
    ("Komusubi", "K"),
    ("Maegashira", "M"),
    ("Juryo", "J"),
    ("Makushita", "Ms"),
    ("Sandanme", "Sd"),
    ("Jonidan", "Jd"),
    ("Jonokuchi", "Jk"),
    ("Mae-zumo", "Mz"),
    ("Banzuke-gai", "Bg"),
];

/// The profile of `rid`, or `None` if the site does not know him.
pub fn profile(bytes: &[u8], rid: Rid) -> Result<Option<Profile>, ParseError> {
    let html = document::parse(frame::whole_text(bytes)?)?;
    let Frame { sidebar, content } = Frame::of(&html)?;
    let Some(table) = content.all("table").find(|table| table.has_class("rikishidata")) else {
        let is_empty = content.first("h1").or(content.first("h2")).is_none() && content.first("a").is_none();
        return if is_empty { Ok(None) } else { Err(structure("it has no table of facts")) };
    };
    let mut shown =
        [sidebar, content].into_iter().flat_map(|part| part.linked_values::<Rid>("Rikishi_basho.aspx", "r"));
    if let Some(other) = shown.next().filter(|&shown| shown != rid) {
        return Err(ParseError::WrongPage(format!("rid {other}")));
    }
    let heading = content.first("h2").ok_or_else(|| structure("it has no name"))?.clean_text();

    let mut facts = HashMap::new();
    for row in table.all("tr") {
        if let [label, value] = row.cells().collect::<Vec<_>>()[..]
            && label.has_class("cat")
        {
            facts.entry(label.clean_text()).or_insert_with(|| value.clean_text());
        }
    }
    let any_known = Cell::new(false);
    let fact = |label: &str| {
        facts.get(&Text::new(label)).inspect(|_| any_known.set(true)).cloned().unwrap_or_default()
    };
    let history = |label| Text::new(&fact(label).replace(" - ", "; "));
    let mut oddities = Oddities::default();

    let profile = Profile {
        rid,
        full_name: Text::new(without_title(&heading)),
        real_name: fact("Real Name"),
        bio: Bio {
            shusshin: fact("Shusshin"),
            born: oddities.read(format_args!("the birth date"), &fact("Birth Date"), long_date),
            debut: oddities.read(format_args!("the debut"), &fact("Hatsu Dohyo"), leading_basho),
            retired: oddities.read(format_args!("the retirement"), &fact("Intai"), leading_basho),
            career_high: oddities
                .read(format_args!("the highest rank"), &fact("Highest Rank"), short_rank)
                .unwrap_or_default(),
        },
        died: oddities.read(format_args!("the date of death"), &fact("Death Date"), long_date),
        university: fact("University"),
        heya_history: history("Heya"),
        shikona_history: history("Shikona"),
        career: oddities.read(format_args!("the career record"), &fact("Career Record"), |text| {
            values::record(text.split(['/', ' ']).next()?)
        }),
        oddities: oddities.0,
    };
    if !any_known.get() && !table.clean_text().is_empty() {
        return Err(structure("its table of facts has no row with a known label"));
    }
    Ok(Some(profile))
}

/// Drops the `70th Yokozuna` before a name.
fn without_title(heading: &str) -> &str {
    match heading.split_once(" Yokozuna ") {
        Some((ordinal, name)) if ordinal.starts_with(|c: char| c.is_ascii_digit()) => name,
        _ => heading,
    }
}

/// Reads `2001.03` or `2001.03 (Makushita)`.
fn leading_basho(text: &str) -> Option<Basho> {
    text.split(' ').next()?.parse().ok()
}

/// Spells `Maegashira 8` as `M8`, and `Yokozuna (May 2007)` as `Y`.
fn short_rank(text: &str) -> Option<Text> {
    let mut words = text.split(' ');
    let word = words.next()?;
    let (_, name) = RANK_WORDS.iter().find(|(long, _)| long.eq_ignore_ascii_case(word))?;
    let number = words.next().filter(|number| digits::<u32>(number).is_some());
    Some(Text::new(&format!("{name}{}", number.unwrap_or_default())))
}
