//! `records`: puts a record's file of SQL in order of merit, with places and names.

use super::filter::Filter;
use super::inquiry::Inquiry;
use super::phrases::{BEGINNINGS, bouts_due, is_kachikoshi, names_of};
use super::record_kinds::{Basis, KINDS, RecordKind};
use super::scope::{Scope, restrict_bouts, restrict_careers};
use super::text::Presentation;
use crate::analysis::newest_basho;
use crate::analysis::ranks::Ranks;
use crate::export::Dataset;
use crate::model::{Basho, Error, Which};
use crate::store::{DataDir, tables};

pub struct RecordsRequest {
    /// `None` for the holders of them all.
    pub kind: Option<&'static RecordKind>,
    pub ranks: Ranks,
    pub basho: Option<Which>,
    pub is_active_only: bool,
}

pub fn records(dir: &DataDir, request: RecordsRequest) -> Result<Inquiry, Error> {
    let RecordsRequest { kind, ranks, basho, is_active_only } = request;
    let scope = Scope::new(dir, basho, Some(ranks.clone()))?;
    let (mut careers, mut meetings) = (scope.filter(Dataset::Careers), scope.filter(Dataset::RikishiBouts));
    restrict_bouts(&mut meetings, "opponent_rank_value", &ranks);
    meetings.equal("in_record", 1);
    meetings.one_of("outcome", ["win"]);
    if is_active_only {
        let active =
            format!("IN (SELECT rid FROM dim_rikishi WHERE as_of_basho >= {})", newest_banzuke(dir)?);
        careers.clause(format!("rid {active}"));
        meetings.clause(format!("rid {active} AND opponent_rid {active}"));
    }

    let placed = |kind: &RecordKind| {
        placed_rows(kind, if kind.basis == Basis::Meetings { &meetings } else { &careers }, &ranks)
    };
    let subject = format!("{ranks}{}", if is_active_only { ", of active men" } else { "" });
    let (sql, presentation) = match kind {
        Some(kind) => (one_record(kind, &placed(kind)), Presentation::Record { subject, kind }),
        None => (holders(KINDS.iter().map(|kind| (kind, placed(kind)))), Presentation::Holders { subject }),
    };
    let looks_back = kind.is_none_or(|kind| kind.basis == Basis::WholeCareers);
    let narrowing = if looks_back { vec![meetings] } else { vec![meetings, careers] };
    Ok(Inquiry { narrowing, looks_back, ..Inquiry::new(sql, scope, presentation) })
}

fn newest_banzuke(dir: &DataDir) -> Result<Basho, Error> {
    let newest = newest_basho(dir)?.ok_or_else(|| dir.nothing_stored(None))?;
    Ok(dir.basho_in(&tables::BANZUKE)?.range(..=newest).next_back().copied().unwrap_or(newest))
}

/// The file's rows, each with its place.
fn placed_rows(kind: &RecordKind, chosen: &Filter, ranks: &Ranks) -> String {
    let at = |ranks: &Ranks| {
        let mut filter = Filter::new(Dataset::Careers);
        restrict_careers(&mut filter, ranks);
        filter.to_string()
    };
    let rows = kind
        .sql
        .replace("{beginnings}", BEGINNINGS)
        .replace("{bouts_due}", &bouts_due())
        .replace("{is_kachikoshi}", &is_kachikoshi())
        .replace("{is_ranked}", &at(&Ranks::all()))
        .replace("{at_ranks}", &at(ranks))
        .replace("{chosen}", &chosen.to_string());
    let order = if kind.is_least_best { "" } else { " DESC" };
    let rows = rows.trim_end().replace('\n', "\n    ");
    format!("SELECT rank() OVER (ORDER BY value{order}) AS place, * FROM (\n    {rows})")
}

fn one_record(kind: &RecordKind, placed: &str) -> String {
    let mut columns = common_columns(kind.basis == Basis::Meetings);
    columns.extend(kind.details.iter().map(ToString::to_string));
    let columns = columns.join(",\n  ");
    format!("WITH placed AS (\n  {placed})\nSELECT {columns}\nFROM placed\nORDER BY place, first_basho, rid")
}

fn holders<'a>(records: impl Iterator<Item = (&'a RecordKind, String)>) -> String {
    let first_place = |(position, (kind, placed)): (usize, (&RecordKind, String))| {
        let opponent = if kind.basis == Basis::Meetings { "opponent_rid" } else { "NULL AS opponent_rid" };
        format!(
            "SELECT {position} AS position, '{}' AS record, place, rid, value, first_basho, last_basho, {opponent}\n  \
             FROM ({placed})\n  WHERE place = 1",
            kind.name
        )
    };
    let placed = records.enumerate().map(first_place).collect::<Vec<_>>().join("\n  UNION ALL\n  ");
    let columns = common_columns(true).join(",\n  ");
    format!(
        "WITH placed AS (\n  {placed})\nSELECT record, {columns}\nFROM placed\nORDER BY position, first_basho, rid"
    )
}

fn common_columns(has_opponent: bool) -> Vec<String> {
    let mut columns = vec![
        "place, rid".into(),
        names_of("placed.rid", ""),
        "value, CAST(first_basho AS TEXT) AS first_basho, CAST(last_basho AS TEXT) AS last_basho".into(),
    ];
    if has_opponent {
        columns.extend(["opponent_rid".into(), names_of("opponent_rid", "opponent_")]);
    }
    columns
}
