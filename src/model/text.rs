//! Free text, made safe once, as it enters the program.

use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;
use ring::digest::{SHA256, digest};

/// One trimmed line that no spreadsheet runs as a formula. Empty means unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(CompactString);

impl Text {
    /// Folds white space and control characters to single spaces, drops the characters that hide or reorder
    /// text, and puts `'` before a formula.
    #[inline]
    pub fn new(raw: &str) -> Self {
        // Most cells are one ASCII word, such as `yorikiri` or `M1e`.
        let is_word = raw.bytes().all(|byte| byte.is_ascii_graphic()) && !is_formula(raw);
        if is_word { Self(raw.into()) } else { Self::cleaned(raw) }
    }

    fn cleaned(raw: &str) -> Self {
        if raw.contains(is_invisible) {
            let unbroken = raw.replace(['\u{2028}', '\u{2029}'], " ");
            return Self::cleaned(&unbroken.replace(is_invisible, ""));
        }
        let is_gap = |c: char| c == ' ' || c == '\u{a0}' || c.is_control();
        let trimmed = raw.trim_matches(|c: char| c.is_whitespace() || is_gap(c));
        // In UTF-8, a gap is an ASCII space or control character, or else starts with 0xc2.
        let may_be_gap = |byte| byte <= b' ' || byte == 0x7f || byte == 0xc2;
        // Unlike `any`, this never stops early, and so can test many bytes of a strip at once.
        let may_have_gap = trimmed.bytes().fold(false, |found, byte| found | may_be_gap(byte));
        if !may_have_gap && !is_formula(trimmed) {
            return Self(trimmed.into());
        }
        let mut text = CompactString::const_new(if is_formula(trimmed) { "'" } else { "" });
        for (index, word) in trimmed.split(is_gap).filter(|word| !word.is_empty()).enumerate() {
            if index > 0 {
                text.push(' ');
            }
            text.push_str(word);
        }
        Self(text)
    }
}

/// The marks of direction, the characters without width, and the separators of lines.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

#[inline]
fn is_formula(text: &str) -> bool {
    matches!(text.as_bytes(), [b'=' | b'+' | b'-' | b'@', ..])
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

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

/// What Excel leaves of Japanese that it has saved, or opened, as Western text: `???` or `ç™½éµ¬`.
#[inline]
pub fn is_garbled(text: &str) -> bool {
    // In UTF-8, these begin the accented letters and the replacement character.
    if memchr::memchr2(0xc3, 0xef, text.as_bytes()).is_none() {
        return !text.is_empty() && text.bytes().all(|byte| byte == b'?');
    }
    let is_symbol = |c: char| !c.is_ascii() && !matches!(c, 'À'..='ÿ');
    let mut pairs = text.chars().zip(text.chars().skip(1));
    text.contains(char::REPLACEMENT_CHARACTER)
        || pairs.any(|(first, second)| matches!(first, 'â'..='é') && is_symbol(second))
}

/// `1 request`, `2 requests`.
pub fn counted(count: impl fmt::Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// Sixteen hex digits of SHA-256: short, and the same in every release.
pub fn fingerprint(content: impl AsRef<[u8]>) -> String {
    hex(&digest(&SHA256, content.as_ref()).as_ref()[..8])
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_folded_and_defused_exactly_once() {
        for (raw, clean) in [
            ("\r\n\t Hatsu \u{a0} 2026\n", "Hatsu 2026"),
            ("\u{a0}", ""),
            ("a\u{1b}[31mb", "a [31mb"),
            ("a\u{85}b\u{7f}c\u{a0}d", "a b c d"),
            ("\u{3000}白鵬\u{3000}", "白鵬"),
            ("a\u{202e}b\u{2066}c\u{2028}d", "abc d"),
            ("\u{200b}=1", "'=1"),
            ("=SUM(A1)", "'=SUM(A1)"),
            ("\t+1", "'+1"),
            ("-2", "'-2"),
            ("@x", "'@x"),
            ("–○●", "–○●"),
        ] {
            assert_eq!(&*Text::new(raw), clean);
            assert_eq!(&*Text::new(clean), clean);
        }
    }
}
