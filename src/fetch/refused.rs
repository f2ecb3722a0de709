//! `raw/refused/`: pages that arrived and were not trusted, kept as evidence. Nothing reads them back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use reqwest::Url;

use super::PageCache;

const MAX_KEPT: usize = 20;
const MAX_TITLE_CHARS: usize = 120;

/// Keeps the page in place of any earlier one from its address, and returns a sentence that names it.
pub fn keep(cache: &PageCache, url: &Url, title: Option<&str>, body: &[u8]) -> String {
    let folder = cache.root().join("refused");
    let path = folder.join(file_name(url));
    let kept = make_room(&folder, &path).and_then(|()| cache.write_file(&path, body, None));
    // Debug formatting escapes whatever a terminal would act on.
    let page = match title.map(|title| title.chars().take(MAX_TITLE_CHARS).collect::<String>()) {
        Some(title) => format!("The page, titled {title:?},"),
        None => "The page, which has no title,".into(),
    };
    match kept {
        Ok(()) => format!("{page} is kept as {}. ", path.display()),
        Err(error) => format!("{page} could not be kept as {}: {error}. ", path.display()),
    }
}

/// `Results.aspx?b=202601&d=3` gives `Results-aspx-b-202601-d-3.html`, which any system and shell accepts.
fn file_name(url: &Url) -> String {
    let script = url.path().rsplit('/').next().unwrap_or_default();
    let address = format!("{script}?{}", url.query().unwrap_or_default());
    let words = address.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-") + ".html"
}

/// Removes the oldest pages, so that the folder is within its limit once it has `newcomer`.
fn make_room(folder: &Path, newcomer: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut others: Vec<(_, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, metadata) = (entry.path(), entry.metadata()?);
        if metadata.is_file() && path != newcomer && path.extension().is_some_and(|ending| ending == "html") {
            others.push((metadata.modified()?, path));
        }
    }
    others.sort();
    others.iter().rev().skip(MAX_KEPT - 1).try_for_each(|(_, path)| fs::remove_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_short_and_stays_text() {
        let folder = tempfile::tempdir().unwrap();
        let url = "http://example.com/sumo/Banzuke.aspx".parse().unwrap();
        let title = format!("\u{1b}[2J相撲\n{}", "x".repeat(9999));
        let sentence = keep(&PageCache::new(folder.path().into()), &url, Some(&title), b"page");
        assert!(sentence.starts_with(r#"The page, titled "\u{1b}[2J相撲\nxx"#), "{sentence}");
        assert!(sentence.len() < 500);
        assert_eq!(fs::read(folder.path().join("refused/Banzuke-aspx.html")).unwrap(), b"page");
    }
}
