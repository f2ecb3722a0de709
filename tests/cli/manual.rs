//! Runs the manual's shell commands: the guide, the questions, the bot and the GitHub Actions workflow.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const UNATTENDED: &str = include_str!("../../docs/unattended.md");

fn shell_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

/// A shell in the world's folder, in which `sumodata` asks the stand-in site.
fn shell(world: &World, script: &str) -> Command {
    let (binary, mut shell) = (world.command(""), Command::new("sh"));
    for (name, value) in binary.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    let folder = Path::new(binary.get_program()).parent().unwrap().display();
    shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    shell.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(world.folder()).args(["-ec", script]);
    shell
}

#[track_caller]
fn run(world: &World, script: &str) -> Ran {
    world.finish(0, &mut shell(world, script))
}

fn write_script(world: &World, file: &str, commands: &str) {
    let path = world.folder().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, format!("#!/bin/sh\n{commands}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn every_command_of_the_guide_works() {
    let world = World::with(&[202511, 202601]);
    world.at("2026-02-10T12:00");
    // The guide asks about real wrestlers, and the stand-in has invented ones.
    let guide =
        include_str!("../../docs/guide.md").replace("onosato", "nekonishiki").replace("hoshoryu", "takokaze");
    shell_blocks(&guide).for_each(|block| drop(run(&world, block)));
    assert!(world.read(BOUTS).contains("202511") && world.folder().join("sumo.xlsx").exists());
}

#[test]
fn every_question_of_the_manual_is_answered() {
    let world = World::with(&[202601, 202603, 202605]);
    world.ok("--basho 2026");
    let page = include_str!("../../docs/questions.md").replace("takayasu", "takokaze");
    let answers: String = shell_blocks(&page).map(|block| run(&world, block).stdout).collect();
    let questions = page.lines().filter(|line| line.starts_with("sumodata ")).count();
    // The download, the list of tables and the CSV end otherwise.
    assert_eq!(answers.matches("From the 3 stored basho").count(), questions - 3, "{answers}");
}

#[test]
fn the_bot_posts_each_result_once_although_it_and_update_are_killed() {
    let (world, bot) = (World::with(&[202601]), shell_blocks(UNATTENDED).last().unwrap());
    // The service takes a key once. Each call of it that posts then kills the bot.
    write_script(&world, "post", "grep -qsx $1 keys && exit\necho $1 >> keys\ncat >> feed\nkill -9 $PPID");
    for day in [1, 3] {
        world.change(|tournament| tournament.progress = Progress::after(day));
        world.start_until("update --budget 1", &format!("d={}$", day + 1)).kill();
        world.start_until("update --budget 1", "Rikishi").kill();
        let kills = (0..9).take_while(|_| !shell(&world, bot).output().unwrap().status.success());
        assert_eq!(kills.count(), if day == 1 { 1 } else { 2 });
    }
    assert_eq!(world.read("../keys"), "202601-1-Makuuchi\n202601-2-Makuuchi\n202601-3-Makuuchi\n");
    let posts = [1, 2, 3].map(|day| world.ok(&format!("show --brief --day {day}")).stdout);
    assert_eq!(world.read("../feed"), posts.concat());
    assert!(bot.lines().count() <= 10);
}

/// A remote repository with this project's `.gitignore`, and a person's clone of it in `person/`.
fn with_repository() -> World {
    let world = World::with(&[202601]);
    run(&world, "git init -q --bare -b main remote && git clone -q remote person");
    world.write("../person/.gitignore", "/data/*\n!/data/.gitkeep\n");
    run(&world, "cd person && git config user.name p && git config user.email p@example.com");
    run(&world, "cd person && git add . && git commit -qm start && git push -q origin HEAD:main");
    world
}

fn last_step() -> &'static str {
    UNATTENDED.split("        run: |\n").nth(1).unwrap().split("```").next().unwrap()
}

const CHECK_OUT: &str = "rm -rf job && git clone -q --depth 1 \"file://$PWD/remote\" job";

/// Checks the repository out afresh, runs `meanwhile` in the person's clone, and then the workflow's last step.
fn run_job(world: &World, meanwhile: &str) {
    run(world, CHECK_OUT);
    run(world, &format!("cd person && git pull -q origin main && {meanwhile}"));
    run(world.wait(4), &format!("cd job\n{}", last_step()));
    run(world, "cd person && git pull -q origin main");
}

const PUSH: &str = "git add --force data && git commit -qm data && git push -q origin HEAD:main";

#[test]
fn the_workflow_commits_despite_gitignore_and_loses_no_correction() {
    let world = with_repository();
    run_job(&world, "true");
    run(&world, "cd person && sumodata verify && sumodata status");

    // The person commits `raw/`, and then a correction with its line in the change log.
    run(&world, &format!("cd person && sumodata --basho 202601 && {PUSH}"));
    let fix = world.read(&format!("../person/data/{BOUTS}")).replacen("yorikiri", "izori", 1);
    world.write("../fix.csv", fix);
    run(world.wait(1), &format!("cd person && sumodata import ../fix.csv && {PUSH}"));
    run_job(&world, "true");
    for file in [BOUTS, CHANGES] {
        assert_eq!(world.read(&format!("../person/data/{file}")).matches("izori").count(), 1, "{file}");
    }
}

#[test]
fn the_workflow_builds_on_a_push_that_comes_during_the_job() {
    let world = with_repository();
    world.change(|tournament| tournament.progress = Progress::after(2));
    run_job(
        &world,
        "echo hello > README && git add README && git commit -qm note && git push -q origin HEAD:main",
    );
    let fix = world.read(&format!("../person/data/{BOUTS}")).replacen("yorikiri", "izori", 1);
    world.write("../fix.csv", fix);
    world.change(|tournament| tournament.progress = Progress::after(4));
    run_job(&world, &format!("sumodata import ../fix.csv && {PUSH}"));

    run(&world, "cd person && test -e README && sumodata verify").prints("day 4");
    assert_eq!(world.read(&format!("../person/data/{BOUTS}")).matches("izori").count(), 1);
    assert_eq!(world.read("../person/data/state/events.jsonl").matches("results/4/Makuuchi").count(), 1);
}

/// Runs the workflow's last step with these commands just before each push, and gives how many updates it ran.
fn updates_with_hook(world: &World, exit_code: i32, before_push: &str) -> usize {
    run(world, CHECK_OUT);
    write_script(world, "job/.git/hooks/pre-push", before_push);
    let trace =
        world.finish(exit_code, &mut shell(world, &format!("cd job; set -x\n{}", last_step()))).stderr;
    trace.matches("+ sumodata update").count()
}

#[test]
fn the_workflow_tries_again_only_after_a_race() {
    let world = with_repository();
    assert_eq!(updates_with_hook(&world, 1, "echo refused >> ../pushes; exit 1"), 1);
    assert_eq!(world.read("../pushes"), "refused\n");

    let race = "unset GIT_DIR; cd ../person; test -e README && exit\n\
                echo hello > README; git add README; git commit -qm note; git push -q origin HEAD:main";
    assert_eq!(updates_with_hook(&world, 0, race), 1);
    run(&world, "cd person && git pull -q origin main && test -e README && sumodata verify");
}
