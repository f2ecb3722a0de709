//! The page cache: bytes as served, each file with the time of its fetch.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{MAX_PAGE_BYTES, MAX_PAGE_MIB};
use crate::model::{Basho, Event, Page, Rid, Timestamp};
use crate::sys::file::Staged;

const PROFILES: &str = "rikishi";
/// In place of `html`, for a page's thin copy.
const THIN: &str = "thin.html";
/// An empty file beside a banzuke that was downloaded without its days, so that a rebuild knows.
const RANKS_ONLY: &str = "ranks-only";

#[derive(Debug, Clone)]
pub struct PageCache {
    root: PathBuf,
}

impl PageCache {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, page: Page) -> PathBuf {
        let (folder, file) = match page {
            Page::Banzuke(basho) => (Event::regular(basho).to_string(), "banzuke.html".into()),
            Page::Results(basho, day) if day.is_playoff() => {
                (Event::regular(basho).to_string(), "playoff.html".into())
            }
            Page::Results(basho, day) => {
                (Event::regular(basho).to_string(), format!("results_d{day:02}.html"))
            }
            Page::Rikishi(rid) => (PROFILES.into(), format!("r{rid}.html")),
        };
        self.root.join(folder).join(file)
    }

    pub fn thin_path(&self, page: Page) -> PathBuf {
        self.path(page).with_extension(THIN)
    }

    /// The page's bytes and its file's modification time, or `None` if it is not cached.
    pub fn read(&self, page: Page) -> io::Result<Option<(Vec<u8>, Timestamp)>> {
        // The spec's `raw/{event_id}/playoff.html` can also mean the playoff's own event, so look there too.
        let second_place = match page {
            Page::Results(basho, day) if day.is_playoff() => {
                Some(self.root.join(Event::of(basho, day).to_string()).join("playoff.html"))
            }
            _ => None,
        };
        [self.path(page)]
            .into_iter()
            .chain(second_place)
            .find_map(|path| read_file(&path).transpose())
            .transpose()
    }

    pub fn read_thin(&self, page: Page) -> io::Result<Option<(Vec<u8>, Timestamp)>> {
        read_file(&self.thin_path(page))
    }

    /// A thin copy goes beside the fuller one. Any other takes the place of both.
    pub fn write(&self, page: Page, body: &[u8], fetched_at: Timestamp, is_thin: bool) -> io::Result<()> {
        if is_thin {
            return self.write_file(&self.thin_path(page), body, Some(fetched_at));
        }
        // First, so that no kill leaves a thin copy over a newer one.
        remove_if_present(&self.thin_path(page))?;
        self.write_file(&self.path(page), body, Some(fetched_at))
    }

    pub fn is_ranks_only(&self, basho: Basho) -> bool {
        self.ranks_only_path(basho).exists()
    }

    pub fn mark_ranks_only(&self, basho: Basho, is_ranks_only: bool) -> io::Result<()> {
        let path = self.ranks_only_path(basho);
        if is_ranks_only && !path.exists() {
            self.write_file(&path, b"", None)
        } else if is_ranks_only {
            Ok(())
        } else {
            remove_if_present(&path)
        }
    }

    fn ranks_only_path(&self, basho: Basho) -> PathBuf {
        self.path(Page::Banzuke(basho)).with_file_name(RANKS_ONLY)
    }

    /// Replaces a file under the root whole.
    pub(super) fn write_file(&self, path: &Path, body: &[u8], modified: Option<Timestamp>) -> io::Result<()> {
        let mut staged = Staged::create(self.staging_path(), path.into())?;
        staged.write_all(body)?;
        if let Some(time) = modified {
            staged.set_modified(time.into())?;
        }
        staged.put_in_place()
    }

    /// Removes what a killed run left behind.
    pub fn sweep(&self) {
        let _ = fs::remove_file(self.staging_path());
    }

    /// One name is enough: there is one writer, and it fetches one page at a time.
    fn staging_path(&self) -> PathBuf {
        self.root.join(".page.staging")
    }

    /// The basho that have a folder.
    pub fn basho(&self) -> io::Result<Vec<Basho>> {
        let events = names_in(&self.root)?.into_iter().filter_map(|name| name.parse::<Event>().ok());
        Ok(events.filter(|event| !event.is_playoff).map(|event| event.basho).collect())
    }

    /// The wrestlers whose profile has a file.
    pub fn wrestlers(&self) -> io::Result<BTreeSet<Rid>> {
        let rid = |name: String| {
            let (rid, ending) = name.strip_prefix('r')?.split_once('.')?;
            rid.parse().ok().filter(|_| ["html", THIN].contains(&ending))
        };
        Ok(names_in(&self.root.join(PROFILES))?.into_iter().filter_map(rid).collect())
    }

    /// Moves the pages of a basho that the site has withdrawn to where no run reads them.
    pub fn set_aside(&self, basho: Basho) -> io::Result<()> {
        let name = Event::regular(basho).to_string();
        let (folder, aside) = (self.root.join(&name), self.root.join("withdrawn").join(&name));
        for file in names_in(&folder)? {
            fs::create_dir_all(&aside)?;
            fs::rename(folder.join(&file), aside.join(&file))?;
        }
        if folder.exists() { fs::remove_dir(folder) } else { Ok(()) }
    }
}

fn read_file(path: &Path) -> io::Result<Option<(Vec<u8>, Timestamp)>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    let metadata = file.metadata()?;
    if metadata.len() > MAX_PAGE_BYTES {
        return Err(io::Error::other(format!("the page is over the limit of {MAX_PAGE_MIB} MiB")));
    }
    let mut body = Vec::with_capacity(metadata.len() as usize);
    file.take(MAX_PAGE_BYTES).read_to_end(&mut body)?;
    Ok(Some((body, metadata.modified()?.into())))
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_file(path) } else { Ok(()) }
}

/// A folder that does not exist is empty.
fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect(),
    }
}
