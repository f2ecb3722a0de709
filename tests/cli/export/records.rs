//! The SQL in docs/records.md, run as it is printed, against the tournaments that the site was given.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{export, queries_in, query};
use crate::support::{BANZUKE, RIKISHI, World};

const RECORDS: &str = include_str!("../../../docs/records.md");

fn season() -> World {
    World::with(&[202601, 202603, 202605])
}

/// Scrapes the site, and gives the rows of each query by its heading.
fn answers(world: &World, change: impl Fn(&str) -> String) -> BTreeMap<&'static str, Vec<String>> {
    world.ok("--basho 2026");
    let database = export(world);
    queries_in(RECORDS).into_iter().map(|(heading, sql)| (heading, query(&database, &change(sql)))).collect()
}

#[test]
fn the_most_wins_are_summed_over_the_year() {
    let world = season();
    let mut years = BTreeMap::new();
    for basho in &world.site().tournaments {
        for man in basho.wrestlers.iter().filter(|man| man.division == "Makuuchi") {
            let (wins, losses) = basho.record(man.rid);
            let year = years.entry((man.rid, man.en.clone())).or_insert((0, 0));
            *year = (year.0 + wins, year.1 + losses);
        }
    }
    let mut years: Vec<_> = years.into_iter().collect();
    years.sort_by_key(|&(_, (wins, losses))| (Reverse(wins), losses));
    let best =
        years.iter().take(10).map(|((_, name), (wins, losses))| format!("2026 {name} {wins} {losses}"));
    assert_eq!(answers(&world, str::to_owned)["Most wins in a year"], best.collect::<Vec<_>>());
}

#[test]
fn champions_are_the_same_with_awards_and_without() {
    let world = season();
    let (mut by_man, mut by_wins) = (BTreeMap::<_, Vec<u32>>::new(), BTreeMap::<_, Vec<String>>::new());
    for basho in &world.site().tournaments {
        let champion = basho.wrestlers.iter().find(|man| man.awards.contains('Y')).unwrap();
        by_man.entry(champion.en.clone()).or_default().push(basho.basho);
        let (wins, _) = basho.record(champion.rid);
        by_wins.entry(Reverse(wins)).or_default().push(format!("{} {}", basho.basho, champion.en));
    }
    let mut by_man: Vec<_> = by_man.into_iter().collect();
    by_man.sort_by_key(|(_, won)| (Reverse(won.len()), won[0]));
    let titles: Vec<_> = by_man
        .iter()
        .map(|(name, won)| format!("{name} {} {} {}", won.len(), won[0], won[won.len() - 1]))
        .collect();
    let records: Vec<_> = by_wins
        .iter()
        .map(|(Reverse(wins), won)| format!("{wins} {} {}", won.len(), won[won.len() - 1]))
        .collect();

    let with_awards = answers(&world, str::to_owned);
    assert_eq!((&with_awards["Most titles"], &with_awards["Champions by record"]), (&titles, &records));
    world.edit(BANZUKE, without_awards);
    let database = export(&world);
    for (heading, sql) in queries_in(RECORDS) {
        assert_eq!(query(&database, sql), with_awards[heading], "{heading}");
    }
}

/// No cell before `awards` has a comma in it.
fn without_awards(table: String) -> String {
    let (header, rows) = table.split_once('\n').unwrap();
    let at = header.split(',').position(|name| name == "awards").unwrap();
    let line = |row: &str| {
        let mut cells: Vec<_> = row.split(',').collect();
        cells[at] = "";
        cells.join(",") + "\n"
    };
    format!("{header}\n{}", rows.lines().map(line).collect::<String>())
}

#[test]
fn the_youngest_at_a_rank_is_the_last_born_in_his_first_basho() {
    let world = season();
    let youngest = &answers(&world, str::to_owned)["The youngest at each rank"];
    let (first, men) = (world.site().tournaments[0].clone(), world.rows(RIKISHI));
    let born = |rid: u32| -> NaiveDate {
        men.iter().find(|man| man["rid"] == rid.to_string()).unwrap()["birth_date"].parse().unwrap()
    };
    let juryo = first.wrestlers.iter().filter(|man| man.division == "Juryo");
    let man = juryo.max_by_key(|man| born(man.rid)).unwrap();
    let age = ((first.date(1) - born(man.rid)).num_days() as f64 / 3.6525).round() / 100.0;
    assert!(youngest.iter().map(|row| &row[..1]).eq(["Y", "O", "S", "K", "M", "J"]));
    assert_eq!(youngest.last(), Some(&format!("J {} 202601 {age}", man.en)));
}

#[test]
fn a_rank_and_record_lead_to_the_rank_of_the_next_basho() {
    let world = World::with(&[202601, 202603]);
    let first = world.site().tournaments[0].clone();
    let man = first.wrestlers.iter().find(|man| man.rank == "M1w").unwrap();
    let his_wins = format!("now.wins = {}", first.record(man.rid).0);
    let led =
        &answers(&world, |sql| sql.replace("now.wins = 8", &his_wins))["Where a rank and record have led"];
    let next_rank = world.site().tournaments[1].wrestler(man.rid).rank.clone();
    assert_eq!(led.last(), Some(&format!("{next_rank} 1 202601 {}", man.en)));
}
