//! After any history of runs, kills, copies and corrections, and enough updates, the tables equal a fresh scrape.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::*;

const CASES: u64 = 12;
const STEPS: usize = 14;
const ALL: &str = "202601..latest";

/// Changes the site at random, and says how.
fn change_site(world: &World, random: &mut Random) -> &'static str {
    let mut site = world.site();
    let (count, last) = (site.tournaments.len(), site.tournaments.last().unwrap());
    let (next_basho, fought) = (last.basho + 2, last.progress.fought);
    let any = &mut site.tournaments[random.below(count)];
    let bout = random.below(any.bouts.len());
    match random.below(9) {
        0 => {
            any.bouts[bout].east_wins ^= true;
            "a corrected winner"
        }
        1 => {
            any.bouts[bout].kimarite = "izori".into();
            "a corrected kimarite"
        }
        2 if any.bouts[bout].division == "Juryo" => {
            any.bouts.remove(bout);
            "a withdrawn bout"
        }
        2 => {
            any.bouts.retain(|bout| bout.day < 16);
            "a withdrawn playoff"
        }
        3 => {
            any.wrestlers[random.below(40)].ja.push('改');
            "a new name"
        }
        4 => {
            any.wrestlers.retain(|one| one.division != "Banzuke-gai");
            "a man taken off the banzuke"
        }
        5 | 6 if fought == 0 && count > 1 => {
            site.tournaments.pop();
            "a cancelled basho"
        }
        _ if fought < 16 => {
            let day = fought + 1 + random.below(9) as u32;
            site.tournaments[count - 1].progress =
                if day < 15 { Progress::after(day) } else { Progress::FINISHED };
            "more days"
        }
        _ if count < 3 => {
            site.tournaments
                .push(Tournament { progress: Progress::after(0), ..Tournament::small(next_basho) });
            "a new basho"
        }
        _ => "nothing",
    }
}

/// Does something to the data directory at random, and says what. A run may fail, but may not crash.
fn use_directory(world: &World, random: &mut Random) -> String {
    let scrape = |flags| format!("--basho {ALL} {flags}");
    let arguments = match random.below(12) {
        0 => {
            world.reset_file_times();
            return "a copy".into();
        }
        1 => {
            world.lose("raw");
            return "no raw".into();
        }
        2 => {
            world.lose("state");
            world.reset_file_times();
            return "a copy without state".into();
        }
        3 => scrape(""),
        4 => scrape("--raw-cache off"),
        5 => scrape("--raw-cache refresh --force"),
        6 => scrape("--offline --force"),
        7 => scrape("--raw-cache off --force"),
        _ => format!("update --budget {}", random.below(6)),
    };
    let mut child =
        world.command(&format!("{arguments} --log-level DEBUG")).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    let is_killed = random.below(4) == 0;
    if is_killed {
        log.nth(random.below(60));
        child.kill().unwrap();
    } else {
        log.for_each(drop);
    }
    let code = child.wait().unwrap().code();
    assert!(matches!(code, None | Some(0 | 1)), "{arguments}: {code:?}");
    if is_killed { format!("{arguments}, killed") } else { arguments }
}

#[test]
fn any_history_converges_on_a_fresh_scrape() {
    let cases = std::env::var("SUMODATA_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let (world, mut random) = (World::with(&[202601]), Random(seed));
        world.change(|tournament| tournament.progress = Progress::after(seed as u32 % 15));
        world.at("2026-01-20T19:00").ok("update --budget 0");
        println!("seed {seed}");
        for _ in 0..STEPS {
            println!("  {}", change_site(&world, &mut random));
            println!("  {}", use_directory(world.wait([1, 30, 500][random.below(3)]), &mut random));
        }
        // Profiles are no part of a scrape.
        world.site().robots = Some("User-agent: *\nDisallow: /Rikishi".into());
        for _ in 0..2 {
            world.wait(24 * 70).command("update --budget 99 --attempts 1").output().unwrap();
        }
        // Fought bouts that the site has withdrawn by the day wait for the repair that `status` names.
        let (status, tournaments) =
            (world.command("status --json").output().unwrap().stdout, world.site().tournaments.clone());
        for tournament in tournaments {
            let is_kept = world.read(BOUTS).contains(&format!("{}-playoff", tournament.basho));
            if is_kept && tournament.bouts.iter().all(|bout| bout.day < 16) {
                assert!(
                    String::from_utf8_lossy(&status)
                        .contains(&format!("--basho {} --force", tournament.basho))
                );
                world.ok(&format!("--basho {} --force --raw-cache refresh", tournament.basho));
            }
        }
        world.assert_equals_fresh_scrape(ALL);
    }
}
