//! The next banzuke: what it learns from, and what it needs.

use super::*;

/// On the invented site, the committee never moves a man.
fn a_year() -> World {
    let world = World::with(&[202501, 202503, 202505, 202507, 202509, 202511]);
    world.ok("--basho 2025");
    world
}

fn men_unmoved(world: &World) -> usize {
    let next = forecast(world, "--basho 202511");
    next["banzuke"].as_array().unwrap().iter().filter(|man| man["rank"] == man["current_rank"]).count()
}

fn lose_bouts(world: &World) {
    world.edit(BOUTS, |table| table.split_inclusive('\n').take(1).collect());
}

#[test]
fn the_committees_ways_are_learned_from_the_stored_banzuke() {
    let year = a_year();
    let one_basho = year.twin();
    one_basho.ok("--basho 202511");
    assert!(men_unmoved(&year) > men_unmoved(&one_basho));
    year.ok("forecast").prints("learned from 5 stored banzuke");
    one_basho.ok("forecast").prints("built-in weights");
}

#[test]
fn nothing_is_learned_from_a_later_banzuke() {
    let year = a_year();
    let then = year.twin();
    then.ok("--basho 202501..202505");
    assert_eq!(forecast(&year, "--basho 202505"), forecast(&then, "--basho 202505"));
}

#[test]
fn nothing_is_learned_across_a_basho_that_is_not_stored() {
    let with_gap = a_year().twin();
    with_gap.ok("--basho 202505..202507");
    with_gap.ok("--basho 202511");
    with_gap.ok("forecast").prints("learned from 1 stored banzuke");
}

#[test]
fn ranks_alone_give_the_same_banzuke() {
    let world = a_year();
    let with_bouts = forecast(&world, "");
    lose_bouts(&world);
    assert_eq!(forecast(&world, "")["banzuke"], with_bouts["banzuke"]);
}

#[test]
fn ranks_alone_give_a_past_days_records_and_say_what_they_lack() {
    let world = a_year();
    let with_bouts = forecast(&world, "--day 10");
    lose_bouts(&world);
    let midway = forecast(&world, "--day 10");
    for known in men(&with_bouts) {
        let told = man(&midway, number(known, "rid") as u32);
        assert!(["wins", "losses", "stake"].iter().all(|key| told[key] == known[key]), "{told}");
    }
    assert_eq!(midway["key_bouts"], json!([]));
    assert!(midway["notes"][0].as_str().unwrap().starts_with("No bout of this basho is stored"));
}

#[test]
fn under_juryo_it_is_labelled_as_makuuchis() {
    World::scraped().ok("forecast --division juryo").prints("The next Makuuchi banzuke");
}

#[test]
fn a_man_who_changes_division_is_given_with_his_rank_and_record() {
    let world = World::scraped();
    let (after, text) = (forecast(&world, "--division all"), text(&world, ""));
    let mut moved = 0;
    for man in men(&after).filter(|man| man["division"] != "Makushita") {
        let is_placed = after["banzuke"].as_array().unwrap().iter().any(|placed| placed["rid"] == man["rid"]);
        if is_placed == (man["division"] == "Juryo") {
            let [name, rank] = ["shikona_en", "rank"].map(|key| man[key].as_str().unwrap());
            assert!(text.contains(&format!("{name} ({rank} {}-{}, ", man["wins"], man["losses"])), "{text}");
            moved += 1;
        }
    }
    assert!(moved >= 2);
}

#[test]
fn while_the_basho_runs_the_men_near_the_border_of_makuuchi_are_listed() {
    World::scraped().ok("forecast --day 10").prints("Near the drop").prints("Near promotion to Makuuchi");
}
