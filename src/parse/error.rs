//! Why a page is refused.

use crate::model::Text;

pub const MAX_NODES: usize = 300_000;
pub const MAX_DEPTH: usize = 100;
const MAX_LABEL_BYTES: usize = 200;
const MAX_QUOTED_CHARS: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("the page is not UTF-8 text")]
    NotUtf8,
    #[error("the page is cut short")]
    Cut,
    #[error("the page is not in SumoDB's layout, and may be an error page")]
    NotSumoDb,
    #[error("this is another page: it shows {0}")]
    WrongPage(String),
    #[error("the page's structure is not the expected one: {0}")]
    Structure(String),
    #[error("the page is past a limit: {0}")]
    Limit(Limit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("it has over {MAX_NODES} tags and runs of text")]
    Nodes,
    #[error("its elements are nested over {MAX_DEPTH} deep")]
    Depth,
    #[error("a heading, rank or name is over {MAX_LABEL_BYTES} bytes long")]
    Label,
}

pub fn structure(problem: impl Into<String>) -> ParseError {
    ParseError::Structure(problem.into())
}

/// A label is repeated in many rows, so a huge one would multiply the page's size.
pub fn expect_short(label: &str) -> Result<(), ParseError> {
    if label.len() > MAX_LABEL_BYTES { Err(ParseError::Limit(Limit::Label)) } else { Ok(()) }
}

/// A page's text as it may stand in a message: one short line that cannot steer a terminal.
pub fn excerpt(text: &str) -> String {
    let reverses_text = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line = Text::new(text);
    let mut chars = line.chars().filter(|c| !reverses_text(c));
    let start: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    if chars.next().is_some() { start + "..." } else { start }
}
