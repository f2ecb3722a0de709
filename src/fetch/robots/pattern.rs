//! The path of an `Allow` or `Disallow` line.

use memchr::memmem;
use percent_encoding::percent_decode_str;
use reqwest::Url;

/// Patterns and paths are compared decoded, so `/%42anzuke` is `/Banzuke`, and `%2A` is a plain `*`.
#[derive(Clone)]
pub struct Pattern {
    /// The text before the first `*`.
    start: Vec<u8>,
    /// The text after each `*`.
    rest: Vec<Vec<u8>>,
    /// Whether it ends in `$`, and so must reach the end of the path.
    is_anchored: bool,
}

impl Pattern {
    /// `None` for an empty path, which says nothing. `Results.aspx` is taken as `/Results.aspx`.
    pub fn new(text: &str) -> Option<Self> {
        let slash = if matches!(text.chars().next()?, '/' | '*') { "" } else { "/" };
        let whole = format!("{slash}{}", text.strip_suffix('$').unwrap_or(text));
        let mut pieces = whole.split('*').map(decode);
        Some(Self { start: pieces.next()?, rest: pieces.collect(), is_anchored: text.ends_with('$') })
    }

    /// In bytes, with each `*` and `$` as one.
    pub fn length(&self) -> usize {
        let rest: usize = self.rest.iter().map(|piece| 1 + piece.len()).sum();
        self.start.len() + rest + usize::from(self.is_anchored)
    }

    /// Taking each piece at its first place leaves the most room for the others, so nothing is tried twice.
    pub fn matches(&self, path: &[u8]) -> bool {
        let Some(mut unmatched) = path.strip_prefix(self.start.as_slice()) else { return false };
        let Some((last, middle)) = self.rest.split_last() else {
            return !self.is_anchored || unmatched.is_empty();
        };
        for piece in middle {
            let Some(after) = after_first(piece, unmatched) else { return false };
            unmatched = after;
        }
        if self.is_anchored { unmatched.ends_with(last) } else { after_first(last, unmatched).is_some() }
    }
}

/// The part of an address that patterns are matched against.
pub fn path_and_query(url: &Url) -> Vec<u8> {
    match url.query() {
        Some(query) => decode(&format!("{}?{query}", url.path())),
        None => decode(url.path()),
    }
}

fn decode(text: &str) -> Vec<u8> {
    percent_decode_str(text).collect()
}

fn after_first<'a>(piece: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    text.get(memmem::find(text, piece)? + piece.len()..)
}
