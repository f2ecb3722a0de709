//! Fills the engine with what a question reads, and hands out the rows of its answer.

use std::io::{self, Write};

use chrono::NaiveDate;
use rusqlite::types::ValueRef;
use serde::Serializer;

use super::engine::{Datum, Engine};
use super::gaps::Gaps;
use super::inquiry::Inquiry;
use super::reads::Reads;
use super::text::{FirstRows, NamedRow};
use crate::analysis::Span;
use crate::export::{Dataset, Extract, Selection};
use crate::model::{Basho, Error, Text};
use crate::show::TextPage;
use crate::show::lookup::stored_basho;
use crate::show::text::style::Style;
use crate::store::DataDir;

pub struct QueryAnswer {
    engine: Engine,
    inquiry: Inquiry,
    pub summary: Option<NamedRow>,
    /// Any doubt over what is meant, and then a sentence for each thing that the tables lack.
    pub notes: Vec<String>,
    /// The stored basho that it rests on, if it reads any.
    history: Option<Span>,
    unfinished: Option<Basho>,
}

/// Why the rows of an answer stop short.
#[derive(Debug, thiserror::Error)]
pub enum RowsError {
    #[error(transparent)]
    Statement(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl QueryAnswer {
    pub fn new(dir: &DataDir, inquiry: Inquiry, today: NaiveDate) -> Result<Self, Error> {
        let mut engine = Engine::new()?;
        let statements: Vec<&str> =
            std::iter::once(&inquiry.sql).chain(&inquiry.summary).map(String::as_str).collect();
        let mut reads = engine.reads(&inquiry.sql)?;
        // Rows have columns that are only shown, so a summary tells better what decides the answer.
        let summary_reads = inquiry.summary.as_deref().map(|sql| engine.reads(sql)).transpose()?;
        let deciding =
            summary_reads.as_ref().filter(|_| inquiry.presentation.group().is_none()).unwrap_or(&reads);
        let mut gaps = Gaps::new(&inquiry.scope, inquiry.looks_back, deciding);
        summary_reads.iter().for_each(|more| reads.add(more));

        let extracts = extracts(&inquiry, &reads);
        let reads_basho = extracts.iter().any(|extract| extract.dataset.position("basho").is_some());
        let history = reads_basho.then(|| stored_basho(dir, inquiry.scope.basho)).transpose()?;
        engine.fill(&statements, selection(dir, &inquiry), &extracts, &mut |basho, careers| {
            gaps.observe(basho, careers)
        })?;

        let (unfinished, mut notes) = (gaps.unfinished, inquiry.doubts.clone());
        if reads_basho {
            notes.extend(gaps.notes(dir, today)?);
        }
        let summary = inquiry.summary.as_deref().map(|sql| first_rows(&engine, sql, 1, None)).transpose()?;
        let summary = summary.and_then(|mut summary| summary.rows.pop());
        Ok(Self { engine, inquiry, summary, notes, history, unfinished })
    }

    /// The answer in a sentence, the `top` rows, and what it rests on.
    pub fn write_text(&self, page: &mut TextPage, top: usize) -> Result<(), Error> {
        let Inquiry { sql, presentation, doubts, .. } = &self.inquiry;
        let top = if presentation.shows_every_row() { usize::MAX } else { top };
        let shown = match self.summary.as_ref().filter(|_| presentation.group().is_none()) {
            // The summary has counted a list already, and SQLite sorts far faster if it is to keep only a few rows.
            Some(summary) => {
                let first = first_rows(
                    &self.engine,
                    &format!("{sql} LIMIT {}", top.min(u32::MAX as usize)),
                    top,
                    None,
                )?;
                FirstRows { count: summary.count("count"), ..first }
            }
            None => first_rows(&self.engine, sql, top, presentation.tie_column())?,
        };
        page.heading(&presentation.sentence(self.summary.as_ref().unwrap_or(&NamedRow::default()), &shown));
        doubts.iter().for_each(|doubt| page.paragraph(Style::Notable, doubt));
        presentation.write_rows(page, &shown);
        if let Some(history) = self.history {
            presentation.write_basis(page, history, self.unfinished, &self.notes[doubts.len()..]);
        }
        Ok(())
    }

    /// Every row. A text is made safe for a spreadsheet, as in the stored tables.
    pub fn write_csv(&self, out: impl Write) -> Result<(), RowsError> {
        let output_error = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        };
        let (mut csv, sql) = (csv::Writer::from_writer(out), &self.inquiry.sql);
        let header = self.engine.columns(sql)?.into_iter().map(|name| Text::new(&name).to_string());
        csv.write_record(header).map_err(output_error)?;
        self.engine.each_row(sql, |row| {
            let cell = |datum: &Datum| match datum.0 {
                ValueRef::Text(bytes) => Text::new(&String::from_utf8_lossy(bytes)).to_string(),
                _ => datum.to_string(),
            };
            Ok::<_, RowsError>(csv.write_record(row.iter().map(cell)).map_err(output_error)?)
        })?;
        Ok(csv.flush()?)
    }

    /// Every row as an object, with commas between them.
    pub fn write_json_rows(&self, mut out: impl Write) -> Result<(), RowsError> {
        let (names, mut separator) = (self.engine.columns(&self.inquiry.sql)?, "");
        self.engine.each_row(&self.inquiry.sql, |row| {
            out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
            let mut json = serde_json::Serializer::new(&mut out);
            Ok(json.collect_map(names.iter().zip(row)).map_err(io::Error::from)?)
        })
    }
}

fn extracts(inquiry: &Inquiry, reads: &Reads) -> Vec<Extract> {
    let extract = |dataset: Dataset| {
        let mut columns = Vec::from_iter(reads.columns_of(dataset)?.iter().copied());
        if columns.is_empty() {
            // A row that is only counted still needs a value.
            columns.push(dataset.position("basho").unwrap_or(0));
        }
        let filters = inquiry.narrowing.iter().filter(|filter| filter.dataset == dataset);
        Some(Extract { dataset, columns, tests: filters.flat_map(|filter| filter.tests()).collect() })
    };
    Dataset::all().filter_map(extract).collect()
}

/// The basho and the man that the walk through history can keep to.
fn selection<'a>(dir: &'a DataDir, inquiry: &Inquiry) -> Selection<'a> {
    if inquiry.narrowing.is_empty() || inquiry.looks_back {
        Selection { dir, which: None, man: None }
    } else {
        Selection { dir, which: inquiry.scope.basho, man: inquiry.scope.rid() }
    }
}

/// Keeps the `top` rows, and counts the rest. Rows tie if they are equal in the `tie` column.
fn first_rows(engine: &Engine, sql: &str, top: usize, tie: Option<&str>) -> Result<FirstRows, Error> {
    let columns = engine.columns(sql)?;
    let tie = tie.and_then(|tie| Some((tie, columns.iter().position(|name| name == tie)?)));
    let mut shown = FirstRows { columns, rows: Vec::new(), count: 0, tied: 0 };
    engine.each_row(sql, |row| {
        shown.count += 1;
        if shown.rows.len() < top {
            let values = row.iter().map(|datum| serde_json::to_value(datum).unwrap_or_default());
            shown.rows.push(NamedRow(shown.columns.iter().cloned().zip(values).collect()));
        } else if let Some(((name, at), last)) = tie.zip(shown.rows.last()) {
            shown.tied += usize::from(row[at].to_string() == last.text(name));
        }
        Ok::<_, Error>(())
    })?;
    Ok(shown)
}
