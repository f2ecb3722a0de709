//! The command line, and the manual that describes it.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use crate::support::*;

#[test]
fn a_bad_value_exits_2_and_shows_a_good_one() {
    let world = World::with(&[]);
    for (arguments, hint) in [
        ("", "Examples:"),
        ("--force", "sumodata --basho 202601"),
        ("--basho 202613", "200001..202411"),
        ("--basho 2012..2010", "the earlier basho first"),
        ("--basho 2026 --raw-cache maybe", "refresh"),
        ("--basho 2026 --offline --raw-cache off", "--raw-cache on"),
        ("--basho 2026 --delay -1", "such as 1.5"),
        ("--basho 2026 --delay NaN", "such as 1.5"),
        ("--basho 2026 --attempts 0", "such as 3"),
        ("--basho 2026 --log-level loud", "WARN"),
        ("--basho 2026 --offline --base-url ftp://example.com", "http://127.0.0.1:8765"),
        ("--basho 2026 --offline --base-url http://example.com --delay 0.4", "--delay 0.5"),
        ("202601", "`sumodata --basho 202601`"),
        ("--offline 2010..2012", "`sumodata --basho 2010..2012`"),
        ("updat", "'update'"),
        ("show --basho 2026", "one basho"),
        ("show --day 17", "from 1 to 16"),
        ("show --division top", "Juryo"),
        ("show Nekonishiki --day 3", "cannot be used with"),
        ("--force update", "--force cannot come before a command"),
        ("update --budget -1", "such as 10"),
        ("status --max-age soon", "such as 48"),
    ] {
        let mut command = world.command(arguments);
        if arguments.is_empty() {
            command.env_remove("SUMODATA_BASE_URL").env_remove("SUMODATA_TEST_CLOCK");
        }
        world.finish(2, &mut command).logs(hint);
    }
    assert!(!world.path("").exists());
}

#[test]
fn options_work_before_or_after_a_command_and_from_the_environment() {
    let world = World::with(&[202601]);
    world.finish(0, world.command("--basho 202601").env("SUMODATA_DIR", "elsewhere"));
    for arguments in
        ["--data-dir elsewhere --json verify", "verify --data-dir elsewhere --log-level Error --json"]
    {
        assert_eq!(world.ok(arguments).json()["ok"], true);
    }
    assert!(world.exits(1, "verify --json").json()["error"].as_str().unwrap().contains("--data-dir"));
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let world = World::scraped();
    for variable in ["SUMODATA_DIR", "SUMODATA_BASE_URL", "SUMODATA_TEST_CLOCK"] {
        world.finish(0, world.command("verify --offline").env(variable, "")).prints("202601");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        World::with(&[]).ok(&format!("completions {shell}")).prints("verify").prints("raw-cache");
    }
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.len() > 3 && word.starts_with("--") && !word.starts_with("---")).collect()
}

/// The help of the program, and of each command that it lists.
fn all_help(world: &World) -> Vec<String> {
    let top = world.ok("--help").stdout;
    let listed = top.split_once("Commands:\n").unwrap().1.split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = names.filter(|name| !["", "help"].contains(name)).chain(["find basho", "find bouts"]);
    commands.map(|command| world.ok(&format!("{command} --help")).stdout).chain([top.clone()]).collect()
}

#[test]
fn the_manual_and_the_help_have_the_same_flags() {
    let help = all_help(&World::with(&[])).concat();
    assert_eq!(flags_in(include_str!("../../docs/commands.md")), flags_in(&help));
}

#[test]
fn help_fits_80_columns_and_is_also_a_command() {
    let world = World::with(&[]);
    for line in all_help(&world).concat().lines() {
        assert!(line.width() <= 80, "{line}");
    }
    assert_eq!(world.ok("help update").stdout, world.ok("update --help").prints("--budget").stdout);
}

#[test]
fn the_manual_has_every_json_key() {
    let (world, manual) = (World::with(&[202601]), include_str!("../../docs/json.md"));
    for command in ["--basho 202601", "update", "update --dry-run", "verify", "status", "completions bash"] {
        for key in world.ok(&format!("{command} --json")).json().as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{key}`")), "{command}: {key}");
        }
    }
}

#[test]
fn the_manual_has_every_tables_columns_in_order() {
    let (world, manual) = (World::scraped(), include_str!("../../docs/tables.md"));
    world.ok("update --budget 1");
    assert_eq!(world.tables().len(), 9);
    for (file, content) in world.tables() {
        let heading = format!("## {}\n", file.split(['/', '.']).nth(1).unwrap());
        let section = manual.split_once(&heading).unwrap().1.split("\n## ").next().unwrap();
        // They are in the first cells of a table, or in a line of their own.
        let lists = section
            .lines()
            .filter_map(|line| line.strip_prefix("| ").or(line.strip_prefix("Columns:"))?.split('|').next());
        let columns: Vec<_> = lists.flat_map(|list| list.split('`').skip(1).step_by(2)).collect();
        assert_eq!(Some(columns.join(",").as_str()), content.lines().next(), "{file}");
    }
}

#[test]
fn at_warn_a_healthy_run_that_writes_prints_nothing() {
    let world = World::with(&[202601]);
    let import = format!("import data/{BOUTS}");
    for command in ["--basho 202601", "update", &import, "export --out a.sqlite", "report --out a.html"] {
        let ran = world.ok(&format!("{command} --log-level WARN"));
        assert_eq!(ran.stdout + &ran.stderr, "", "{command}");
    }
}

#[test]
fn one_rule_gives_both_streams_colour_or_neither() {
    let world = World::scraped();
    let coloured = |variables: &[(&str, &str)]| {
        let run = |code, arguments| {
            let mut command = world.command(arguments);
            command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
            world.finish(code, &mut command)
        };
        [run(0, "show").stdout, run(1, "show --basho 199901").stderr].map(|text| text.contains('\x1b'))
    };
    assert_eq!(coloured(&[]), [false; 2]);
    assert_eq!(coloured(&[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
}

#[test]
fn help_leads_with_the_everyday_commands() {
    let help = World::with(&[]).ok("--help").stdout;
    let (top, commands) = help.split_once("Commands:\n").unwrap();
    assert!(top.contains("sumodata forecast") && top.contains("Alone, --basho downloads"), "{top}");
    assert!(commands.starts_with("  show"), "{commands}");
}
