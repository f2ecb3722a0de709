//! Links, owners, and what a killed writer leaves behind.

use std::fs::{self, File};

use crate::support::*;

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_an_error_and_not_an_empty_table() {
    for place in [BOUTS, BASHO, "fact", "dim"] {
        let world = World::with(&[202601, 202603]);
        world.ok("--basho 202601");
        let (drive, unmounted) = (world.folder().join("drive"), world.folder().join("unmounted"));
        fs::rename(world.path(place), &unmounted).unwrap();
        std::os::unix::fs::symlink(&drive, world.path(place)).unwrap();
        for command in ["--basho 202603", "update", "verify", "status", "export --out out.sqlite"] {
            world.exits(1, command).logs(&format!("{place} is a link to {}", drive.display()));
        }
        assert!(world.path(place).is_symlink() && !drive.exists());

        fs::rename(&unmounted, &drive).unwrap();
        world.ok("--basho 202603");
        world.assert_equals_fresh_scrape("2026");
    }
}

/// Only root can give a file away, so for anyone else this shows no more than that writing still works.
#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    world.ok("export --out out.sqlite");
    let page = world.path("raw/honbasho-202601/banzuke.html");
    let files = [world.path(BOUTS), page, world.folder().join("out.sqlite")];
    for file in &files {
        let _ = chown(file, Some(4321), Some(8765));
    }
    let look = || files.each_ref().map(|file| fs::metadata(file).unwrap());
    let before = look();
    world.ok("--basho 2026 --raw-cache refresh");
    world.ok("export --out out.sqlite");
    for (old, new) in before.iter().zip(look()) {
        assert_eq!((new.uid(), new.gid()), (old.uid(), old.gid()));
        assert_ne!(new.modified().unwrap(), old.modified().unwrap());
    }
}

#[test]
fn the_next_writer_removes_the_staging_files_of_the_dead_alone() {
    for (command, name) in [("export", "out.sqlite"), ("report", "out.html")] {
        let world = World::scraped();
        let folder = world.folder().join("out");
        let of_the_dead = [".other.csv.1.staging", ".other.csv.1.staging-lock"];
        let live_lock = format!(".{name}.3.staging-lock");
        let to_keep = [".notes.4.staging", &format!(".{name}.3.staging"), &live_lock, name];
        fs::create_dir(&folder).unwrap();
        of_the_dead.iter().chain(&to_keep).for_each(|file| fs::write(folder.join(file), "").unwrap());
        let held = File::options().write(true).open(folder.join(&live_lock)).unwrap();
        held.lock().unwrap();

        world.ok(&format!("{command} --out out/{name}"));
        let mut left: Vec<_> =
            fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, to_keep);
    }
}

#[test]
fn any_writer_removes_what_a_killed_import_left() {
    let world = World::scraped();
    for file in [".ab.csv.1.staging", ".ab.csv.1.staging-lock"] {
        world.write(&format!("raw/imports/{file}"), "half");
    }
    world.ok("--basho 202601");
    assert_eq!(fs::read_dir(world.path("raw/imports")).unwrap().count(), 0);
}
