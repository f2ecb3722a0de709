//! `Rikishi.aspx`: a wrestler's profile. Every row of its table is optional.

use std::collections::BTreeMap;

use scraper::ElementRef;

use super::dom::{Navigate, sole};
use super::error::{ParseError, excerpt, expect_short, structure};
use super::frame::{self, Frame};
use super::oddities::{Oddities, ValueKind};
use super::values::{self, basho_or_year, date_or_part, is_placeholder};
use crate::model::{Bio, Profile, Rid, Text, digits};

/// The rows that nearly every profile has.
const USUAL_LABELS: [&str; 5] = ["Birth Date", "Shusshin", "Heya", "Shikona", "Hatsu Dohyo"];
const OTHER_LABELS: [&str; 6] =
    ["Highest Rank", "Real Name", "Death Date", "University", "Intai", "Career Record"];
/// How the labels begin of the rows that are not stored, such as `In Juryo` and `As Ozeki`.
const UNUSED_LABELS: [&str; 4] = ["Height and Weight", "Kabu", "In ", "As "];

const RANK_WORDS: [(&str, &str); 13] = [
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
    ("Shinjo", "Sj"),
    ("Mae-zumo", "Mz"),
    ("Banzuke-gai", "Bg"),
];

/// The profile of `rid`, or `None` if the site does not know him.
pub fn profile(bytes: &[u8], rid: Rid) -> Result<Option<Profile>, ParseError> {
    let html = frame::open(bytes)?;
    let frame = Frame::of(&html)?;
    let Frame { sidebar, content } = frame;
    let Some(table) = content.all("table").find(|table| table.has_class("rikishidata")) else {
        let is_empty = frame.is_empty() && content.first("h2").or(content.first("a")).is_none();
        return if is_empty { Ok(None) } else { Err(structure("it has no table of facts")) };
    };
    let mut shown =
        [sidebar, content].into_iter().flat_map(|part| part.linked_values::<Rid>("Rikishi_basho.aspx", "r"));
    if let Some(other) = shown.next().filter(|&shown| shown != rid) {
        return Err(ParseError::WrongPage(format!("rid {other}")));
    }
    let full_name = full_name(content, table, &frame::title(&html))?;
    let facts = facts(content)?;
    // Only the usual labels are looked for, since the page's legend has the word `Intai` too.
    let is_unread = |label: &&str| {
        !facts.contains_key(label) && html.root_element().text().any(|text| text.contains(label))
    };
    if let Some(label) = USUAL_LABELS.into_iter().find(is_unread) {
        return Err(structure(format!("\"{label}\" is outside its rows of facts")));
    }
    if facts.is_empty() && table.pieces().next().is_some() {
        return Err(structure("its table of facts has no row with a known label"));
    }

    let fact =
        |label: &str| facts.get(label).copied().filter(|text| !is_placeholder(text)).unwrap_or_default();
    let text = |label| Text::new(fact(label));
    let history = |label| {
        let names = text(label);
        Text::new(&names.split(" - ").filter(|name| !is_placeholder(name)).collect::<Vec<_>>().join("; "))
    };
    let bare = |label| Text::new(without_remark(fact(label)));
    let mut oddities = Oddities::default();
    let born =
        oddities.read(ValueKind::Facts, format_args!("the birth date"), &bare("Birth Date"), date_or_part);
    let died =
        oddities.read(ValueKind::Facts, format_args!("the date of death"), &bare("Death Date"), date_or_part);
    let debut =
        oddities.read(ValueKind::Facts, format_args!("the debut"), &bare("Hatsu Dohyo"), basho_or_year);
    let retired =
        oddities.read(ValueKind::Facts, format_args!("the retirement"), &bare("Intai"), basho_or_year);
    let (born, died, debut, retired) = (born.flatten(), died.flatten(), debut.flatten(), retired.flatten());
    expect_in_order(born, died, "his death is before his birth")?;
    expect_in_order(debut, retired, "his retirement is before his debut")?;
    let career_high =
        oddities.read(ValueKind::Facts, format_args!("the highest rank"), &bare("Highest Rank"), short_rank);
    let career =
        oddities.read(ValueKind::Facts, format_args!("the career record"), &bare("Career Record"), |text| {
            values::record(text.split(['/', ' ']).next()?)
        });
    Ok(Some(Profile {
        rid,
        full_name,
        real_name: text("Real Name"),
        bio: Bio {
            shusshin: text("Shusshin"),
            born,
            debut,
            retired,
            career_high: career_high.unwrap_or_default(),
        },
        died,
        university: text("University"),
        heya_history: history("Heya"),
        shikona_history: history("Shikona"),
        career,
        oddities: oddities.end_page()?,
    }))
}

fn expect_in_order<T: Ord>(first: Option<T>, last: Option<T>, problem: &str) -> Result<(), ParseError> {
    if last.is_some() && last < first { Err(structure(problem)) } else { Ok(()) }
}

/// The heading above the facts. The page's title tells it from a banner's, and shows up a label added to it.
fn full_name(content: ElementRef, table: ElementRef, title: &str) -> Result<Text, ParseError> {
    let above = content.descendent_elements().take_while(|&element| element != table);
    let headings: Vec<_> = above.filter(|element| element.is("h2")).collect();
    let name_in = |heading: &ElementRef| Text::new(without_title(&heading.clean_text()));
    let of_title = title.strip_suffix(" Rikishi Information");
    let name = headings.iter().map(name_in).find(|name| Some(&**name) == of_title).or_else(|| {
        let name = name_in(sole(headings.iter()).filter(|heading| heading.pieces().count() == 1)?);
        of_title.is_none_or(|of_title| !name.contains(of_title)).then_some(name)
    });
    let name = name.ok_or_else(|| structure("no one heading gives the wrestler's name"))?;
    expect_short(&name)?;
    Ok(name)
}

fn stored_label(text: &str) -> Option<&'static str> {
    USUAL_LABELS.into_iter().chain(OTHER_LABELS).find(|&label| label == text)
}

/// The values of the rows that are stored, by their labels.
fn facts(content: ElementRef<'_>) -> Result<BTreeMap<&'static str, &str>, ParseError> {
    let (mut facts, mut unknown_label) = (BTreeMap::new(), None);
    for row in content.all("tr") {
        let Some(label_cell) = row.cells().find(|cell| cell.has_class("cat")) else { continue };
        let printed = label_cell.clean_text();
        let Some(label) = stored_label(&printed) else {
            if !printed.is_empty() && !UNUSED_LABELS.iter().any(|start| printed.starts_with(start)) {
                unknown_label = Some(printed);
            }
            continue;
        };
        let value_cell = sole(row.cells().filter(|cell| cell.has_class("val")))
            .or_else(|| sole(row.cells().filter(|&cell| cell != label_cell)))
            .filter(|cell| cell.pieces().nth(1).is_none())
            .ok_or_else(|| structure(format!("its row \"{label}\" has no one value")))?;
        facts.entry(label).or_insert(value_cell.pieces().next().unwrap_or_default());
    }
    // The site leaves out a row that has no value.
    if facts.values().filter(|value| value.is_empty()).count() * 2 > facts.len() {
        return Err(structure("most of its rows of facts are blank"));
    }
    // A new row is harmless, unless it could be a usual one under a new name.
    match (unknown_label, USUAL_LABELS.iter().find(|&label| !facts.contains_key(label))) {
        (Some(unknown), Some(usual)) => Err(structure(format!(
            "it has no row \"{usual}\", and the unknown label {:?}",
            excerpt(&unknown)
        ))),
        _ => Ok(facts),
    }
}

/// Drops the brackets of `March 2, 1990 (36 years)` or `2001.03 (Makushita)`.
fn without_remark(text: &str) -> &str {
    text.split_once('(').filter(|_| text.ends_with(')')).map_or(text, |(value, _)| value)
}

/// Drops the `70th Yokozuna` before a name.
fn without_title(heading: &str) -> &str {
    match heading.split_once(" Yokozuna ") {
        Some((ordinal, name)) if ordinal.starts_with(|c: char| c.is_ascii_digit()) => name,
        _ => heading,
    }
}

/// Spells `Maegashira 8` as `M8`, and `Yokozuna` as `Y`.
fn short_rank(text: &str) -> Option<Text> {
    let mut words = text.split(' ').peekable();
    let word = words.next()?;
    let (_, name) = RANK_WORDS.iter().find(|(long, _)| long.eq_ignore_ascii_case(word))?;
    let number = words.next_if(|number| digits::<u32>(number).is_some()).unwrap_or_default();
    words.all(|word| values::RANK_ENDINGS.contains(&word)).then(|| Text::new(&format!("{name}{number}")))
}
