//! The sample in `fixtures/sample`.

use std::fs;
use std::path::PathBuf;

use crate::support::{BASHO, BOUTS, World};

/// The sample's cache files, as the stand-in site serves their pages.
fn pages(world: &World) -> Vec<(String, String)> {
    let day = |day| {
        let file = if day == 16 { "playoff.html".into() } else { format!("results_d{day:02}.html") };
        (file, format!("/Results.aspx?b=202602&d={day}"))
    };
    let files = (1..=16).map(day).chain([("banzuke.html".into(), "/Banzuke.aspx?b=202602".into())]);
    files
        .map(|(file, path)| (format!("raw/honbasho-202602/{file}"), world.site().page(&path).unwrap()))
        .collect()
}

fn committed(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "fixtures/sample", file].iter().collect()
}

/// A data directory in which the README's command has run on the committed sample.
pub fn scraped_sample() -> World {
    let world = World::with(&[202602]);
    for (file, _) in pages(&world) {
        world.write(&file, fs::read(committed(&file)).unwrap());
    }
    world.ok("--basho 202602 --offline");
    world
}

#[test]
fn the_committed_pages_are_the_generated_ones() {
    for (file, page) in pages(&World::with(&[202602])) {
        if std::env::var_os("SUMODATA_REWRITE_SAMPLE").is_some() {
            fs::create_dir_all(committed(&file).parent().unwrap()).unwrap();
            fs::write(committed(&file), &page).unwrap();
        }
        assert!(
            fs::read_to_string(committed(&file)).unwrap() == page,
            "{file}: set SUMODATA_REWRITE_SAMPLE=1"
        );
    }
}

#[test]
fn the_sample_is_a_whole_basho_with_a_playoff_that_verifies() {
    let world = scraped_sample();
    assert_eq!(world.rows(BOUTS).len(), 15 * 16 + 7 * 4 + 1 + 1);
    assert_eq!(
        world.columns(BOUTS, "event_id result_type").last().unwrap(),
        "honbasho-202602-playoff playoff"
    );
    assert_eq!(world.columns(BASHO, "name status"), ["Invented 2026 finished"]);
    let verified = world.ok("verify --json").json();
    assert_eq!(verified["findings"], serde_json::json!([]));
    assert_eq!(verified["basho"][0]["agreeing"], 40);
}

#[test]
fn the_readme_shows_rows_of_the_sample() {
    let block =
        include_str!("../../README.md").split("```csv\n").nth(1).unwrap().split("```").next().unwrap();
    let lines: Vec<String> = block.lines().map(|line| line.replace(',', " ")).collect();
    let rows = scraped_sample().columns(BOUTS, &lines[0]);
    assert!(lines.len() > 1 && lines[1..].iter().all(|line| rows.contains(line)));
}

#[test]
fn the_readme_shows_the_start_of_a_forecast_on_the_sample() {
    let block =
        include_str!("../../README.md").split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(scraped_sample().ok("forecast --day 12 --top 4").stdout.starts_with(block));
}
