//! The lock, kills, and places that cannot be written.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::*;

#[test]
fn a_second_writer_is_turned_away_readers_are_not_and_a_kill_shows_afterwards() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    let mut first = world.start_until("--basho 202603", "d=5$");
    world.exits(1, "update").logs("another sumodata is writing");
    world.ok("verify");
    assert_eq!(world.ok("status --json").json()["last_run"]["outcome"], "running");

    first.kill();
    assert_eq!(world.exits(1, "status --json").logs("was killed").json()["last_run"]["outcome"], "killed");
    world.ok("--basho 202603");
    assert_eq!(world.asked().len(), 12);
    world.ok("status");
}

#[test]
fn after_a_kill_at_any_step_the_same_command_finishes_the_job() {
    const RANGE: &str = "--basho 2026 --delay 20 --log-level DEBUG";
    let unbroken = World::with(&[202601, 202603, 202605]);
    let log = unbroken.ok(RANGE).stderr;
    // Half of the kills follow a line that comes just before the tables are written.
    let lines: Vec<&str> = log.lines().collect();
    let before_writes: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains("d=16")).collect();
    let mut random = Random(1);
    for round in 0..12 {
        let line = if round % 2 == 0 {
            random.below(lines.len())
        } else {
            before_writes[random.below(before_writes.len())]
        };
        let world = unbroken.twin();
        let mut child = world.command(RANGE).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stderr.take().unwrap()).lines().nth(line);
        // Work, not a sleep, spreads the kills over the milliseconds that follow.
        std::hint::black_box((0..random.below(2_000_000)).map(std::hint::black_box).sum::<usize>());
        child.kill().unwrap();
        child.wait().unwrap();

        for table in world.tables().keys().filter(|name| name.ends_with(".csv")) {
            let (ours, whole) = (world.rows(table).len(), unbroken.rows(table).len());
            assert!(ours == whole || ours * 3 == whole || ours * 3 == whole * 2, "{table} has {ours} rows");
        }
        world.ok(RANGE);
        assert!(world.values() == unbroken.values(), "killed after line {line}");
        assert!(!world.path("raw/.page.staging").exists());
    }
}

#[test]
fn staging_files_of_a_killed_run_are_swept() {
    let world = World::scraped();
    let leftovers = ["fact/.fact_bout_daily.csv.staging", "state/.changes.csv.staging", "raw/.page.staging"];
    leftovers.iter().for_each(|file| world.write(file, "half"));
    world.ok("--basho 202601");
    assert_eq!(leftovers.map(|file| world.path(file).exists()), [false; 3]);
}

#[test]
fn a_place_that_cannot_be_written_is_named_and_no_table_changes() {
    for blocked in ["state", "raw", "dim/.dim_basho.csv.staging/file"] {
        let world = World::with(&[202601]);
        world.write(blocked, "in the way");
        world.exits(1, "--basho 202601").logs("ERROR cannot").logs(blocked.split('/').next().unwrap());
        assert!(!world.path(BOUTS).exists() && !world.path("fact/.fact_bout_daily.csv.staging").exists());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_save_the_finished_basho_and_say_how_to_resume() {
    for signal in ["INT", "TERM"] {
        let world = World::with(&[202601, 202603]);
        let (_, log) = world.start_until("--basho 2026", "b=202603&d=5$").signal(signal);
        assert!(log.contains("run the same command again to resume"), "{log}");
        assert_eq!(world.columns(BASHO, "basho"), ["202601"]);
        let status = world.exits(1, "status --json").json();
        assert_eq!(
            (&status["last_run"]["outcome"], &status["failures_in_a_row"]),
            (&"interrupted".into(), &0.into())
        );
        world.ok("--basho 2026");
        assert_eq!(world.asked().len(), 1 + 12);
    }
}

/// A shell goes on with its loop unless the program dies of the signal.
#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_run_by_sigint_and_sigterm_by_exit_130() {
    use std::os::unix::process::ExitStatusExt;

    let ending = |signal| World::with(&[202601]).start_until("--basho 202601", "d=5$").signal(signal).0;
    assert_eq!((ending("INT").signal(), ending("TERM").code()), (Some(2), Some(130)));
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_does_not_stop_the_run() {
    use std::process::Command;

    let world = World::with(&[202601]);
    let (report, reported) = std::sync::mpsc::channel();
    world.site().fail("d=5$", Fault::Hang(report), 1);
    let plain = world.command("--basho 202601");
    let mut nohup = Command::new("nohup");
    nohup.arg(plain.get_program()).args(plain.get_args()).args(["--data-dir", "data"]);
    nohup.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let child =
        nohup.current_dir(world.folder()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

    let request = reported.recv().unwrap();
    assert!(Command::new("kill").args(["-s", "HUP", &child.id().to_string()]).status().unwrap().success());
    // The run finds its connection closed, and asks again.
    drop(request);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
    assert_eq!(world.columns(BASHO, "basho"), ["202601"]);
}

/// The one test on the real clock: without it, the pause could be removed and no test would fail.
#[test]
fn the_pause_between_requests_is_real() {
    let world = World::with(&[202601]);
    let started = std::time::Instant::now();
    world.finish(0, world.command("--basho 202602 --delay 1").env_remove("SUMODATA_TEST_CLOCK"));
    assert!(world.site().requests.len() == 2 && started.elapsed().as_secs_f64() >= 1.0);
}
