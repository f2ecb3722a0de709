//! Spends the refresh budget, page by page down the plan.

use std::collections::BTreeMap;

use tracing::{info, warn};

use super::guard;
use crate::audit::Audit;
use crate::commands::Error;
use crate::commands::shared::{Copies, Session, Source, warn_of_oddities};
use crate::model::{Banzuke, Fetched, Origin, Page, Profile, Results};
use crate::refresh::{Survey, Task, Wrestler};
use crate::store::{Changeset, Mode, tables};
use crate::terminal;

const FAILURES_THAT_STOP: u32 = 3;
/// A large budget is saved in parts, so that a kill loses little.
const PAGES_IN_A_BATCH: usize = 100;

enum Refreshed {
    Banzuke(Box<Fetched<Banzuke>>),
    Results(Fetched<Results>),
    Profile(Box<Fetched<Profile>>),
}

/// Retries count against the budget too. `done` receives each task that was tried.
pub fn spend(
    session: &mut Session,
    survey: &Survey,
    tasks: Vec<Task>,
    budget: u32,
    done: &mut Vec<Task>,
) -> Result<(), Error> {
    let clock = &session.context.clock;
    session.source.ration(budget);
    session.source.progress = terminal::progress(tasks.len().min(budget as usize), "pages");
    let limit = session.source.traffic().requests.saturating_add(budget);
    let (mut batch, mut failures_in_a_row, mut outcome) = (Vec::new(), 0, Ok(()));

    for task in tasks {
        let requests_before = session.source.traffic().requests;
        if requests_before >= limit || failures_in_a_row >= FAILURES_THAT_STOP {
            break;
        }
        let page = task.page;
        info!("{page}: {}", task.reason);
        done.push(task);
        let fetched = fetch(&mut session.source, survey, page);
        session.source.progress.inc(1);
        let history = &mut session.history;
        history.note_spending(session.source.traffic().requests - requests_before, clock.now());
        match fetched {
            Ok(refreshed) => {
                if refreshed.is_none() {
                    warn!("{}: the site has no such page; it is not asked for again soon", page.url());
                    history.note_failure(page, true, clock.now());
                }
                batch.extend(refreshed);
                (failures_in_a_row, history.failed_refreshes, outcome) = (0, 0, Ok(()));
            }
            Err(error) if error.concerns_one_page() => {
                warn!("{error}");
                history.note_failure(page, false, clock.now());
                failures_in_a_row += 1;
                // Counted across runs too, since a small budget never reaches three in one.
                history.failed_refreshes = history.failed_refreshes.saturating_add(1);
                if let failures @ FAILURES_THAT_STOP.. = history.failed_refreshes {
                    outcome = Err(Error::Failed(format!(
                        "{failures} refreshes in a row have failed; the last: {error}"
                    )));
                }
            }
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
        session.save_history()?;
        if batch.len() >= PAGES_IN_A_BATCH {
            land(session, survey, &std::mem::take(&mut batch))?;
        }
    }
    session.source.progress = indicatif::ProgressBar::hidden();
    land(session, survey, &batch).and(outcome)
}

/// Stores the profiles that are cached but have no row, as after a kill. Returns whether there were any.
pub fn load_cached_profiles(session: &mut Session, survey: &Survey) -> Result<bool, Error> {
    let unstored = survey.wrestlers.iter().filter(|(_, wrestler)| wrestler.profile.is_none());
    let cached = unstored.filter_map(|(&rid, _)| session.source.cached_profile(rid));
    let batch: Vec<_> = cached.map(|profile| Refreshed::Profile(profile.into())).collect();
    land(session, survey, &batch).map(|()| !batch.is_empty())
}

/// `None` if the site has no such page.
fn fetch(source: &mut Source, survey: &Survey, page: Page) -> Result<Option<Refreshed>, Error> {
    let held = page.basho().and_then(|basho| survey.basho.get(&basho));
    Ok(match page {
        Page::Banzuke(basho) => {
            let vet = |banzuke: &_| held.map_or(Ok(()), |held| guard::keeps_wrestlers(held, banzuke));
            let banzuke = source.banzuke(basho, &mut Copies::default(), vet)?;
            banzuke.map(|banzuke| Refreshed::Banzuke(banzuke.into()))
        }
        Page::Results(basho, day) => {
            let vet =
                |results: Option<&_>| held.map_or(Ok(()), |held| guard::keeps_bouts(held, day, results));
            source.fresh_results(basho, day, vet)?.map(Refreshed::Results)
        }
        Page::Rikishi(rid) => {
            let vet = |profile: Option<&_>| guard::keeps_profile(survey.wrestlers.get(&rid), profile);
            source.fresh_profile(rid, vet)?.map(|profile| Refreshed::Profile(profile.into()))
        }
    })
}

fn land(session: &mut Session, survey: &Survey, batch: &[Refreshed]) -> Result<(), Error> {
    if batch.is_empty() {
        return Ok(());
    }
    let dir = &session.context.dir;
    let plan = dir.plan(&changes(batch))?;
    session.commit(&plan)?;

    // What still differs after a fetch is noted, so that it is not a reason again.
    let has_day_of = |basho| {
        batch.iter().any(|page| matches!(page, Refreshed::Results(day) if day.content.basho == basho))
    };
    let mut disputes = BTreeMap::new();
    if survey.basho.keys().any(|&basho| has_day_of(basho)) {
        disputes.extend(dir.by_basho(has_day_of, |stored| (stored.basho, Audit::of(&stored).disputes))?);
    }
    let changed = plan.changed_pages();
    for (origin, oddities) in batch.iter().map(Refreshed::parts) {
        let evidence = match origin.page {
            Page::Banzuke(_) => None,
            Page::Results(basho, day) => {
                disputes.get(&basho).and_then(|disputes| disputes.get(&day)).cloned()
            }
            Page::Rikishi(rid) => {
                survey.wrestlers.get(&rid).filter(|_| !origin.cached).map(Wrestler::evidence)
            }
        };
        warn_of_oddities(origin.page, oddities);
        session.history.note_check(origin, changed.contains(&origin.page), evidence);
    }
    Ok(session.save_history()?)
}

fn changes(batch: &[Refreshed]) -> Changeset {
    let mut changes = Changeset::default();
    changes.ensure(&tables::PROFILES);
    // Banzuke first, so that a day's own page has the last word on its date.
    let banzuke = batch
        .iter()
        .filter_map(|page| if let Refreshed::Banzuke(banzuke) = page { Some(&**banzuke) } else { None });
    changes.add_wrestlers(banzuke.clone());
    for page in banzuke {
        changes.add_banzuke(page, Mode::Replace);
        let info = &page.content.info;
        for &day in &page.content.days {
            changes.add_listed_day(info.basho, day, info.end.filter(|_| day.is_playoff()), Mode::IfAbsent);
        }
    }
    for page in batch {
        match page {
            Refreshed::Banzuke(_) => {}
            Refreshed::Results(results) => changes.add_results(results, Mode::Replace),
            Refreshed::Profile(profile) => changes.add_profile(profile),
        }
    }
    changes
}

impl Refreshed {
    fn parts(&self) -> (Origin, &[String]) {
        match self {
            Self::Banzuke(page) => (page.origin, &page.content.oddities),
            Self::Results(page) => (page.origin, &page.content.oddities),
            Self::Profile(page) => (page.origin, &page.content.oddities),
        }
    }
}
