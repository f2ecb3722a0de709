//! The account, on invented basho.

use super::*;
use crate::analysis::tests::{basho, bout, entry, rid};
use crate::model::{Award, BashoInfo, Pairing, Record, Strip, Text};

fn day(number: usize) -> AsOf {
    AsOf::Day(Day::new(number).unwrap())
}

fn info(data: &BashoData, status: Status) -> Option<BashoInfo> {
    let text = Text::default;
    Some(BashoInfo {
        basho: data.basho,
        name: text(),
        city: text(),
        venue: text(),
        start: None,
        end: None,
        status,
    })
}

/// Each day 1 meets 3 and 2 meets 4, and they win but on the days that are listed for them.
fn race(losses: [&[usize]; 2]) -> BashoData {
    let mut bouts = Vec::new();
    for day in 1..=15 {
        for (men, losses) in [[1, 3], [2, 4]].into_iter().zip(losses) {
            bouts.push(bout(day, if losses.contains(&day) { [men[1], men[0]] } else { men }, "yorikiri"));
        }
    }
    let mut data = basho("202601", bouts);
    data.entries.truncate(4);
    data
}

/// Makes the chosen bouts pairings again.
fn unfight(data: &mut BashoData, is_chosen: impl Fn(&Pairing) -> bool) {
    let chosen = data.bouts.extract_if(.., |bout| is_chosen(&bout.pairing));
    data.scheduled.extend(chosen.map(|bout| bout.pairing));
}

/// The status of Makuuchi, then its champion and the day if they are known.
fn told(data: &BashoData, is_superseded: bool, as_of: AsOf) -> String {
    let DivisionAccount { status, title, .. } =
        Account::new(data, is_superseded).division(Division::Makuuchi, as_of);
    match title {
        Some(Title { champion, day: Some(day) }) => format!("{status}, {champion} on {day}"),
        Some(Title { champion, day: None }) => format!("{status}, {champion}"),
        None => status.to_string(),
    }
}

fn standing(data: &BashoData, division: Division, as_of: AsOf, number: usize) -> Standing {
    let standings = Account::new(data, false).division(division, as_of).standings;
    standings.into_iter().find(|man| man.rid == rid(number)).unwrap()
}

#[test]
fn a_title_is_decided_on_the_day_that_nobody_can_catch_the_leader() {
    let data = race([&[], &[2, 14]]);
    let moments = [AsOf::Eve, day(13), day(14), day(15), AsOf::Now];
    let expected = ["announced", "running", "running, 1 on 14", "finished, 1 on 14", "finished, 1 on 14"];
    assert_eq!(moments.map(|as_of| told(&data, false, as_of)), expected);
    assert_eq!(
        [day(13), day(14)].map(|as_of| standing(&data, Division::Makuuchi, as_of, 2).can_win),
        [true, false]
    );
}

#[test]
fn a_division_runs_until_its_last_bout_whatever_the_page_says() {
    let mut data = race([&[], &[2]]);
    data.info = info(&data, Status::Finished);
    data.entries[0].awards = vec![Award::Yusho];
    unfight(&mut data, |pairing| pairing.day == Day::LAST && pairing.number == 1);
    assert_eq!(told(&data, false, AsOf::Now), "running");
    assert_eq!(standing(&data, Division::Makuuchi, AsOf::Now, 1).marks.len(), 14);

    data.scheduled.clear();
    data.bouts.retain(|bout| bout.pairing.day < Day::LAST);
    assert_eq!(told(&data, false, AsOf::Now), "running");
    assert!(!Account::new(&data, false).is_over() && Account::new(&data, true).is_over());
}

#[test]
fn a_tie_ends_with_its_playoff_the_banzukes_word_or_a_later_basho() {
    let mut data = race([&[1], &[2]]);
    assert_eq!(
        [false, true].map(|is_superseded| told(&data, is_superseded, AsOf::Now)),
        ["running", "finished"]
    );
    let unknown = Account::new(&data, true).division(Division::Makuuchi, AsOf::Now).standings;
    assert_eq!(
        unknown.iter().map(|man| man.is_champion).collect::<Vec<_>>(),
        [None, None, Some(false), Some(false)]
    );

    let mut marked = data.clone();
    marked.entries[1].awards = vec![Award::Yusho];
    assert_eq!(told(&marked, false, AsOf::Now), "finished, 2 on 16");

    data.bouts.push(bout(16, [2, 1], "yorikiri"));
    assert_eq!([day(14), day(15)].map(|as_of| told(&data, false, as_of)), ["running", "finished, 2 on 16"]);
    unfight(&mut data, |pairing| pairing.day.is_playoff());
    assert_eq!(told(&data, false, AsOf::Now), "running");
}

#[test]
fn a_missing_day_is_taken_from_the_strips_or_stays_unknown() {
    let mut data = race([&[], &[2, 5, 6]]);
    data.bouts.retain(|bout| bout.pairing.day.number() != 3);
    assert_eq!(standing(&data, Division::Makuuchi, day(3), 1).record, None);
    assert_eq!(told(&data, true, AsOf::Now), "finished, 1");

    for (entry, strip) in data.entries.iter_mut().zip(["○○○", "○●○", "●●●", "●○●"]) {
        entry.strip = Strip::new(strip);
    }
    assert_eq!(told(&data, true, AsOf::Now), "finished, 1 on 13");
}

#[test]
fn a_basho_that_was_left_halfway_has_no_champion() {
    let mut data = race([&[], &[2]]);
    data.bouts.retain(|bout| bout.pairing.day.number() <= 8);
    data.info = info(&data, Status::Finished);
    assert_eq!(told(&data, true, AsOf::Now), "running");
}

#[test]
fn a_banzuke_that_is_behind_the_bouts_does_not_give_the_final_record() {
    let mut data = race([&[], &[2]]);
    data.entries[0].record = Some(Record { wins: 14, ..Record::default() });
    assert_eq!(standing(&data, Division::Makuuchi, AsOf::Now, 1).record.unwrap().wins, 15);
}

#[test]
fn a_return_shows_on_the_next_card_of_any_division() {
    let mut data = race([&[], &[]]);
    data.entries.extend([entry(5, "J1e"), entry(6, "J1w")]);
    let mut forfeit = bout(1, [6, 5], "fusen");
    forfeit.pairing.card = Text::new("Juryo");
    data.bouts = vec![forfeit];
    let attendance = |data: &BashoData| standing(data, Division::Juryo, AsOf::Now, 5).attendance;
    assert_eq!(attendance(&data), Day::new(1).map(Attendance::OutSince));
    data.scheduled.push(bout(3, [4, 5], "").pairing);
    assert_eq!(attendance(&data), Day::new(1).map(Attendance::OutSince));
    data.scheduled.push(bout(2, [4, 5], "").pairing);
    assert_eq!(attendance(&data), Day::new(2).map(Attendance::BackOn));
}

#[test]
fn below_juryo_seven_wins_decide_and_a_visit_to_juryo_does_not() {
    let mut data = race([&[], &[]]);
    data.entries.extend([entry(5, "Ms1e"), entry(6, "Ms1w")]);
    data.bouts.push(bout(15, [5, 6], "yorikiri"));
    data.info = info(&data, Status::Finished);
    let makushita = |data: &BashoData, as_of| Account::new(data, true).division(Division::Makushita, as_of);
    let untold = makushita(&data, AsOf::Now);
    assert_eq!((untold.status, untold.title, untold.standings[0].record), (Status::Finished, None, None));

    data.bouts.pop();
    for day in (1..=13).step_by(2) {
        let mut fought = bout(day, if day % 4 == 1 { [5, 6] } else { [6, 5] }, "yorikiri");
        fought.pairing.card = Text::new("Makushita");
        data.bouts.push(fought);
    }
    let decided = [day(12), day(13)].map(|as_of| makushita(&data, as_of).title);
    assert_eq!(decided, [None, Some(Title { champion: rid(5), day: Day::new(13) })]);
    assert!(makushita(&data, day(15)).is_over() && !makushita(&data, day(14)).is_over());
}

#[test]
fn below_juryo_a_man_is_out_once_he_has_missed_a_round() {
    let mut data = race([&[], &[]]);
    data.entries.extend([entry(5, "Ms1e"), entry(6, "Ms1w")]);
    for day in [2, 3, 10] {
        let mut fought = bout(day, [5, 6], "yorikiri");
        fought.pairing.card = Text::new("Makushita");
        data.bouts.push(fought);
    }
    let told = [1, 5, 6, 8, 9].map(|number| standing(&data, Division::Makushita, day(number), 5).attendance);
    let (out, back) = (Day::new(5).map(Attendance::OutSince), Day::new(10).map(Attendance::BackOn));
    assert_eq!(told, [None, None, out, out, back]);
}

#[test]
fn the_odd_man_of_jonokuchi_waits_a_round_and_is_not_out() {
    let mut data = race([&[], &[]]);
    let strips = ["●–●–●–––○○○–○––", "●–●–●––––––––––", "–○–○–○–○–○–○–––"];
    for (number, strip) in (5..).zip(strips) {
        data.entries.push(entry(number, "Jk1e"));
        data.entries[number - 1].strip = Strip::new(strip);
    }
    let on = |evening, number| standing(&data, Division::Jonokuchi, day(evening), number);
    let out_since = |first| Day::new(first).map(Attendance::OutSince);
    assert!((1..=15).all(|evening| on(evening, 5).attendance.is_none()));
    assert_eq!([on(8, 5).most_wins, on(10, 5).most_wins, on(10, 6).most_wins], [4, 4, 2]);
    assert_eq!([on(8, 6).attendance, on(10, 6).attendance], [None, out_since(7)]);
    assert_eq!([on(14, 7).attendance, on(15, 7).attendance], [None, out_since(13)]);
}

#[test]
fn stray_rows_are_not_the_newest_basho() {
    let (whole, mut stray) = (race([&[], &[]]), basho("209901", vec![bout(1, [1, 2], "")]));
    stray.entries.clear();
    assert!(Recency::of(&whole) > Recency::of(&stray) && !Recency::of(&stray).supersedes(whole.basho));
    stray.entries = whole.entries.clone();
    stray.info = info(&stray, Status::Announced);
    assert!(Recency::of(&stray).supersedes(whole.basho));
}
