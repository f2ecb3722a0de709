//! The page cache: bytes as served, each file with the time of its fetch.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{MAX_PAGE_BYTES, MAX_PAGE_MIB};
use crate::model::{Basho, Event, Page, Rid, Timestamp};
use crate::sys::file::Staged;

const PROFILES: &str = "rikishi";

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

    /// The page's bytes and its file's modification time, or `None` if it is not cached.
    pub fn read(&self, page: Page) -> io::Result<Option<(Vec<u8>, Timestamp)>> {
        let Some(file) = self.open(page)? else { return Ok(None) };
        let metadata = file.metadata()?;
        if metadata.len() > MAX_PAGE_BYTES {
            return Err(io::Error::other(format!("the page is over the limit of {MAX_PAGE_MIB} MiB")));
        }
        let mut body = Vec::with_capacity(metadata.len() as usize);
        file.take(MAX_PAGE_BYTES).read_to_end(&mut body)?;
        Ok(Some((body, metadata.modified()?.into())))
    }

    /// The spec's `raw/{event_id}/playoff.html` can also mean the playoff's own event, so look there too.
    fn open(&self, page: Page) -> io::Result<Option<File>> {
        let second_place = match page {
            Page::Results(basho, day) if day.is_playoff() => {
                Some(self.root.join(Event::of(basho, day).to_string()).join("playoff.html"))
            }
            _ => None,
        };
        let mut opened = [self.path(page)].into_iter().chain(second_place).map(File::open);
        opened
            .find(|file| !file.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound))
            .transpose()
    }

    pub fn write(&self, page: Page, body: &[u8], fetched_at: Timestamp) -> io::Result<()> {
        self.write_file(&self.path(page), body, Some(fetched_at))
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
    pub fn wrestlers(&self) -> io::Result<Vec<Rid>> {
        let rid = |name: String| name.strip_prefix('r')?.strip_suffix(".html")?.parse().ok();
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

/// A folder that does not exist is empty.
fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect(),
    }
}
