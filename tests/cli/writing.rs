//! Upsert, `--force`, the change log, and tables that others wrote.

use std::fs;

use crate::support::*;

const REFRESH: &str = "--basho 202601 --raw-cache refresh";

fn changes(world: &World) -> Vec<String> {
    if world.path(CHANGES).exists() { world.columns(CHANGES, "table key column old new") } else { Vec::new() }
}

#[test]
fn upsert_keeps_a_stray_row_and_force_removes_it_from_the_events_read_alone() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let stray = |event: &str, day| {
        format!(
            "{event},honbasho_regular,T,202601,{day},Juryo,99,1,2,E,x,J1e,J1w,normal,,,1,2026-01-20T12:00:00+09:00\n"
        )
    };
    let strays =
        [stray("honbasho-202601", 3), stray("honbasho-202601-playoff", 16), stray("honbasho-202603", 3)];
    world.edit(BOUTS, |table| table + &strays.concat());
    let kept = || strays.each_ref().map(|stray| world.read(BOUTS).contains(stray));

    world.ok("--basho 202601 --log-level WARN").logs("honbasho-202601/3/Juryo/99").logs("--force");
    assert_eq!(kept(), [true; 3]);
    world.ok("--basho 202601 --force --playoff off");
    assert_eq!(kept(), [false, true, true]);
    assert_eq!(
        changes(&world),
        [format!("fact_bout_daily honbasho-202601/3/Juryo/99 * {} ", strays[0].trim())]
    );
}

#[test]
fn force_removes_no_unlisted_day_while_the_site_has_no_bout_at_all() {
    let world = World::scraped();
    let bouts = world.read(BOUTS);
    world.change(|tournament| tournament.progress = Progress::ANNOUNCED);
    world.ok(&format!("{REFRESH} --force")).logs("no longer lists day 1.");
    assert!(world.read(BOUTS) == bouts);
}

#[test]
fn a_bout_that_only_moved_leaves_no_old_key_and_is_no_correction() {
    let world = World::scraped();
    world.change(|tournament| {
        let top = tournament.top_bout(5);
        tournament.bouts[top..top + 8].rotate_left(1);
        tournament.bouts[top + 7].division = "Juryo";
    });
    world.ok(REFRESH);
    world.assert_equals_fresh_scrape("202601");
    assert_eq!(changes(&world), ["fact_bout_daily honbasho-202601/5/Juryo/1 division Makuuchi Juryo"]);
}

#[test]
fn corrections_to_a_finished_basho_are_logged_by_value() {
    let world = World::scraped();
    let untouched = world.read(BOUTS).lines().nth(1).unwrap().to_owned();
    world.site().edit("Results", "<body>", "<body><!-- 11 queries -->");
    world.site().edit("d=16", "uwatenage", "=shitatenage");
    world.change(|tournament| tournament.wrestler_mut(900_003).heya = "Yumeji".into());
    world.ok(REFRESH).logs("2 corrections");
    let expected = [
        "fact_bout_daily honbasho-202601-playoff/16/Makuuchi/1 kimarite uwatenage '=shitatenage",
        "fact_banzuke 202601/900003 heya Hoshizora Yumeji",
    ];
    assert_eq!(changes(&world), expected);
    assert!(world.read(BOUTS).contains(&untouched));
}

#[test]
fn a_basho_filling_in_is_no_correction() {
    let world = World::with(&[202601]);
    for progress in [Progress::after(3), Progress::after(14), Progress::FINISHED] {
        world.change(|tournament| tournament.progress = progress);
        world.ok("--basho 202601");
    }
    assert_eq!(changes(&world), [""; 0]);
}

#[test]
fn a_damaged_table_is_named_by_line_and_nothing_is_written() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    world.edit(RIKISHI, |table| table.replacen("2000-04-27", "07/04/2000", 1));
    let before = world.tables();
    world.exits(1, "--basho 202603").logs("dim_rikishi.csv, line 3: birth_date is \"07/04/2000\"");
    assert!(world.tables() == before);
}

/// Leaves the spec's tables alone, with text-sorted rows and times as Python writes them.
fn as_the_python_program_left_it(world: &World) {
    for name in world.tables().into_keys().filter(|name| name != BOUTS && name != SHIKONA) {
        fs::remove_file(world.path(&name)).unwrap();
    }
    fs::remove_dir_all(world.path("state")).unwrap();
    world.edit(BOUTS, |table| {
        let mut lines: Vec<_> =
            table.lines().map(|line| line.replace("+09:00", ".123456+00:00") + "\n").collect();
        lines[1..].sort();
        lines.concat()
    });
}

#[test]
fn the_python_programs_directory_gains_the_other_tables_from_its_cache() {
    let world = World::scraped();
    as_the_python_program_left_it(&world);
    world.exits(1, "verify").prints("not in fact_banzuke");
    assert_eq!(
        world.ok("--basho 2026 --offline --json").json()["tables"]["fact_bout_daily"]["unchanged"],
        270
    );
    assert_eq!(world.read(BOUTS).matches(".123456+00:00").count(), 270);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_later_name_in_the_python_programs_tables_stays_the_current_one() {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.wrestler_mut(900_001).ja = "新猫".into());
    world.ok("--basho 202603");
    as_the_python_program_left_it(&world);
    world.ok("--basho 202601");
    assert_eq!(world.columns(CURRENT, "current_shikona updated_at")[0], "新猫 ");
    world.ok("--basho 202603");
    assert!(world.columns(CURRENT, "current_shikona updated_at")[0].starts_with("新猫 2026-12-01"));
}

#[cfg(unix)]
#[test]
fn a_table_keeps_its_permissions_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    let elsewhere = world.folder().join("bouts.csv");
    fs::rename(world.path(BOUTS), &elsewhere).unwrap();
    symlink(&elsewhere, world.path(BOUTS)).unwrap();
    fs::set_permissions(&elsewhere, fs::Permissions::from_mode(0o664)).unwrap();
    world.ok("--basho 202603");
    assert!(world.path(BOUTS).is_symlink() && world.rows(BOUTS).len() == 540);
    assert_eq!(fs::metadata(&elsewhere).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_day_that_drops_out_of_the_day_table_is_never_silent() {
    let world = World::scraped();
    world.site().edit("Banzuke", "d=7\"", "\"");
    world.ok(&format!("{REFRESH} --log-level WARN")).logs("days that the strips cover: 7").logs("are kept");
    assert!(
        world.rows(BOUTS).len() == 270 && world.read("raw/honbasho-202601/banzuke.html").contains("d=7\"")
    );
    world.ok(&format!("{REFRESH} --force --log-level WARN")).logs("were removed: 20");
    assert_eq!(changes(&world).len(), 20);
}
