//! The `title` of a wrestler's link: name, stable, birthplace, birth, debut, retirement, size, ranks.

use scraper::ElementRef;

use super::dom::Navigate;
use super::oddities::{Oddities, ValueKind};
use super::values::{basho_or_year, date_or_part, is_name, is_place, is_placeholder, is_rank};
use crate::model::{Bio, Measure, Rank, Rid, Text};

const PARTS: usize = 7;

#[derive(Default)]
pub struct Tooltip {
    pub shikona_ja: Text,
    pub heya: Text,
    pub height_cm: Option<Measure>,
    pub weight_kg: Option<Measure>,
    pub highest_so_far: Text,
    pub bio: Bio,
}

pub fn read(rid: Rid, link: ElementRef, oddities: &mut Oddities) -> Tooltip {
    let parts: Vec<&str> =
        link.attribute("title").unwrap_or_default().splitn(PARTS, ',').map(str::trim).collect();
    let [ja, heya, shusshin, born, debut, retired, rest] = parts[..] else {
        oddities.odd(
            ValueKind::Tooltips,
            format_args!("rid {rid} has no tooltip of {PARTS} parts, so his facts are left empty"),
        );
        return Tooltip::default();
    };
    oddities.fine(ValueKind::Tooltips);

    let (size, ranks) = match rest.split_once(',') {
        Some((size, ranks)) if !size.contains('(') => (size, ranks),
        _ if rest.starts_with(|c: char| c.is_ascii_digit()) => (rest, ""),
        _ => ("", rest),
    };
    oddities.blank_tooltips += usize::from(heya.is_empty() || ranks.is_empty());
    let ja = oddities.keep(
        ValueKind::JapaneseNames,
        format_args!("rid {rid}'s Japanese name"),
        ja,
        is_japanese_name,
    );
    let heya = oddities.keep(ValueKind::Stables, format_args!("rid {rid}'s stable"), heya, is_place);
    let shusshin =
        oddities.keep(ValueKind::Birthplaces, format_args!("rid {rid}'s birthplace"), shusshin, is_place);
    let born =
        oddities.read(ValueKind::BirthDates, format_args!("rid {rid}'s birth date"), born, date_or_part);
    let debut = oddities.read(ValueKind::Debuts, format_args!("rid {rid}'s debut"), debut, basho_or_year);
    let retired =
        oddities.read(ValueKind::Retirements, format_args!("rid {rid}'s retirement"), retired, basho_or_year);
    let (debut, retired) = (debut.flatten(), retired.flatten());
    // A man with no known debut had begun by the basho that ranks him.
    match retired.filter(|&retired| Some(retired) < debut.or(oddities.basho)) {
        Some(retired) => oddities.odd(
            ValueKind::Careers,
            format_args!("rid {rid}'s retirement, {retired}, is before his career began"),
        ),
        None => oddities.fine(ValueKind::Careers),
    }
    let size = oddities.read(ValueKind::Sizes, format_args!("rid {rid}'s size"), size, read_size);
    let ranks =
        oddities.read(ValueKind::HighestRanks, format_args!("rid {rid}'s highest rank"), ranks, read_ranks);

    let (height_cm, weight_kg) = size.unwrap_or_default();
    let (highest_so_far, career_high) = ranks.unwrap_or_default();
    Tooltip {
        shikona_ja: Text::new(ja),
        heya: Text::new(heya),
        height_cm,
        weight_kg,
        highest_so_far,
        bio: Bio { shusshin: Text::new(shusshin), born: born.flatten(), debut, retired, career_high },
    }
}

/// The site gives the romanised name where it has no Japanese one.
fn is_japanese_name(text: &str) -> bool {
    is_name(text) || text.chars().all(|c| !c.is_ascii() || "#?()xX".contains(c))
}

/// Reads `186 cm 143.5 kg`, or either half.
fn read_size(text: &str) -> Option<(Option<Measure>, Option<Measure>)> {
    let (mut height, mut weight) = (None, None);
    let mut words = text.split_whitespace();
    while let Some(number) = words.next() {
        let measure = match words.next()? {
            "cm" => &mut height,
            "kg" => &mut weight,
            _ => return None,
        };
        *measure = Some(number.parse().ok()?);
    }
    Some((height, weight))
}

/// Reads `Ms8`, `Ms8 (M11)` or `Ms8 (M11, Name)` as the highest rank so far and the career high.
fn read_ranks(text: &str) -> Option<(Text, Text)> {
    let (so_far, bracketed) = match text.split_once('(') {
        Some((so_far, rest)) => (so_far.trim(), rest.strip_suffix(')')?),
        None => (text, ""),
    };
    let so_far = if is_placeholder(so_far) { "" } else { Some(so_far).filter(|rank| is_rank(rank))? };
    let career_high = bracketed.split(',').next().filter(|first| Rank::new(first).parts().is_some());
    Some((Text::new(so_far), Text::new(career_high.unwrap_or(so_far))))
}
