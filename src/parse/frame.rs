//! The frame around every page: a sidebar on the left and the content on the right.

use std::collections::BTreeSet;

use memchr::memmem;
use scraper::{ElementRef, Html};

use super::dom::Walk;
use super::{ParseError, structure};
use crate::model::{Basho, Day, Page};

const SIDEBAR_CLASS: &str = "layoutleft";
const CONTENT_CLASS: &str = "layoutright";

/// The page as text, if it is one whole page. A body sent without a length can be cut unnoticed.
pub fn whole_text(bytes: &[u8]) -> Result<&str, ParseError> {
    let end = memmem::rfind(bytes, b"</html>").ok_or(ParseError::Cut)?;
    let text = str::from_utf8(bytes).map_err(|_| ParseError::NotUtf8)?;
    let content = memmem::find(bytes, CONTENT_CLASS.as_bytes()).ok_or(ParseError::NotSumoDb)?;
    // A server that fails in mid-page appends its error page to what it has sent.
    let restarts = memmem::find(&bytes[content..], b"<html").is_some();
    if restarts || end < content { Err(ParseError::Cut) } else { Ok(text) }
}

/// The page without what follows the day table in its sidebar, which is over half of a results page.
pub fn without_standings(text: &str) -> String {
    let cut = || {
        let content = text[..memmem::find(text.as_bytes(), CONTENT_CLASS.as_bytes())?].rfind('<')?;
        let day_table = text[..content].find("daytable")?;
        let length = text[day_table..content].find("</table>")? + "</table>".len();
        Some([&text[..day_table + length], &text[content..]])
    };
    cut().unwrap_or([text, ""]).concat()
}

pub struct Frame<'a> {
    pub sidebar: ElementRef<'a>,
    pub content: ElementRef<'a>,
}

impl<'a> Frame<'a> {
    pub fn of(html: &'a Html) -> Result<Self, ParseError> {
        let root = html.tree.root().children().find_map(ElementRef::wrap).ok_or(ParseError::NotSumoDb)?;
        let sidebar =
            root.all("td").find(|cell| cell.has_class(SIDEBAR_CLASS)).ok_or(ParseError::NotSumoDb)?;
        let mut beside = sidebar.next_siblings().filter_map(ElementRef::wrap);
        let content = beside.find(|cell| cell.has_class(CONTENT_CLASS)).ok_or(ParseError::NotSumoDb)?;
        Ok(Self { sidebar, content })
    }

    /// The content's `<h1>`, or `None` for the empty frame.
    pub fn heading(&self) -> Result<Option<ElementRef<'a>>, ParseError> {
        match self.content.first("h1") {
            None if self.content.wrestlers().next().is_some() => {
                Err(structure("it has wrestlers but no heading"))
            }
            heading => Ok(heading),
        }
    }

    /// The links of the day table. The day menu is no guide: it always offers every day.
    pub fn day_links(&self) -> impl Iterator<Item = (Basho, Day)> {
        let table = self.sidebar.all("table").find(|table| table.has_class("daytable"));
        table.into_iter().flat_map(|table| table.all("a")).filter_map(|link| match link.target()? {
            Page::Results(basho, day) => Some((basho, day)),
            _ => None,
        })
    }

    pub fn menu(&self) -> Menu {
        let is_menu =
            |select: &ElementRef| select.has_class("bashoselect") || select.attribute("name") == Some("b");
        let mut menu = Menu::default();
        for option in
            self.sidebar.all("select").find(is_menu).into_iter().flat_map(|select| select.all("option"))
        {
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
    pub fn basho(&self, menu: &Menu) -> Result<Basho, ParseError> {
        let of_days = self.day_links().map(|(basho, _)| basho);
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
