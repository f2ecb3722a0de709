//! One table's file, held open, with any sections that a run has replaced.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use rayon::prelude::*;

use super::reader::{ReadError, Reader};
use super::section::{self, Lines, Section, Sections};
use crate::store::{Row, StoreError, Table};
use crate::sys::file::Staged;

pub(in crate::store) struct TableFile {
    pub table: &'static Table,
    pub path: PathBuf,
    /// `None` if the table does not exist.
    file: Option<Mutex<File>>,
    version: Option<Version>,
    /// Found when the table is first read.
    layout: OnceLock<Layout>,
    /// Whether the run has merged rows into it, even if they changed nothing.
    pub is_merged_into: bool,
    /// Whether the run has read every row, and found them in order.
    pub is_checked: bool,
}

#[derive(Default)]
struct Layout {
    sections: Sections,
    /// Whether writing the sections would give the file as it is.
    is_as_saved: bool,
}

/// Tells that a file was written to or replaced, as far as its length and its time show.
type Version = (u64, Option<SystemTime>);

fn version(metadata: io::Result<Metadata>) -> Option<Version> {
    metadata.ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl TableFile {
    pub fn new(table: &'static Table, path: PathBuf, file: Option<File>) -> Self {
        let version = file.as_ref().and_then(|file| version(file.metadata()));
        let (file, layout) = (file.map(Mutex::new), OnceLock::new());
        Self { table, path, file, version, layout, is_merged_into: false, is_checked: false }
    }

    pub fn sections(&self) -> Result<&Sections, StoreError> {
        self.layout().map(|layout| &layout.sections)
    }

    /// Visits a section's rows in the file's order. `visit` can refuse a row, by saying what is wrong with it.
    pub fn read(
        &self,
        section: &Section,
        mut visit: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<(), StoreError> {
        let Err(error) = Reader::of_lines(self.table, &*self.lines(section)?).visit_all(&mut visit) else {
            return Ok(());
        };
        Err(match &section.lines {
            Lines::InFile(bytes) => self.explain(error, bytes.start),
            // Lines in memory have lost their places, so the row is looked for in the file.
            Lines::InMemory(_) => self.explain(self.read_as_saved(visit).err().unwrap_or(error), 0),
        })
    }

    fn read_as_saved(&self, visit: impl FnMut(&Row) -> Result<(), String>) -> Result<(), ReadError> {
        let Some(file) = self.seek(0).map_err(ReadError::Io)? else { return Ok(()) };
        Reader::of_file(self.table, &*file)?.visit_all(visit)
    }

    /// A section's rows in key order.
    pub fn rows(&self, section: &Section) -> Result<Vec<Row>, StoreError> {
        let mut rows = Vec::new();
        self.read(section, |row| {
            rows.push(row.cells().collect());
            Ok(())
        })?;
        self.table.sort(&mut rows);
        Ok(rows)
    }

    /// Puts `new` in place of the section of this name, unless that has the same lines.
    pub fn swap(&mut self, name: &str, new: Section) -> Result<(), StoreError> {
        let old = self.sections()?.get(name).map(|old| self.lines(old)).transpose()?;
        if old.unwrap_or_default() != self.lines(&new)?
            && let Some(layout) = self.layout.get_mut()
        {
            layout.is_as_saved = false;
            layout.sections.insert(name.into(), new);
            layout.sections.retain(|_, section| section.rows > 0);
        }
        Ok(())
    }

    pub fn needs_writing(&self) -> Result<bool, StoreError> {
        Ok(self.is_merged_into && !self.layout()?.is_as_saved)
    }

    /// How many bytes of the table are waiting in memory.
    pub fn bytes_held(&self) -> usize {
        let sections = self.layout.get().into_iter().flat_map(|layout| layout.sections.values());
        sections
            .map(|section| if let Lines::InMemory(lines) = &section.lines { lines.len() } else { 0 })
            .sum()
    }

    /// Reads every row, so that no damage is written over, and sorts each section that is out of order.
    pub fn check(&mut self) -> Result<(), StoreError> {
        if self.is_checked {
            return Ok(());
        }
        let sorted: Vec<_> =
            self.sections()?.par_iter().map(|(name, section)| (name.clone(), self.sorted(section))).collect();
        for (name, section) in sorted {
            if let Some(section) = section? {
                self.swap(&name, section)?;
            }
        }
        self.is_checked = true;
        Ok(())
    }

    /// `None` if the section is in order already.
    fn sorted(&self, section: &Section) -> Result<Option<Section>, StoreError> {
        let (mut above, mut is_sorted) = (Row::default(), true);
        self.read(section, |row| {
            is_sorted &= self.table.compare(&above, row).is_le();
            above = row.clone();
            Ok(())
        })?;
        Ok(if is_sorted { None } else { Some(Section::of(self.rows(section)?)) })
    }

    pub fn write(&self, out: &mut Staged) -> Result<(), StoreError> {
        let mut write = |bytes: &[u8]| out.write_all(bytes).map_err(StoreError::io("write", &self.path));
        write(&section::header(self.table))?;
        self.sections()?.values().try_for_each(|section| write(&self.lines(section)?))
    }

    pub fn refuse_if_changed(&self) -> Result<(), StoreError> {
        if version(self.path.metadata()) == self.version {
            Ok(())
        } else {
            Err(StoreError::ChangedMeanwhile(self.path.clone()))
        }
    }

    fn layout(&self) -> Result<&Layout, StoreError> {
        if let Some(layout) = self.layout.get() {
            return Ok(layout);
        }
        let layout = self.find_layout().map_err(|error| self.explain(error, 0))?;
        Ok(self.layout.get_or_init(|| layout))
    }

    fn find_layout(&self) -> Result<Layout, ReadError> {
        let Some(mut file) = self.seek(0).map_err(ReadError::Io)? else { return Ok(Layout::default()) };
        let found = section::find(self.table, BufReader::new(&*file));
        if let Some(sections) = found.map_err(ReadError::Io)? {
            return Ok(Layout { sections, is_as_saved: true });
        }
        file.rewind().map_err(ReadError::Io)?;
        Ok(Layout { sections: section::gather(self.table, &*file)?, is_as_saved: false })
    }

    fn lines<'a>(&self, section: &'a Section) -> Result<Cow<'a, [u8]>, StoreError> {
        match &section.lines {
            Lines::InMemory(lines) => Ok(Cow::Borrowed(lines)),
            Lines::InFile(bytes) => {
                let mut lines = vec![0; (bytes.end - bytes.start) as usize];
                let file = self.seek(bytes.start);
                let read = file.and_then(|file| file.map_or(Ok(()), |mut file| file.read_exact(&mut lines)));
                read.map(|()| Cow::Owned(lines)).map_err(StoreError::io("read", &self.path))
            }
        }
    }

    fn seek(&self, offset: u64) -> io::Result<Option<MutexGuard<'_, File>>> {
        let Some(file) = &self.file else { return Ok(None) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        Ok(Some(file))
    }

    /// `start` is where in the file the reader began.
    fn explain(&self, error: ReadError, start: u64) -> StoreError {
        match error {
            ReadError::Io(error) => StoreError::io("read", &self.path)(error),
            ReadError::BadRow { offset, problem } => StoreError::Unreadable {
                path: self.path.clone(),
                line: self.line_at(start + offset),
                problem,
            },
        }
    }

    /// The line of the row that begins at `offset`, after any blank lines.
    fn line_at(&self, offset: u64) -> u64 {
        let Ok(Some(file)) = self.seek(0) else { return 1 };
        let bytes = (0..).zip(BufReader::new(&*file).bytes().map_while(Result::ok));
        let before_row = bytes.take_while(|&(at, byte)| at < offset || matches!(byte, b'\r' | b'\n'));
        1 + before_row.filter(|&(_, byte)| byte == b'\n').count() as u64
    }
}
