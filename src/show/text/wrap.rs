//! Breaks text into lines by the width that it takes on a terminal, where a kanji takes two columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A space at which no line is broken. It is printed as a plain one.
pub const GLUE: char = '\u{a0}';

/// Breaks between words, and inside a word only if it is wider than a line. There is always a first line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for (at, word) in text.split(' ').enumerate() {
        if at > 0 && line.width() + 1 + word.width() > width {
            lines.push(std::mem::take(&mut line));
        } else if at > 0 {
            line.push(' ');
        }
        for c in word.chars() {
            if !line.is_empty() && line.width() + c.width().unwrap_or(0) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(if c == GLUE { ' ' } else { c });
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_is_too_wide_and_nothing_is_lost() {
        assert_eq!(wrap("", 5), [""]);
        assert_eq!(wrap("ab cd ef", 5), ["ab cd", "ef"]);
        assert_eq!(wrap("ab cd\u{a0}ef", 5), ["ab", "cd ef"]);
        assert_eq!(wrap("a 猫錦富士", 5), ["a", "猫錦", "富士"]);
    }
}
