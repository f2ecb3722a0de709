//! The SQL in docs/recipes.md, run as it is printed.

use super::{export, queries_in, query};
use crate::sample::scraped_sample;
use crate::support::{Progress, World};

const RECIPES: &str = include_str!("../../../docs/recipes.md");

#[test]
fn with_no_bouts_yet_each_recipe_runs_and_finds_no_result() {
    let world = World::with(&[202601]);
    world.change(|basho| basho.progress = Progress::ANNOUNCED);
    world.ok("--basho 202601");
    let database = export(&world);
    for (heading, sql) in queries_in(RECIPES) {
        let rows = query(&database, sql);
        match heading {
            "# Recipes" => assert!(rows.contains(&"900001 Nekonishiki 202601 202601".into())),
            "A wrestler's career" => assert!(rows.len() == 1 && rows[0].starts_with("202601 Takokaze")),
            "A predictor in ten lines" => {
                assert_eq!((rows, sql.trim().lines().count()), (vec!["0 ~ ~".into()], 10))
            }
            _ => assert_eq!(rows, [""; 0], "{heading}"),
        }
    }
}

#[test]
fn on_the_sample_the_recipes_agree_with_its_bouts() {
    let world = scraped_sample();
    let (database, basho) = (export(&world), world.site().tournaments[0].clone());
    let answers: Vec<_> =
        queries_in(RECIPES).into_iter().map(|(heading, sql)| (heading, query(&database, sql))).collect();
    let answer = |wanted| &answers.iter().find(|(heading, _)| *heading == wanted).unwrap().1;

    let playoff = basho.bouts.last().unwrap();
    let champion = basho.wrestler(playoff.rids[1]);
    assert!(
        answer("A wrestler's career")[0]
            .starts_with(&format!("202602 {} {} 11 4", champion.en, champion.rank))
    );
    let meetings = basho.bouts.iter().filter(|bout| bout.rids.iter().all(|rid| playoff.rids.contains(rid)));
    assert_eq!(answer("A head-to-head").len(), meetings.count());
    let fought = basho.bouts.iter().filter(|bout| bout.day <= 15 && bout.kimarite != "fusen");
    let fought: Vec<_> = fought.filter(|bout| bout.division != "Mae-zumo").collect();
    // With nothing to learn from, it is a coin.
    assert!(answer("A predictor in ten lines")[0].starts_with(&format!("{} 0.25 ", fought.len())));
    let throws = fought.iter().filter(|bout| bout.division == "Makuuchi" && bout.kimarite == "uwatenage");
    let throws = format!("2020 nagete {} ", throws.count());
    assert!(answer("Kimarite families over time").iter().any(|row| row.starts_with(&throws)));

    let strips = query(&database, "SELECT replace(replace(hoshitori, '□', '○'), '■', '●') FROM careers");
    let runs = strips.iter().flat_map(|strip| strip.split('●')).map(|run| run.matches('○').count());
    assert!(answer("The longest streaks")[0].starts_with(&format!("{} ", runs.max().unwrap())));
}
