//! How a bout ended, by its row's two result cells and its kimarite.

use scraper::ElementRef;

use super::dom::{Navigate, sole};
use super::error::excerpt;
use crate::model::{Mark, Pairing, ResultType, Side, Text, means_draw};

pub struct BoutResult {
    pub winner: Option<Side>,
    pub result_type: ResultType,
    pub note: Text,
}

/// How the bout ended, `None` if it is still to be fought, or why that cannot be told.
pub fn judge(row: ElementRef, pairing: &Pairing, kimarite: &str) -> Result<Option<BoutResult>, String> {
    let cells: Vec<_> = row.cells().collect();
    let [east_result, east, technique, west, west_result] = cells[..] else {
        return Err(format!("the row has {} cells, not 5", cells.len()));
    };
    if !(east.has_class("tk_east") && technique.has_class("tk_kim") && west.has_class("tk_west")) {
        return Err("the row's cells are not East, kimarite and West".into());
    }
    for (cell, corner) in [(east, &pairing.east), (west, &pairing.west)] {
        if corner.rid.is_none() && cell.linked_values::<String>("Rikishi.aspx", "r").any(|rid| rid != "0") {
            return Err("a wrestler's link has no readable id".into());
        }
    }
    let wrestlers = pairing.wrestlers().count();
    if wrestlers == 0 {
        return Err("the row has no wrestlers".into());
    }

    let marks = [mark(east_result)?, mark(west_result)?];
    let has = |mark| marks.contains(&Some(mark));
    let winner = match marks.map(|mark| mark.map(Mark::plain) == Some(Mark::Win)) {
        [true, true] => return Err("both wrestlers are marked as winners".into()),
        [true, false] | [false, true] if has(Mark::Draw) => {
            return Err("the row shows both a win and a draw".into());
        }
        [true, false] => Some(Side::East),
        [false, true] => Some(Side::West),
        [false, false] => None,
    };
    let fought = if pairing.day.is_playoff() { ResultType::Playoff } else { ResultType::Normal };
    let (result_type, note) = if has(Mark::ForfeitWin) || has(Mark::ForfeitLoss) || kimarite == "fusen" {
        match (winner, marks.map(|mark| mark.map(Mark::plain))) {
            (Some(_), _) => (ResultType::Fusen, ""),
            (None, [Some(Mark::Loss), Some(Mark::Loss)]) => (ResultType::Fusen, "double forfeit"),
            (None, _) => (ResultType::Fusen, "forfeit with no winner marked"),
        }
    } else if wrestlers == 1 {
        (ResultType::Kyujo, "a wrestler is missing")
    } else if has(Mark::NoBout) || kimarite == "kyujo" {
        (ResultType::Kyujo, "")
    } else if winner.is_some() {
        (fought, "")
    } else if has(Mark::Loss) {
        return Err("a loser is marked, but no winner".into());
    } else if has(Mark::Draw) || means_draw(kimarite) {
        (fought, "draw")
    } else if kimarite.is_empty() {
        return Ok(None);
    } else {
        return Err("the row has a kimarite but no result".into());
    };
    Ok(Some(BoutResult { winner, result_type, note: Text::new(note) }))
}

/// The names of the result images inside the element: `shiro` for `img/hoshi_shiro.gif`.
pub fn result_images(element: ElementRef<'_>) -> impl Iterator<Item = &str> {
    let files = element.all("img").filter_map(|image| image.attribute("src")?.rsplit('/').next());
    files.filter_map(|file| file.strip_prefix("hoshi_")?.split('.').next())
}

/// The mark in a result cell, or `None` if the cell is blank.
fn mark(cell: ElementRef) -> Result<Option<Mark>, String> {
    let Some(image) = cell.first("img") else {
        return match &*cell.clean_text() {
            "" => Ok(None),
            text if text.eq_ignore_ascii_case("kyujo") => Ok(Some(Mark::NoBout)),
            text => Err(format!("unknown result text \"{}\"", excerpt(text))),
        };
    };
    match sole(result_images(cell)) {
        Some("shiro") => Ok(Some(Mark::Win)),
        Some("kuro") => Ok(Some(Mark::Loss)),
        Some("fusensho") => Ok(Some(Mark::ForfeitWin)),
        Some("fusenpai") => Ok(Some(Mark::ForfeitLoss)),
        Some("hikiwake") => Ok(Some(Mark::Draw)),
        Some("yasumi" | "kyujo") => Ok(Some(Mark::NoBout)),
        _ => Err(format!("unknown result image \"{}\"", excerpt(image.attribute("src").unwrap_or_default()))),
    }
}
