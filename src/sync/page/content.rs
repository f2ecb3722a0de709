//! What a page says, and which copy of the page said it.

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::fetch::PageCache;
use crate::model::{Banzuke, Page, Profile, Refusal, Results, Timestamp};
use crate::parse;

#[derive(Debug, Clone)]
pub enum Content {
    Banzuke(Box<Banzuke>),
    Results(Results),
    Profile(Box<Profile>),
    /// The site's empty frame: it has no such basho, day or wrestler.
    Empty,
}

impl Content {
    pub fn parse(page: Page, body: &[u8]) -> Result<Self, Refusal> {
        let content = match page {
            Page::Banzuke(basho) => {
                parse::banzuke(body, basho).map(|read| read.map(Box::new).map(Self::Banzuke))
            }
            Page::Results(basho, day) => parse::results(body, basho, day).map(|read| read.map(Self::Results)),
            Page::Rikishi(rid) => parse::profile(body, rid).map(|read| read.map(Box::new).map(Self::Profile)),
        };
        content.map(|content| content.unwrap_or(Self::Empty)).map_err(|error| error.refusal(body))
    }

    pub fn banzuke(&self) -> Option<&Banzuke> {
        if let Self::Banzuke(banzuke) = self { Some(banzuke) } else { None }
    }

    pub fn results(&self) -> Option<&Results> {
        if let Self::Results(results) = self { Some(results) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The values that could not be read.
    pub fn oddities(&self) -> &[String] {
        match self {
            Self::Banzuke(banzuke) => &banzuke.oddities,
            Self::Results(results) => &results.oddities,
            Self::Profile(profile) => &profile.oddities,
            Self::Empty => &[],
        }
    }
}

/// One copy of a page.
#[derive(Debug)]
pub struct PageCopy {
    pub page: Page,
    pub content: Content,
    pub fetched_at: Timestamp,
    pub origin: Origin,
    pub is_thin: bool,
    /// For a thin copy from the cache: the last copy that was not thin, which has what this one lacks.
    pub fuller: Option<Box<PageCopy>>,
}

impl PageCopy {
    pub fn new(page: Page, content: Content, fetched_at: Timestamp, origin: Origin) -> Self {
        Self { page, content, fetched_at, origin, is_thin: false, fuller: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// This run fetched it.
    Site,
    /// The fetch log knows it as the page's latest copy, so it is as good as a fetch.
    Cache,
    /// The same, but the tables have had later word of the page. It only adds missing rows.
    OlderCache,
    /// The fetch log does not know it. It is dated by its file's time, which decides no conflict.
    UnknownFile,
}

impl Origin {
    /// Whether nothing is known of the page that is newer.
    pub fn is_newest(self) -> bool {
        matches!(self, Self::Site | Self::Cache)
    }
}

/// A page's newest file in the cache.
pub struct CachedFile {
    pub content: Content,
    pub hash: String,
    pub modified: Timestamp,
    pub is_thin: bool,
    /// The file that a thin one lies over, if that can be read.
    pub fuller: Option<Box<CachedFile>>,
}

/// Knows a file again. It guards against accidents only, and SHA-256 would cost a third as much as parsing.
pub fn hash(body: &[u8]) -> String {
    format!("{:016x}", xxh3_64(body))
}

/// The pages that have a file, each with its content or with what is wrong with it.
pub type CachedFiles = BTreeMap<Page, Result<CachedFile, String>>;

/// Reads and parses those of the pages that are cached, on all cores.
pub fn read_cache(cache: &PageCache, pages: Vec<Page>) -> CachedFiles {
    let read = |page| {
        let whole = parse_file(page, cache.read(page));
        let newest = match parse_file(page, cache.read_thin(page)) {
            Some(thin) => {
                let fuller = whole.and_then(Result::ok).map(Box::new);
                thin.map(|thin| CachedFile { is_thin: true, fuller, ..thin })
            }
            None => whole?,
        };
        Some((page, newest))
    };
    pages.into_par_iter().with_max_len(1).filter_map(read).collect()
}

fn parse_file(
    page: Page,
    file: io::Result<Option<(Vec<u8>, Timestamp)>>,
) -> Option<Result<CachedFile, String>> {
    let file = file.map_err(|error| error.to_string()).transpose()?;
    Some(file.and_then(|(body, modified)| {
        let content = Content::parse(page, &body).map_err(|refusal| refusal.cause)?;
        Ok(CachedFile { content, hash: hash(&body), modified, is_thin: false, fuller: None })
    }))
}
