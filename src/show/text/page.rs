//! Text for a terminal or a pipe, within 80 columns.

use super::style::Style;
use super::table::{Align, TextTable, cell};
use super::wrap::wrap;
use crate::sys::terminal;

const WIDTH: usize = 80;
const INDENT: &str = "  ";

pub struct TextPage {
    text: String,
    has_colour: bool,
}

impl TextPage {
    pub fn for_stdout() -> Self {
        Self { text: String::new(), has_colour: terminal::stdout_has_colour() }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// An empty line, unless the page starts here.
    pub fn gap(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.paragraph(Style::Bold, text);
    }

    pub fn paragraph(&mut self, style: Style, text: &str) {
        for line in wrap(text, WIDTH) {
            self.text.extend([&style.paint(&line, self.has_colour), "\n"]);
        }
    }

    /// Lines that are neither wrapped nor styled.
    pub fn verbatim(&mut self, lines: &str) {
        self.text.push_str(lines);
    }

    pub fn table(&mut self, table: &TextTable) {
        self.table_within(WIDTH - INDENT.len(), table);
    }

    /// A table whose rows are never wrapped, as its columns may be too many for that.
    pub fn wide_table(&mut self, table: &TextTable) {
        self.table_within(usize::MAX, table);
    }

    fn table_within(&mut self, width: usize, table: &TextTable) {
        for line in table.lines(width, self.has_colour) {
            self.text.extend([INDENT, &line, "\n"]);
        }
    }

    /// Values beside their labels, after an empty line. Those that are empty are left out.
    pub fn facts<'a>(&mut self, facts: impl IntoIterator<Item = (&'a str, String)>) {
        let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
        let rows: Vec<_> =
            known.map(|(label, value)| [cell(label).styled(Style::Dim), cell(value)]).collect();
        if !rows.is_empty() {
            self.gap();
            self.table(&TextTable::new([("", Align::Left); 2], rows));
        }
    }
}
