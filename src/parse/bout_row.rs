//! One row of a results table: result, East, kimarite, West, result.

use scraper::ElementRef;

use super::dom::{Navigate, pieces_of, sole};
use super::error::{ParseError, excerpt, expect_short};
use super::kimarite::{self, KimariteCell};
use super::oddities::{Oddities, ValueKind};
use super::values::is_rank;
use super::verdict::{BoutResult, judge, result_images};
use crate::model::{Bout, Corner, Page, Pairing, Rank, ResultType, Text};

pub enum BoutRow {
    Fought {
        bout: Bout,
        /// Whether its kimarite is gone altogether, and not merely blank.
        lost_kimarite: bool,
    },
    Unfought(Pairing),
}

impl BoutRow {
    pub fn pairing(&self) -> &Pairing {
        match self {
            Self::Fought { bout: Bout { pairing, .. }, .. } | Self::Unfought(pairing) => pairing,
        }
    }
}

/// Whether the row has anything of a bout. One that has not, such as a banner, must not take a bout's number.
pub fn is_bout(row: ElementRef) -> bool {
    let is_corner = |cell: &ElementRef| cell.has_class("tk_east") || cell.has_class("tk_west");
    row.cells().filter(is_corner).flat_map(Navigate::pieces).any(is_rank)
        || result_images(row).next().is_some()
        || row.wrestlers().next().is_some() && row.cells().nth(1).is_some()
}

/// Fills in `place` from the row. A row that cannot be read becomes a bout of type `unknown`.
pub fn read(
    row: ElementRef,
    place: Pairing,
    row_index: u32,
    oddities: &mut Oddities,
) -> Result<BoutRow, ParseError> {
    let cell = |class| row.cells().find(|cell| cell.has_class(class));
    let pairing = Pairing {
        east: cell("tk_east").map(corner).transpose()?.unwrap_or_default(),
        west: cell("tk_west").map(corner).transpose()?.unwrap_or_default(),
        ..place
    };
    let kimarite = cell("tk_kim").map(kimarite::read).transpose()?.unwrap_or_default();
    let verdict = judge(row, &pairing, &kimarite.text);
    note_oddities(&pairing, &kimarite, &verdict, oddities);
    let BoutResult { winner, result_type, note } = match verdict {
        Ok(Some(verdict)) => verdict,
        Ok(None) => return Ok(BoutRow::Unfought(pairing)),
        Err(reason) => {
            BoutResult { winner: None, result_type: ResultType::Unknown, note: Text::new(&reason) }
        }
    };
    let bout = Bout { pairing, row_index, winner, kimarite: kimarite.text, result_type, note };
    Ok(BoutRow::Fought { bout, lost_kimarite: kimarite.is_missing })
}

/// Counts the row and its values as fine or odd.
fn note_oddities(
    pairing: &Pairing,
    kimarite: &KimariteCell,
    verdict: &Result<Option<BoutResult>, String>,
    oddities: &mut Oddities,
) {
    let bout = format_args!("{} bout {}", pairing.card, pairing.number);
    let corners = [&pairing.east, &pairing.west];
    // A blank corner is a missing wrestler, which is no flaw.
    let is_incomplete = |corner: &&Corner| corner.rid.is_some() == corner.rank.as_str().is_empty();
    let odd_rank =
        corners.iter().map(|corner| corner.rank.as_str()).find(|rank| !rank.is_empty() && !is_rank(rank));
    match (verdict, odd_rank) {
        (Err(reason), _) => {
            return oddities.odd(ValueKind::Rows, format_args!("{bout} is stored as unknown: {reason}"));
        }
        (_, Some(rank)) => {
            oddities.odd(ValueKind::Rows, format_args!("{bout} has the odd rank {:?}", excerpt(rank)))
        }
        _ if kimarite.is_labelled => {
            oddities.odd_in_silence(ValueKind::Rows, format_args!("{bout} has more than a kimarite"))
        }
        _ if pairing.division().is_some() && corners.iter().any(is_incomplete) => {
            oddities.odd_in_silence(
                ValueKind::Rows,
                format_args!("{bout} has a wrestler with no link or no rank"),
            );
        }
        _ => oddities.fine(ValueKind::Rows),
    }
    oddities.keep(
        ValueKind::Kimarite,
        format_args!("the kimarite of {bout}"),
        &kimarite.text,
        kimarite::looks_right,
    );
}

/// The rank is the word before the name's link that looks like one.
fn corner(cell: ElementRef) -> Result<Corner, ParseError> {
    let (mut rid, mut words) = (None, Vec::new());
    for node in cell.descendants() {
        if let Some(Page::Rikishi(linked)) = ElementRef::wrap(node).and_then(Navigate::target) {
            rid = Some(linked);
            break;
        }
        words.extend(
            node.value()
                .as_text()
                .into_iter()
                .flat_map(|text| pieces_of(text))
                .flat_map(str::split_whitespace),
        );
    }
    let rank = match sole(words.iter().copied().filter(|word| is_rank(word))) {
        Some(rank) => Rank::new(rank),
        None if rid.is_some() => Rank::new(&words.join(" ")),
        // Without a link, the words may be a name or a remark.
        None => Rank::default(),
    };
    expect_short(rank.as_str())?;
    Ok(Corner { rid, rank })
}
