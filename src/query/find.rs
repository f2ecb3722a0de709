//! `find basho` and `find bouts`: from their options to SQL.

use std::ops::RangeInclusive;

use super::choices::{self, TypedRecord};
use super::engine::Engine;
use super::filter::Filter;
use super::group::{Grouping, grouped};
use super::inquiry::Inquiry;
use super::nearest::nearest_or;
use super::phrases::{BEGINNINGS, bouts_due, is_kachikoshi};
use super::scope::{Scope, Who, restrict_bouts, restrict_by_value};
use super::text::Presentation;
use crate::analysis::Subject;
use crate::analysis::ranks::{Ranks, is_titled};
use crate::export::Dataset;
use crate::model::{Day, Error, Rank, Which};
use crate::show::lookup::Names;
use crate::show::words::{joined, or_empty};
use crate::store::DataDir;

const DEBUTS: &str = include_str!("debuts.sql").trim_ascii_end();
const BOUT_LIST: &str = include_str!("bout_list.sql").trim_ascii_end();
/// Keeps one row of a bout that fits from both sides: the winner's, or failing that East's.
const IS_BETTER_SIDE: &str = "outcome = 'win' OR NOT EXISTS (
  SELECT 1 FROM found AS other
  WHERE (basho, day, division, bout_no) = (found.basho, found.day, found.division, found.bout_no)
    AND side <> found.side AND (outcome = 'win' OR side = 'E'))";

const ON_DEBUT: &str = "--debut is a man's first basho in his division. For promotions to a rank, use --next, as in \
                        `sumodata find basho --rank S --next O`.";

/// What both searches take.
pub struct Search<'a> {
    pub who: &'a [String],
    pub ranks: Option<Ranks>,
    pub basho: Option<Which>,
    pub start: Option<TypedRecord>,
    /// SQL of the user's own.
    pub condition: Option<&'a str>,
    pub group: Option<Grouping>,
}

pub struct BashoSearch {
    pub record: Option<TypedRecord>,
    pub wins: Option<RangeInclusive<u32>>,
    pub is_champion: bool,
    pub is_debut: bool,
    pub next: Option<Ranks>,
}

pub struct BoutSearch<'a> {
    /// Ranks, a wrestler or a stable.
    pub opponent: Option<&'a str>,
    pub days: Option<RangeInclusive<u32>>,
    pub kimarite: Option<&'a str>,
    /// `None` for any outcome.
    pub is_won: Option<bool>,
}

pub fn find_basho(dir: &DataDir, search: Search, wanted: BashoSearch) -> Result<Inquiry, Error> {
    let mut scope = Scope::new(dir, search.basho, search.ranks.clone())?;
    if !search.who.is_empty() {
        scope.who = Some(only_one(Who::of(subject_of(&Names::read(dir)?, search.who, scope.basho)?))?);
    }
    let mut filter = scope.filter(Dataset::Careers);
    if let Some(start) = search.start {
        filter.clause(stood_at(start));
    }
    if let Some(TypedRecord { wins, losses, absences }) = wanted.record {
        filter.equal("wins", wins);
        filter.equal("losses", losses);
        absences.into_iter().for_each(|absences| filter.equal("absences", absences));
    }
    if let Some(wins) = wanted.wins {
        filter.within("wins", &[wins]);
    }
    if wanted.is_champion {
        filter.equal("yusho", 1);
    }
    if let Some(next) = &wanted.next {
        restrict_by_value(&mut filter, "next_rank_value", next);
    }
    let mut prelude = String::new();
    if wanted.is_debut {
        prelude = format!("\n{BEGINNINGS},\n{DEBUTS},\n");
        filter.clause("(basho, rid) IN debuts");
    }
    let reads_other_rows = add_condition(&mut filter, search.condition)?;

    let found = format!("WITH {prelude}found AS (\n  SELECT * FROM careers\n  WHERE {filter})");
    let counts = format!(
        "count(*) FILTER (WHERE {}) AS kachikoshi,\n  count(*) FILTER (WHERE yusho) AS titles",
        is_kachikoshi()
    );
    let rows = match search.group {
        Some(group) => grouped(group, &format!("sum(wins) AS wins, sum(losses) AS losses,\n  {counts}")),
        None => "SELECT CAST(basho AS TEXT) AS basho, rid, shikona_ja, shikona_en, rank,\n  \
                 wins, losses, absences, draws, yusho, next_rank, hoshitori\n\
                 FROM found\nORDER BY found.basho DESC, rank_order NULLS LAST, rid"
            .into(),
    };
    let summary = format!("SELECT count(*) AS count, {counts}, {} FROM found", undecided());
    let on_debut =
        (wanted.is_debut && search.ranks.as_ref().is_some_and(are_all_titled)).then(|| ON_DEBUT.into());
    let presentation =
        Presentation::Basho { subject: or_empty(scope.who.as_ref(), Who::name), group: search.group };
    Ok(Inquiry {
        summary: Some(format!("{found}\n{summary}")),
        narrowing: Vec::from_iter((!reads_other_rows && !wanted.is_debut).then_some(filter)),
        looks_back: wanted.is_debut,
        doubts: scope.who.iter().flat_map(Who::doubts).chain(on_debut).collect(),
        ..Inquiry::new(format!("{found}\n{rows}"), scope, presentation)
    })
}

fn are_all_titled(ranks: &Ranks) -> bool {
    ranks.tier_names().is_some_and(|names| names.iter().all(|name| is_titled(&Rank::new(name))))
}

/// Whether his record stood so at some time: the first bouts of his strip are those wins and losses.
fn stood_at(TypedRecord { wins, losses, .. }: TypedRecord) -> String {
    let opening = format!("substr(replace(replace(hoshitori, '–', ''), '△', ''), 1, {})", wins + losses);
    let left_without =
        |marks: [char; 2]| format!("replace(replace({opening}, '{}', ''), '{}', '')", marks[0], marks[1]);
    let pattern = |marks: &str, count| format!("'{}'", marks.repeat(count as usize));
    format!(
        "((wins, losses) = ({wins}, {losses})\n      OR {}\n        GLOB {}\n      AND {}\n        GLOB {})",
        left_without(['●', '■']),
        pattern("[○□]", wins),
        left_without(['○', '□']),
        pattern("[●■]", losses),
    )
}

/// Counts the men whose record is unknown, or can still become a winning one.
fn undecided() -> String {
    format!(
        "count(*) FILTER (WHERE wins IS NULL OR NOT {} AND 2 * (losses + absences) + draws < {}
           AND basho IN (SELECT basho FROM dim_basho WHERE status <> 'finished')) AS undecided",
        is_kachikoshi(),
        bouts_due()
    )
}

pub fn find_bouts(dir: &DataDir, search: Search, wanted: BoutSearch) -> Result<Inquiry, Error> {
    let mut scope = Scope::new(dir, search.basho, search.ranks.clone())?;
    let opposing_ranks: Option<Ranks> = wanted.opponent.and_then(|text| text.parse().ok());
    let opponent_name = wanted.opponent.filter(|_| opposing_ranks.is_none());
    let opponent;
    (scope.who, opponent) = both_sides(dir, search.who, opponent_name, scope.basho)?;

    let mut filter = scope.filter(Dataset::RikishiBouts);
    if let Some(ranks) = &opposing_ranks {
        restrict_bouts(&mut filter, "opponent_rank_value", ranks);
    }
    if let Some(opponent) = &opponent {
        opponent.restrict(&mut filter, "opponent_rid", "opponent_heya");
    }
    if let Some(start) = search.start {
        filter.equal("wins_before", start.wins);
        filter.equal("losses_before", start.losses);
    }
    let playoff = Day::PLAYOFF.number() as u32;
    scope.has_playoffs = wanted.days.as_ref().is_some_and(|days| days.contains(&playoff));
    if scope.has_playoffs {
        filter.clause(format!("(in_record OR day = {playoff})"));
    } else {
        filter.equal("in_record", 1);
    }
    if let Some(days) = wanted.days {
        filter.within("day", &[days]);
    }
    if let Some(kimarite) = wanted.kimarite {
        filter.one_of("kimarite", choices::kimarite(dir, kimarite)?);
    }
    match wanted.is_won {
        Some(is_won) => filter.one_of("outcome", [if is_won { "win" } else { "loss" }]),
        None => filter.clause("outcome <> 'no_bout'"),
    }
    let reads_other_rows = add_condition(&mut filter, search.condition)?;

    let found = format!("WITH found AS NOT MATERIALIZED (\n  SELECT * FROM rikishi_bouts\n  WHERE {filter})");
    let score = "count(*) FILTER (WHERE outcome = 'win') AS wins,\n  count(*) FILTER (WHERE outcome = 'loss') AS losses";
    let has_one_side = scope.rid().is_some() || wanted.is_won == Some(true);
    let is_listed = if has_one_side { "true" } else { IS_BETTER_SIDE };
    let rows = match search.group {
        Some(group) => grouped(group, score),
        None => BOUT_LIST.replace("{is_listed}", is_listed),
    };
    let summary =
        format!("SELECT count(*) FILTER (WHERE {is_listed}) AS count, {score}, count(*) AS sides FROM found");
    let against = opponent.as_ref().map(Who::name).or(opposing_ranks.as_ref().map(opponents_at));
    let men = [or_empty(scope.who.as_ref(), Who::name), or_empty(against, |name| format!("against {name}"))];
    let presentation = Presentation::Bouts { subject: joined(men, " "), group: search.group };
    Ok(Inquiry {
        summary: Some(format!("{found}\n{summary}")),
        narrowing: Vec::from_iter((!reads_other_rows).then_some(filter)),
        doubts: scope.who.iter().chain(&opponent).flat_map(Who::doubts).collect(),
        ..Inquiry::new(format!("{found}\n{rows}"), scope, presentation)
    })
}

/// `yokozuna`, or `men in Juryo`.
fn opponents_at(ranks: &Ranks) -> String {
    let place = ranks.to_string();
    place.strip_prefix("at ").map_or_else(|| format!("men {place}"), String::from)
}

/// Who is meant, and his opponent, whom a second name can give as well as `--vs`.
fn both_sides(
    dir: &DataDir,
    words: &[String],
    opponent: Option<&str>,
    basho: Option<Which>,
) -> Result<(Option<Who>, Option<Who>), Error> {
    if words.is_empty() && opponent.is_none() {
        return Ok((None, None));
    }
    let names = Names::read(dir)?;
    let named = (!words.is_empty()).then(|| subject_of(&names, words, basho)).transpose()?.map(Who::of);
    let Some(opponent) = opponent else {
        return Ok(named.map_or((None, None), |(who, opponent)| (Some(who), opponent)));
    };
    let subject = names.subject(&[opponent.into()], basho).map_err(|error| {
        let of_ranks = nearest_or(opponent, Ranks::words(), "give such as M1, M1..M3 or ozeki");
        Error::Failed(format!("{error}; for ranks, {of_ranks}"))
    })?;
    Ok((named.map(only_one).transpose()?, Some(only_one(Who::of(subject))?)))
}

/// Ranks that are given as a name get the option that takes them.
fn subject_of(names: &Names, words: &[String], basho: Option<Which>) -> Result<Subject, Error> {
    names.subject_without_ranks(words, basho).map_err(|error| match words {
        [only] if only.parse::<Ranks>().is_ok() => {
            Error::Failed(format!("{only:?} is a rank; give it with --rank"))
        }
        _ => error,
    })
}

fn only_one((who, second): (Who, Option<Who>)) -> Result<Who, Error> {
    match second {
        None => Ok(who),
        Some(second) => {
            Err(Error::Failed(format!("{} and {} are two men; name one of them", who.name(), second.name())))
        }
    }
}

/// Adds the user's own condition, and returns whether it reads any row but the one that it judges.
fn add_condition(filter: &mut Filter, condition: Option<&str>) -> Result<bool, Error> {
    let Some(condition) = condition else { return Ok(false) };
    let (engine, rows) = (Engine::new()?, format!("SELECT 1 FROM {} WHERE", filter.dataset.name()));
    // A comment runs to the end of its line.
    let clause = if condition.contains("--") { format!("({condition}\n)") } else { format!("({condition})") };
    // What is valid both bare and in brackets is one condition, and cannot undo the others.
    engine.reads(&format!("{rows} {condition}"))?;
    let reads = engine.reads(&format!("{rows} {clause}"))?;
    filter.clause(clause);
    Ok(reads.opened > 1)
}
