//! A data directory that is up to date with its cache, and the commands that people run on it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::measure::{Sample, sumodata, sumodata_online, text};
use crate::{input, mirror};

pub struct History {
    scratch: PathBuf,
    dir: PathBuf,
    /// The tables as they were before the latest basho.
    earlier: PathBuf,
    first: String,
    latest: String,
    /// The address of a stand-in that has the same pages.
    site: String,
    pub raw: PathBuf,
    pub bouts: PathBuf,
    /// The wrestler with the longest career.
    pub rid: String,
    pub former_name: String,
}

impl History {
    /// Builds the tables of these basho, which are the newest of the cache.
    pub fn build(scratch: PathBuf, raw: &Path, basho: &[String]) -> Self {
        let [first, .., latest] = basho else { panic!("the cache needs over ten basho") };
        let (dir, earlier) = (input::empty_dir(&scratch.join("data"), raw), scratch.join("earlier"));
        sumodata(&dir, &["--basho", &format!("{first}..{}", basho[basho.len() - 2])]);
        input::copy_tables(&dir, &earlier);
        sumodata(&dir, &["--basho", latest]);
        sumodata(&dir, &["update"]);
        // An update caches what it fetches, which must not touch the given cache.
        let folder = format!("honbasho-{latest}");
        fs::remove_file(dir.join("raw")).unwrap();
        input::copy_files(&raw.join(&folder), &dir.join("raw").join(&folder));

        let (bouts, former_name) = (dir.join("fact/fact_bout_daily.csv"), input::former_name(&dir));
        let (rid, site) = (input::longest_career(&dir), mirror::serve(raw.into(), latest.clone()));
        let (first, latest, raw) = (first.clone(), latest.clone(), raw.into());
        Self { scratch, dir, earlier, first, latest, site, raw, bouts, rid, former_name }
    }

    pub fn rebuild(&self) -> Sample {
        let dir = input::empty_dir(&self.scratch.join("rebuilt"), &self.raw);
        sumodata(&dir, &["--basho", &format!("{}..latest", self.first), "--force"])
    }

    pub fn merge_latest(&self) -> Sample {
        let dir = input::empty_dir(&self.scratch.join("merged"), &self.raw);
        input::copy_tables(&self.earlier, &dir);
        sumodata(&dir, &["--basho", &self.latest])
    }

    pub fn bouts_mib(&self) -> f64 {
        fs::metadata(&self.bouts).unwrap().len() as f64 / f64::from(1 << 20)
    }

    pub fn run(&self, arguments: &[&str]) -> Sample {
        sumodata(&self.dir, arguments)
    }

    pub fn update(&self, budget: &str) -> Sample {
        sumodata_online(&self.dir, &["update", "--budget", budget], &self.site)
    }

    pub fn export(&self, name: &str) -> Sample {
        self.run(&["export", "--out", text(&self.scratch.join(name))])
    }

    pub fn import(&self, has_tables: bool) -> Sample {
        let dir = self.scratch.join("imported");
        let _ = fs::remove_dir_all(&dir);
        if has_tables {
            input::copy_tables(&self.dir, &dir);
        }
        sumodata(&dir, &["import", text(&self.bouts)])
    }
}
