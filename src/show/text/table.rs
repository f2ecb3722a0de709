//! Columns of text that line up, Japanese too, within a given width.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::style::Style;
use super::wrap::wrap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Centre,
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    text: String,
    style: Style,
}

pub fn cell(text: impl Display) -> Cell {
    Cell { text: text.to_string(), style: Style::Plain }
}

impl Cell {
    /// An empty cell for an unknown value.
    pub fn of(value: Option<impl Display>) -> Self {
        value.map(cell).unwrap_or_default()
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

/// A column with no values is left out, and so is the header if no column has a heading.
pub struct TextTable {
    columns: Vec<(String, Align)>,
    rows: Vec<Vec<Cell>>,
}

impl TextTable {
    pub fn new<const N: usize>(
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        let columns = columns.map(|(heading, align)| (heading.into(), align));
        Self::of_any_columns(columns.into(), rows.into_iter().map(Vec::from).collect())
    }

    /// For columns that are known only when the program runs.
    pub fn of_any_columns(columns: Vec<(String, Align)>, rows: Vec<Vec<Cell>>) -> Self {
        Self { columns, rows }
    }

    /// Columns stand two spaces apart, or one if that saves a word from being broken.
    pub(in crate::show) fn lines(&self, limit: usize, has_colour: bool) -> Vec<String> {
        let header: Vec<_> =
            self.columns.iter().map(|(heading, _)| cell(heading).styled(Style::Dim)).collect();
        let least = self.widths(&header, |text| text.split(' ').map(str::width).max().unwrap_or(0));
        let gap = if total(&least, 2) <= limit { 2 } else { 1 };
        let mut widths = self.widths(&header, str::width);
        for _ in limit..total(&widths, gap) {
            // Narrows the widest column that can still wrap between words, or failing that the widest of all.
            let widest =
                widths.iter_mut().zip(&least).max_by_key(|(width, least)| (**width > **least, **width));
            widest.into_iter().for_each(|(width, _)| *width = width.saturating_sub(1));
        }
        let has_header =
            header.iter().zip(&widths).any(|(heading, &width)| width > 0 && !heading.text.is_empty());
        let rows = has_header.then_some(&header).into_iter().chain(&self.rows);
        rows.flat_map(|row| self.row_lines(row, &widths, gap, has_colour)).collect()
    }

    /// What each column needs, which is nothing if it has no values.
    fn widths(&self, header: &[Cell], need: fn(&str) -> usize) -> Vec<usize> {
        let mut widths = vec![0; header.len()];
        for row in &self.rows {
            for ((width, cell), heading) in widths.iter_mut().zip(row).zip(header) {
                if !cell.text.is_empty() {
                    *width = need(&cell.text).max(need(&heading.text)).max(*width);
                }
            }
        }
        widths
    }

    fn row_lines(&self, row: &[Cell], widths: &[usize], gap: usize, has_colour: bool) -> Vec<String> {
        let shown =
            row.iter().zip(widths.iter().copied()).zip(&self.columns).filter(|&((_, width), _)| width > 0);
        let cells: Vec<_> = shown
            .map(|((cell, width), &(_, align))| (wrap(&cell.text, width), cell.style, width, align))
            .collect();
        let height = cells.iter().map(|(lines, ..)| lines.len()).max().unwrap_or(0);
        let line = |at: usize| {
            let parts = cells.iter().map(|(lines, style, width, align)| {
                let text = lines.get(at).map_or("", String::as_str);
                let spare = width.saturating_sub(text.width());
                let before = match align {
                    Align::Left => 0,
                    Align::Centre => spare / 2,
                    Align::Right => spare,
                };
                [" ".repeat(before), style.paint(text, has_colour), " ".repeat(spare - before)].concat()
            });
            parts.collect::<Vec<_>>().join(&" ".repeat(gap)).trim_end().to_owned()
        };
        (0..height).map(line).collect()
    }
}

fn total(widths: &[usize], gap: usize) -> usize {
    widths.iter().filter(|&&width| width > 0).map(|width| width + gap).sum::<usize>().saturating_sub(gap)
}

#[cfg(test)]
mod tests {
    use super::Align::{Left, Right};
    use super::*;

    fn table() -> TextTable {
        let rows = [["猫錦", "", "9", "two words"], ["Tako", "", "12", ""]];
        TextTable::new(
            [("Name", Left), ("Gone", Left), ("N", Right), ("", Left)],
            rows.map(|row| row.map(cell)),
        )
    }

    #[test]
    fn kanji_line_up_and_an_empty_column_is_left_out() {
        assert_eq!(table().lines(80, false), ["Name   N", "猫錦   9  two words", "Tako  12"]);
    }

    #[test]
    fn a_narrow_table_wraps_and_loses_nothing() {
        assert_eq!(table().lines(15, false), ["Name   N", "猫錦   9  two", "          words", "Tako  12"]);
        assert_eq!(table().lines(14, false), ["Name  N", "猫錦  9 two", "        words", "Tako 12"]);
    }

    #[test]
    fn colour_takes_no_room() {
        assert_eq!(table().lines(80, true)[0], "\x1b[2mName\x1b[0m   \x1b[2mN\x1b[0m");
    }
}
