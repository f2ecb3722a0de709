//! One self-contained HTML page about a basho or a range, from the tables alone.
//!
//! The modules here work out what to show; all markup is in `templates/`, where askama escapes every value.

mod banzuke;
mod basho;
mod chances;
mod days;
mod digest;
mod extent;
mod health;
mod honours;
mod kimarite;
mod labels;
mod predicted;
mod race;
mod range;
mod ratings;
mod roster;
mod today;
mod trend;
mod words;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use askama::Template;
use serde::Serialize;
use tracing::{info, warn};

use crate::analysis::{Analysed, Focus, Matchups, Recency, Tournament, analyse, newest_basho};
use crate::forecast::{Forecaster, Precedents};
use crate::model::{Basho, Error, Which};
use crate::store::{DataDir, StoreError, approve_output, replace_file};
use crate::sync::Context;
use basho::BashoPage;
use digest::Digest;
use health::Health;
use predicted::Predicted;
use range::RangePage;
use ratings::TopRatings;

const DOCTYPE: &[u8] = b"<!doctype html";

#[derive(Serialize)]
pub struct Written {
    out: String,
    bytes: usize,
    page: &'static str,
    basho: Vec<Basho>,
    bouts: usize,
    errors: usize,
    warnings: usize,
}

#[derive(Template)]
#[template(path = "empty.html", config = "src/report/askama.toml")]
struct EmptyPage<'a> {
    which: Option<Which>,
    health: &'a Health,
}

struct Report {
    kind: &'static str,
    html: askama::Result<String>,
    health: Health,
}

pub fn write(context: &Context, which: Option<Which>, path: &Path) -> Result<Written, Error> {
    let (dir, out) = (&context.dir, path.display());
    let target = approve_output(dir, path, "report.html")?;
    if is_other_than_html(&target).map_err(StoreError::io("read", path))? {
        return Err(Error::Failed(format!(
            "{out} is not an HTML file, so it is left as it is; choose a path such as --out report.html"
        )));
    }
    let report = match which {
        Some(range @ Which::Range(..)) => of_range(context, range)?,
        which => of_basho(context, which)?,
    };
    let Report { kind, html, health } = report.map_or_else(|| of_nothing(context, which), Ok)?;
    let html = html.map_err(|error| Error::Failed(format!("cannot render {out}: {error}")))?;
    replace_file(&target, |staging| fs::write(staging, &html).map_err(StoreError::io("write", path)))?;

    let subject = match health.basho.as_slice() {
        [] => "no data".into(),
        [only] => only.to_string(),
        all @ [first, .., last] => format!("{} basho from {first} to {last}", all.len()),
    };
    if health.bouts == 0 && !health.basho.is_empty() {
        warn!("no bout is stored for {subject}, so the report shows only what the banzuke says");
    }
    info!("wrote {out}: {subject}");
    let Health { basho, bouts, errors, warnings, .. } = health;
    Ok(Written { out: out.to_string(), bytes: html.len(), page: kind, basho, bouts, errors, warnings })
}

/// Whether a file is there that is neither named as HTML, nor starts as HTML does, nor is empty.
fn is_other_than_html(path: &Path) -> io::Result<bool> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" || !path.try_exists()? {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(DOCTYPE.len() as u64).read_to_end(&mut start)?;
    Ok(!start.is_empty() && !start.eq_ignore_ascii_case(DOCTYPE))
}

fn of_basho(context: &Context, which: Option<Which>) -> Result<Option<Report>, Error> {
    let Some(basho) = choose(&context.dir, which)? else { return Ok(None) };
    let (health, audits) = Health::read(context, |other| other == basho)?;
    let (Some(audit), mut html) = (audits.first(), None) else { return Ok(None) };
    let render = |analysed: Analysed| {
        if analysed.data.entries.is_empty() {
            warn!(
                "{basho} is not in fact_banzuke, so the report has no prizes; {}",
                Which::One(basho).fetch_advice()
            );
        }
        let forecaster = Forecaster::new(&analysed);
        let has_next_banzuke = analysed.next.is_some_and(|next| !next.entries.is_empty());
        let predicted = if has_next_banzuke {
            None
        } else {
            Predicted::of(&forecaster, &Precedents::read(&context.dir, basho)?)
        };
        let (ratings, tournament) = (TopRatings::of(&analysed), Tournament::new(analysed));
        let wrestlers = roster::of(&tournament);
        html = Some(
            BashoPage::new(&tournament, &forecaster, predicted, ratings, &wrestlers, audit, &health).render(),
        );
        Ok::<_, Error>(())
    };
    let focus = Focus { basho: Some(Which::One(basho)), matchups: Matchups::All };
    analyse(&context.dir, focus, render)?;
    Ok(html.map(|html| Report { kind: "basho", html, health }))
}

/// The basho that was named, or the newest one. By default, one with bouts comes before any without.
fn choose(dir: &DataDir, which: Option<Which>) -> Result<Option<Basho>, StoreError> {
    match which {
        Some(Which::One(basho)) => Ok(Some(basho)),
        Some(_) => newest_basho(dir),
        None => {
            for basho in dir.stored_basho()?.into_iter().rev() {
                let stored = dir.basho(basho)?;
                if !stored.bouts.is_empty() && !Recency::of(&stored).is_stray() {
                    return Ok(Some(basho));
                }
            }
            newest_basho(dir)
        }
    }
}

fn of_range(context: &Context, range: Which) -> Result<Option<Report>, Error> {
    let focus = Focus { basho: Some(range), matchups: Matchups::None };
    let (health, audits) = Health::read(context, |basho| range.may_include(basho))?;
    let mut digests = Vec::new();
    analyse(&context.dir, focus, |analysed| {
        let audit = audits.iter().find(|audit| audit.basho == analysed.data.basho);
        digests.extend(audit.map(|audit| Digest::of(&analysed, audit)));
        Ok::<_, Error>(())
    })?;
    let html = RangePage::new(&digests, &health).map(|page| page.render());
    Ok(html.map(|html| Report { kind: "range", html, health }))
}

fn of_nothing(context: &Context, which: Option<Which>) -> Result<Report, Error> {
    warn!("{}", context.dir.nothing_stored(which));
    let (health, _) = Health::read(context, |_| false)?;
    Ok(Report { kind: "empty", html: EmptyPage { which, health: &health }.render(), health })
}
