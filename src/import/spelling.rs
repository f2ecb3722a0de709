//! Names and values as people type them.

/// Whether `name` is `word` but for case, spaces and punctuation, as `East RID` is `east_rid`.
pub fn spells(name: &str, word: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(name).eq(letters(word))
}

pub fn is_blank(cell: &str) -> bool {
    cell.chars().all(is_space)
}

/// White space, and the invisible characters that come with pasted text.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// A value for a message: quoted, escaped, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("{start:?}..."),
        None => format!("{text:?}"),
    }
}
