//! The frame around every page: a sidebar on the left and the content on the right.

use std::collections::BTreeSet;

use memchr::memmem;
use scraper::{ElementRef, Html};

use super::document;
use super::dom::{Navigate, sole};
use super::error::{ParseError, structure};
use crate::model::{Basho, Day, Page, Text};

const SIDEBAR_CLASS: &str = "layoutleft";
const CONTENT_CLASS: &str = "layoutright";

/// The tree of a page, if it is one whole page of the site's. A body sent without a length can be cut unnoticed.
pub fn open(bytes: &[u8]) -> Result<Html, ParseError> {
    let has = |text: &str| memmem::find(bytes, text.as_bytes()).is_some();
    let has_end = bytes.windows("</html".len()).rev().any(|window| window.eq_ignore_ascii_case(b"</html"));
    let is_plain_text = !bytes.trim_ascii().is_empty() && !has("<");
    if !has_end && !is_plain_text {
        return Err(ParseError::Cut);
    }
    // A page with wrestlers on it is the site's, whatever has become of its layout.
    if !has(CONTENT_CLASS) && !has("Rikishi.aspx") {
        return Err(ParseError::NotSumoDb);
    }
    let document = document::parse(str::from_utf8(bytes).map_err(|_| ParseError::NotUtf8)?)?;
    if document.is_whole { Ok(document.html) } else { Err(ParseError::Cut) }
}

/// The bytes before the content, among which is the sidebar.
pub fn before_content(page: &[u8]) -> Option<&[u8]> {
    page.get(..memmem::find(page, CONTENT_CLASS.as_bytes())?)
}

/// The page without what follows the day table in its sidebar, which is over half of a results page.
pub fn without_standings(page: &[u8]) -> Option<Vec<u8>> {
    let sidebar = before_content(page)?;
    let content = memchr::memrchr(b'<', sidebar)?;
    let day_table = memmem::find(sidebar, b"daytable")?;
    let end = day_table + memmem::find(sidebar.get(day_table..content)?, b"</table>")? + "</table>".len();
    Some([&page[..end], &page[content..]].concat())
}

fn root(html: &Html) -> Option<ElementRef<'_>> {
    html.tree.root().children().find_map(ElementRef::wrap)
}

/// The page's `<title>`, which may be empty.
pub fn title(html: &Html) -> Text {
    root(html).and_then(|root| root.first("title")).map(Navigate::clean_text).unwrap_or_default()
}

pub struct Frame<'a> {
    pub sidebar: ElementRef<'a>,
    pub content: ElementRef<'a>,
}

impl<'a> Frame<'a> {
    pub fn of(html: &'a Html) -> Result<Self, ParseError> {
        let find = || {
            let sidebar = root(html)?.all("td").find(|cell| cell.has_class(SIDEBAR_CLASS))?;
            let beside = sidebar.next_siblings().filter_map(ElementRef::wrap);
            Some(Self { sidebar, content: sole(beside.filter(|cell| cell.has_class(CONTENT_CLASS)))? })
        };
        let frame = find().ok_or_else(|| structure("it has no sidebar with the content beside it"))?;
        if frame.has_content_outside() {
            return Err(structure("some of its content is outside the content's cell"));
        }
        Ok(frame)
    }

    /// One stray `<td>` ends the content's cell, and what follows it would go unread.
    fn has_content_outside(&self) -> bool {
        let around = std::iter::once(*self.content).chain(self.content.ancestors());
        let beside = around.flat_map(|node| node.prev_siblings().chain(node.next_siblings()));
        let parts = beside.filter_map(ElementRef::wrap).filter(|&part| part != self.sidebar);
        let is_content = |element: &ElementRef| {
            element.has_class("cat") || matches!(element.target(), Some(Page::Rikishi(_)))
        };
        // A banner may link to one wrestler.
        parts.flat_map(|part| part.descendent_elements()).filter(is_content).nth(1).is_some()
    }

    /// Whether this is the frame that the site serves for what it lacks. Any real content has a number in it.
    pub fn is_empty(&self) -> bool {
        self.content.first("h1").is_none()
            && self.content.wrestlers().next().is_none()
            && !self.content.text().any(|text| text.contains(|c: char| c.is_ascii_digit()))
    }

    /// The links of the day table. The day menu is no guide: it always offers every day.
    pub fn day_links(&self) -> Result<Vec<(Basho, Day)>, ParseError> {
        let tables: Vec<_> = self.sidebar.all("table").filter(|table| table.has_class("daytable")).collect();
        let links_in = |part: &ElementRef<'a>| {
            part.all("a").filter_map(|link| match link.target()? {
                Page::Results(basho, day) => Some((basho, day)),
                _ => None,
            })
        };
        let links: Vec<_> = tables.iter().flat_map(links_in).collect();
        if !links.is_empty() {
            return Ok(links);
        }
        if tables.iter().flat_map(|table| table.pieces()).any(|label| label.parse::<Day>().is_ok()) {
            return Err(structure("the days of its day table have no links"));
        }
        // The table may have lost its class, or have become a list.
        Ok(links_in(&self.sidebar).collect())
    }

    pub fn menu(&self) -> Menu {
        let is_menu =
            |select: &ElementRef| select.has_class("bashoselect") || select.attribute("name") == Some("b");
        let mut menu = Menu::default();
        for option in self.sidebar.all("select").filter(is_menu).flat_map(|select| select.all("option")) {
            let Some(basho) = option.attribute("value").and_then(|value| value.parse().ok()) else {
                continue;
            };
            menu.listed.insert(basho);
            if option.attribute("selected").is_some() {
                menu.selected = Some(basho);
            }
        }
        menu
    }

    /// The basho that the page is about. Its menu, its day table and its records must all agree.
    pub fn basho(&self, menu: &Menu, day_links: &[(Basho, Day)]) -> Result<Basho, ParseError> {
        let of_days = day_links.iter().map(|&(basho, _)| basho);
        let of_records = self.content.linked_values("Rikishi_basho.aspx", "b").take(1);
        let mut signs = menu.selected.into_iter().chain(of_days).chain(of_records);
        let basho = signs.next().ok_or_else(|| structure("nothing on it says which basho it shows"))?;
        match signs.find(|&other| other != basho) {
            Some(other) => Err(ParseError::WrongPage(format!("parts of both basho {basho} and {other}"))),
            None => Ok(basho),
        }
    }
}

/// The basho menu.
#[derive(Default)]
pub struct Menu {
    pub listed: BTreeSet<Basho>,
    pub selected: Option<Basho>,
}

pub fn expect_basho(shown: Basho, asked: Basho) -> Result<(), ParseError> {
    if shown == asked { Ok(()) } else { Err(ParseError::WrongPage(format!("basho {shown}"))) }
}
