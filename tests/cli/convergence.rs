//! After any history of runs, kills, copies, imports and corrections, enough updates and one forced one, the tables equal
//! a fresh scrape with the fixes laid over it.

use std::collections::BTreeMap;

use crate::support::*;

const CASES: u64 = 12;
const STEPS: usize = 14;
const DAYS_TO_CATCH_UP: usize = 3;
const ALL: &str = "202601..latest";

/// Changes the site at random, and says how.
fn change_site(world: &World, random: &mut Random) -> &'static str {
    let mut site = world.site();
    let (count, last) = (site.tournaments.len(), site.tournaments.last().unwrap());
    let (next_basho, fought) = (last.basho + 2, last.progress.fought);
    let any = &mut site.tournaments[random.below(count)];
    // The first bout is the one that gets fixed.
    let bout = 1 + random.below(any.bouts.len() - 1);
    match random.below(12) {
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
        7 => {
            any.wrestlers.truncate(40);
            any.bouts.retain(|bout| bout.division != "Mae-zumo");
            "all the unranked men have left"
        }
        8 | 9 => {
            let top = &mut site.tournaments[0].bouts[0];
            top.rids.reverse();
            top.east_wins ^= true;
            "the fixed bout's sides are swapped"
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

/// Cells that the invented site never corrects: a table, the cells that find a row, and a column.
const FIXABLE: [(&str, &str, &str); 4] = [
    (BOUTS, "basho=202601 day=1 division=Makuuchi bout_no=1", "kimarite"),
    (BOUTS, "basho=202601 day=1 division=Makuuchi bout_no=1", "winner_side"),
    (BANZUKE, "basho=202601 rid=900002", "weight_kg"),
    (RIKISHI, "rid=900003", "heya"),
];

struct History {
    world: World,
    random: Random,
    /// The last value imported for each of `FIXABLE`. A winner is his rid.
    fixes: BTreeMap<usize, String>,
    /// The site and the tables after each step.
    past: Vec<(Vec<Tournament>, BTreeMap<String, String>)>,
}

impl History {
    /// Does something to the data directory at random, and says what.
    fn step(&mut self) -> String {
        let scrape = |flags| format!("--basho {ALL} {flags}");
        let update = format!("update --budget {}", self.random.below(6));
        match self.random.below(22) {
            0 => self.copy_without(""),
            1 => self.copy_without("raw"),
            2 => self.copy_without("state/fetches.json state/runs.jsonl state/events.jsonl"),
            3 => self.run(scrape("")),
            4 => self.run(scrape("--raw-cache off")),
            5 => self.run(scrape("--raw-cache refresh --force")),
            6 => self.run(scrape("--offline --force")),
            7 => self.run(scrape("--raw-cache off --force")),
            8 | 9 | 15 | 16 => self.import_fix(),
            17 | 18 => self.import_backup(),
            10 | 11 => self.import_old_copy(),
            12 => self.with_the_site_turned_back(scrape("--raw-cache refresh")),
            13 | 14 => self.with_the_site_turned_back(update),
            _ => self.run(update),
        }
    }

    fn copy_without(&self, lost: &str) -> String {
        self.world.lose(lost);
        self.world.reset_file_times();
        format!("a copy without {lost:?}")
    }

    /// A run may fail, but may not crash. One in three is killed at some step of its writing.
    fn run(&mut self, mut arguments: String) -> String {
        if self.random.below(3) == 0 {
            let most_steps = [20, 60, 200][self.random.below(3)];
            arguments += &format!(" --test-write-fault kill:{}", self.random.below(most_steps));
        }
        let code = self.world.command(&arguments).output().unwrap().status.code();
        assert!(matches!(code, Some(0 | 1 | 137)), "{arguments}: {code:?}");
        format!("{arguments}: {code:?}")
    }

    fn import_fix(&mut self) -> String {
        let at = self.random.below(FIXABLE.len());
        let (table, key, column) = FIXABLE[at];
        let (mut typed, mut meant) = ((200 + self.past.len()).to_string(), None);
        if column == "kimarite" {
            typed = "sabaori".into();
        } else if column == "winner_side" {
            // The man who lost on the site.
            let bout = self.world.site().tournaments[0].bouts[0].clone();
            let loser = bout.rids[usize::from(bout.east_wins)].to_string();
            typed = side_of(&loser, row_at(&mut self.world.rows(table), key));
            meant = Some(loser);
        }
        let (names, cells): (Vec<_>, Vec<_>) = key.split(' ').filter_map(|pair| pair.split_once('=')).unzip();
        self.world.import(&format!("{},{column}\n{},{typed}", names.join(","), cells.join(",")));
        self.fixes.insert(at, meant.unwrap_or(typed));
        format!("a fix of {column}")
    }

    /// The user's own copy of the bouts, with its times. A row that it brings back is a fix, and he ends that.
    fn import_backup(&mut self) -> String {
        let (_, tables) = &self.past[self.random.below(self.past.len())];
        self.world.write("../backup.csv", &tables[BOUTS]);
        let ran = self.run("import backup.csv".into());
        if self.world.path(FIXES).exists() {
            self.world.edit(FIXES, |list| {
                list.split_inclusive('\n').filter(|line| !line.contains(",*,")).collect()
            });
        }
        format!("a backup: {ran}")
    }

    /// A table as it was, from a colleague who fetched it earlier.
    fn import_old_copy(&mut self) -> String {
        let (_, tables) = &self.past[self.random.below(self.past.len())];
        let table = [BOUTS, BANZUKE, SHIKONA, BASHO, DAYS][self.random.below(5)];
        let earlier = tables[table].replace("+09:00", "+10:00");
        self.world.write("../old.csv", earlier);
        format!("{table}: {}", self.run("import old.csv".into()))
    }

    fn with_the_site_turned_back(&mut self, arguments: String) -> String {
        let (then, _) = self.past[self.random.below(self.past.len())].clone();
        let now = std::mem::replace(&mut self.world.site().tournaments, then);
        let ran = self.run(arguments);
        self.world.site().tournaments = now;
        format!("with the site turned back, {ran}")
    }

    fn expected(&self) -> BTreeMap<String, Vec<Row>> {
        let fresh = self.world.twin();
        fresh.ok(&format!("--basho {ALL}"));
        let mut tables = fresh.values();
        for (&at, value) in &self.fixes {
            let (table, key, column) = FIXABLE[at];
            let row = row_at(tables.get_mut(table).unwrap(), key);
            let value = if column == "winner_side" { side_of(value, row) } else { value.clone() };
            row.insert(column.into(), value);
        }
        tables
    }

    /// Updates with a budget that reaches every page, on several days, since a page that fails rests.
    fn catch_up(&self) {
        for _ in 0..DAYS_TO_CATCH_UP {
            self.world.command("update --attempts 1 --budget 100").output().unwrap();
            self.world.wait(24 * 70);
        }
        self.world.ok("update --force --budget 0");
    }
}

fn row_at<'a>(rows: &'a mut [Row], key: &str) -> &'a mut Row {
    let cells = || key.split(' ').filter_map(|pair| pair.split_once('='));
    rows.iter_mut().find(|row| cells().all(|(name, cell)| row[name] == cell)).unwrap()
}

fn side_of(rid: &str, bout: &Row) -> String {
    if bout["east_rid"] == rid { "E" } else { "W" }.into()
}

#[test]
fn any_history_converges_on_a_fresh_scrape_and_the_fixes() {
    let cases = std::env::var("SUMODATA_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let world = World::with(&[202601]);
        world.change(|tournament| tournament.progress = Progress::after(1 + seed as u32 % 14));
        // Profiles are no part of a scrape.
        world.site().robots = Some("User-agent: *\nDisallow: /Rikishi".into());
        world.at("2026-01-20T19:00").ok("update --budget 0");
        let mut history = History { world, random: Random(seed), fixes: BTreeMap::new(), past: Vec::new() };
        println!("seed {seed}");
        for _ in 0..STEPS {
            let tournaments = history.world.site().tournaments.clone();
            history.past.push((tournaments, history.world.tables()));
            println!("  {}", change_site(&history.world, &mut history.random));
            history.world.wait([2, 30, 500][history.random.below(3)]);
            println!("  {}", history.step());
        }

        history.world.at("2026-12-01T02:00");
        let expected = history.expected();
        history.catch_up();
        assert_same_tables(history.world.values(), expected);
    }
}
