//! Ways of walking the tree that all parsers share.

use std::borrow::Cow;
use std::str::FromStr;

use scraper::ElementRef;

use super::document::SEAM;
use crate::model::{Page, Rid, Text};

pub trait Navigate<'a>: Sized {
    fn is(self, tag: &str) -> bool;
    fn attribute(self, name: &str) -> Option<&'a str>;
    fn has_class(self, class: &str) -> bool;
    /// The element's descendants with this tag, in page order.
    fn all(self, tag: &'static str) -> impl Iterator<Item = Self>;
    fn first(self, tag: &'static str) -> Option<Self>;
    /// A table's own rows, without those of tables inside it.
    fn rows(self) -> impl Iterator<Item = Self>;
    fn cells(self) -> impl Iterator<Item = Self>;
    fn raw_text(self) -> Cow<'a, str>;
    fn clean_text(self) -> Text;
    /// The runs of text that tags keep apart. A value is one piece, so a second one is somebody's label.
    fn pieces(self) -> impl Iterator<Item = &'a str>;
    /// The page that a link leads to.
    fn target(self) -> Option<Page>;
    /// The links to wrestlers' pages inside the element.
    fn wrestlers(self) -> impl Iterator<Item = (Rid, Self)>;
    /// One query value of each link inside the element that leads to `script`.
    fn linked_values<T: FromStr>(self, script: &'static str, key: &'static str) -> impl Iterator<Item = T>;
    /// One query value of this link, if it leads to `script`.
    fn query_value<T: FromStr>(self, script: &str, key: &str) -> Option<T>;
}

impl<'a> Navigate<'a> for ElementRef<'a> {
    fn is(self, tag: &str) -> bool {
        self.value().name() == tag
    }

    // `ElementRef::attr` interns the name at every call, which costs more than this search.
    fn attribute(self, name: &str) -> Option<&'a str> {
        self.value().attrs().find_map(|(key, value)| (key == name).then_some(value))
    }

    fn has_class(self, class: &str) -> bool {
        self.attribute("class")
            .is_some_and(|classes| classes.split_ascii_whitespace().any(|one| one == class))
    }

    fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.descendent_elements().skip(1).filter(move |element| element.is(tag))
    }

    fn first(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    fn rows(self) -> impl Iterator<Item = Self> {
        self.child_elements().flat_map(|section| section.child_elements()).filter(|row| row.is("tr"))
    }

    fn cells(self) -> impl Iterator<Item = Self> {
        self.child_elements().filter(|cell| cell.is("td") || cell.is("th"))
    }

    fn raw_text(self) -> Cow<'a, str> {
        self.text().map(Cow::Borrowed).reduce(|whole, piece| whole + piece).unwrap_or_default()
    }

    fn clean_text(self) -> Text {
        Text::new(&self.raw_text())
    }

    fn pieces(self) -> impl Iterator<Item = &'a str> {
        self.text().flat_map(pieces_of)
    }

    fn target(self) -> Option<Page> {
        self.attribute("href")?.parse().ok()
    }

    fn wrestlers(self) -> impl Iterator<Item = (Rid, Self)> {
        self.all("a").filter_map(|link| match link.target()? {
            Page::Rikishi(rid) => Some((rid, link)),
            _ => None,
        })
    }

    fn linked_values<T: FromStr>(self, script: &'static str, key: &'static str) -> impl Iterator<Item = T> {
        self.all("a").filter_map(move |link| link.query_value(script, key))
    }

    fn query_value<T: FromStr>(self, script: &str, key: &str) -> Option<T> {
        let (path, query) = self.attribute("href")?.split_once('?')?;
        let mut pairs = path.ends_with(script).then(|| query.split(['&', '#']))?;
        pairs.find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?.parse().ok()
    }
}

/// The pieces of one text node, trimmed, without the blank ones.
pub fn pieces_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEAM).map(str::trim).filter(|piece| !piece.is_empty())
}

/// The only item, or `None` if there are none or several.
pub fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
