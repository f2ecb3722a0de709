//! The middle cell of a bout: video links or nothing, the kimarite, and the head-to-head, a line each.

use scraper::ElementRef;

use super::dom::{Navigate, pieces_of, sole};
use super::error::{ParseError, excerpt, structure};
use crate::model::{Text, is_figures};

#[derive(Default)]
pub struct KimariteCell {
    pub text: Text,
    /// Whether the cell has other words too.
    pub is_labelled: bool,
    /// Whether the cell lacks even the `&nbsp;` that the site prints for a blank.
    pub is_missing: bool,
}

/// Every technique is one word in small letters, so a new one is too.
pub fn looks_right(text: &str) -> bool {
    text.starts_with(char::is_lowercase) && text.chars().all(|c| c.is_lowercase() || c == '-')
}

struct Piece<'a> {
    text: &'a str,
    line: usize,
    is_link: bool,
}

/// The cell's one word outside its links. It is an error if another could be the kimarite as well.
pub fn read(cell: ElementRef) -> Result<KimariteCell, ParseError> {
    let (mut pieces, mut last_line, mut has_blank) = (Vec::new(), 0, false);
    for node in cell.descendants() {
        last_line += usize::from(ElementRef::wrap(node).is_some_and(|element| element.is("br")));
        let Some(text) = node.value().as_text() else { continue };
        has_blank |= text.contains('\u{a0}');
        for text in pieces_of(text).filter(|text| !is_figures(text)) {
            let mut within_cell =
                node.ancestors().filter_map(ElementRef::wrap).take_while(|&outer| outer != cell);
            pieces.push(Piece { text, line: last_line, is_link: within_cell.any(|outer| outer.is("a")) });
        }
    }
    let unlinked = || pieces.iter().filter(|piece| !piece.is_link);
    // A kimarite that has become a link must not pass for a blank one.
    if unlinked().next().is_none() && (has_blank || !pieces.iter().any(|piece| looks_right(piece.text))) {
        return Ok(KimariteCell { is_missing: !has_blank, ..KimariteCell::default() });
    }
    let is_on_its_line = |piece: &&Piece| last_line < 2 || (1..last_line).contains(&piece.line);
    let found = sole(unlinked()).or_else(|| sole(unlinked().filter(|piece| looks_right(piece.text))));
    match found.filter(is_on_its_line) {
        Some(piece) => {
            let text = Text::new(piece.text);
            Ok(KimariteCell {
                is_labelled: unlinked().nth(1).is_some() || text.contains(' '),
                text,
                is_missing: false,
            })
        }
        None => {
            let words: Vec<&str> = cell.pieces().collect();
            Err(structure(format!("the kimarite cannot be told in {:?}", excerpt(&words.join(" ")))))
        }
    }
}
