//! The `title` of a wrestler's link: name, stable, birthplace, birth, debut, retirement, size, ranks.

use scraper::ElementRef;

use super::dom::Walk;
use super::values::{Oddities, dotted_date};
use crate::model::{Bio, Measure, Rank, Rid, Shikona, Text};

pub struct Tooltip {
    pub shikona: Shikona,
    pub heya: Text,
    pub height_cm: Option<Measure>,
    pub weight_kg: Option<Measure>,
    pub highest_so_far: Text,
    pub bio: Bio,
}

pub fn read(rid: Rid, link: ElementRef, oddities: &mut Oddities) -> Tooltip {
    let mut parts = link.attribute("title").unwrap_or_default().splitn(7, ',').map(str::trim);
    // The site prints a lone dash for what it does not know.
    let [ja, heya, shusshin, born, debut, retired, rest] =
        std::array::from_fn(|_| parts.next().filter(|&part| part != "-").unwrap_or_default());

    let (size, ranks) = match rest.split_once(',') {
        Some((size, ranks)) if !size.contains('(') => (size, ranks),
        _ if rest.starts_with(|c: char| c.is_ascii_digit()) => (rest, ""),
        _ => ("", rest),
    };
    let (height_cm, weight_kg) =
        oddities.read(format_args!("rid {rid}'s size"), size, read_size).unwrap_or_default();
    let (highest_so_far, career_high) =
        oddities.read(format_args!("rid {rid}'s highest rank"), ranks, read_ranks).unwrap_or_default();

    let en = link.clean_text();
    Tooltip {
        shikona: Shikona { ja: if ja.is_empty() { en.clone() } else { Text::new(ja) }, en },
        heya: Text::new(heya),
        height_cm,
        weight_kg,
        highest_so_far,
        bio: Bio {
            shusshin: Text::new(shusshin),
            born: oddities.read(format_args!("rid {rid}'s birth date"), born, dotted_date),
            debut: oddities.read(format_args!("rid {rid}'s debut"), debut, |text| text.parse().ok()),
            retired: oddities.read(format_args!("rid {rid}'s retirement"), retired, |text| text.parse().ok()),
            career_high,
        },
    }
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
    let (so_far, bracketed) = text.split_once('(').unwrap_or((text, ""));
    let career_high = bracketed.split([',', ')']).next().filter(|first| Rank::new(first).parts().is_some());
    let readable = so_far.trim().chars().all(char::is_alphanumeric);
    readable.then(|| (Text::new(so_far), Text::new(career_high.unwrap_or(so_far))))
}
