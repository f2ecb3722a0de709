//! One row of a results table: result, East, kimarite, West, result.

use scraper::ElementRef;

use super::dom::Walk;
use crate::model::{Bout, Corner, Mark, Pairing, Rank, ResultType, Side, Text, is_figures, means_draw};

pub enum Row {
    Fought(Bout),
    Unfought(Pairing),
}

/// Fills in `place` from the row. A row that cannot be read becomes a bout of type `unknown`.
pub fn read(row: ElementRef, place: Pairing, row_index: u32) -> Row {
    let cell = |class| row.cells().find(|cell| cell.has_class(class));
    let pairing = Pairing {
        east: cell("tk_east").map(corner).unwrap_or_default(),
        west: cell("tk_west").map(corner).unwrap_or_default(),
        ..place
    };
    let kimarite = cell("tk_kim").map(kimarite).unwrap_or_default();
    let verdict = match judge(row, &pairing, &kimarite) {
        Ok(Some(verdict)) => verdict,
        Ok(None) => return Row::Unfought(pairing),
        Err(reason) => Verdict { winner: None, result_type: ResultType::Unknown, note: Text::new(&reason) },
    };
    let Verdict { winner, result_type, note } = verdict;
    Row::Fought(Bout { pairing, row_index, winner, kimarite, result_type, note })
}

/// The rank is the text before the name's link.
fn corner(cell: ElementRef) -> Corner {
    let before_links =
        cell.descendants().take_while(|node| !ElementRef::wrap(*node).is_some_and(|element| element.is("a")));
    let label = before_links.filter_map(|node| node.value().as_text()?.split_whitespace().next()).next();
    let rid = cell.wrestlers().next().map(|(rid, _)| rid);
    // Without a link, that text may be a name or a remark.
    let rank = label.map(Rank::new).filter(|rank| rid.is_some() || rank.parts().is_some());
    Corner { rid, rank: rank.unwrap_or_default() }
}

/// The cell's first text that is neither a link (a video) nor the head-to-head figures.
fn kimarite(cell: ElementRef) -> Text {
    let found = cell.descendants().find_map(|node| {
        let text = node.value().as_text().filter(|text| !is_figures(text))?;
        let mut within_cell =
            node.ancestors().filter_map(ElementRef::wrap).take_while(|&outer| outer != cell);
        (!within_cell.any(|outer| outer.is("a"))).then(|| Text::new(text))
    });
    found.unwrap_or_default()
}

struct Verdict {
    winner: Option<Side>,
    result_type: ResultType,
    note: Text,
}

/// How the bout ended, `None` if it is still to be fought, or why that cannot be told.
fn judge(row: ElementRef, pairing: &Pairing, kimarite: &str) -> Result<Option<Verdict>, String> {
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
    Ok(Some(Verdict { winner, result_type, note: Text::new(note) }))
}

/// The mark in a result cell, or `None` if the cell is blank.
fn mark(cell: ElementRef) -> Result<Option<Mark>, String> {
    let Some(image) = cell.first("img") else {
        return match &*cell.clean_text() {
            "" => Ok(None),
            text if text.eq_ignore_ascii_case("kyujo") => Ok(Some(Mark::NoBout)),
            text => Err(format!("unknown result text \"{text}\"")),
        };
    };
    let source = image.attribute("src").unwrap_or_default();
    match source.rsplit('/').next().and_then(|file| file.split('.').next()) {
        Some("hoshi_shiro") => Ok(Some(Mark::Win)),
        Some("hoshi_kuro") => Ok(Some(Mark::Loss)),
        Some("hoshi_fusensho") => Ok(Some(Mark::ForfeitWin)),
        Some("hoshi_fusenpai") => Ok(Some(Mark::ForfeitLoss)),
        Some("hoshi_hikiwake") => Ok(Some(Mark::Draw)),
        Some("hoshi_yasumi" | "hoshi_kyujo") => Ok(Some(Mark::NoBout)),
        _ => Err(format!("unknown result image \"{source}\"")),
    }
}
