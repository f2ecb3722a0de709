//! `Results.aspx`: one day's bouts, or the playoffs.

use std::collections::{HashMap, HashSet};

use scraper::ElementRef;

use super::bout_row::{self, BoutRow};
use super::dom::Navigate;
use super::error::{ParseError, excerpt, expect_short, structure};
use super::frame::{self, Frame};
use super::heading::Heading;
use super::oddities::{Oddities, ValueKind};
use super::strips::MarksOfDay;
use super::verdict::result_images;
use crate::model::{Basho, Bout, Corner, Day, Division, Pairing, Results, Rid, Text};

/// So many bouts are not all won in the same way.
const BOUTS_THAT_VARY: usize = 10;

/// The results of that day, or `None` if the day is not published.
pub fn results(bytes: &[u8], basho: Basho, day: Day) -> Result<Option<Results>, ParseError> {
    let marks = MarksOfDay::skim(frame::before_content(bytes).unwrap_or_default(), day);
    // The cut saves time but is made blindly, so only the whole page can be refused or called empty.
    match frame::without_standings(bytes).map(|page| read(&page, basho, day, &marks)) {
        Some(Ok(Some(results))) => Ok(Some(results)),
        _ => read(bytes, basho, day, &marks),
    }
}

fn read(bytes: &[u8], basho: Basho, day: Day, marks: &MarksOfDay) -> Result<Option<Results>, ParseError> {
    let html = frame::open(bytes)?;
    let frame = Frame::of(&html)?;
    if frame.is_empty() {
        return Ok(None);
    }
    let day_links = frame.day_links()?;
    frame::expect_basho(frame.basho(&frame.menu(), &day_links)?, basho)?;
    let heading = Heading::of(frame.content);
    heading.expect_day(day)?;

    let mut cards = Cards {
        day,
        marks,
        oddities: Oddities::of(basho),
        rows: Vec::new(),
        sizes: HashMap::new(),
        pairs: HashSet::new(),
        techniques: Vec::new(),
        strays: 0,
    };
    cards.read_within(frame.content)?;
    cards.expect_whole(basho)?;
    cards.expect_varied_kimarite()?;
    let Cards { rows, mut oddities, .. } = cards;
    let date = if day.is_playoff() { None } else { heading.date(basho, day, &mut oddities)? };

    let (mut bouts, mut unfought) = (Vec::new(), Vec::new());
    for row in rows {
        match row {
            BoutRow::Fought { bout, .. } => bouts.push(bout),
            BoutRow::Unfought(pairing) => unfought.push(pairing),
        }
    }
    let lists_playoff = day_links.iter().any(|(_, day)| day.is_playoff());
    Ok(Some(Results { basho, day, date, bouts, unfought, lists_playoff, oddities: oddities.end_page()? }))
}

/// Every bout row of a page, numbered down its card and down the page.
struct Cards<'a> {
    day: Day,
    marks: &'a MarksOfDay,
    oddities: Oddities,
    rows: Vec<BoutRow>,
    /// The rows so far under each heading.
    sizes: HashMap<Text, u32>,
    pairs: HashSet<[Option<Rid>; 2]>,
    /// The kimarite, blank or not, of each bout that is marked as won in the ring.
    techniques: Vec<Text>,
    /// Links to wrestlers outside the bout rows.
    strays: usize,
}

impl Cards<'_> {
    fn read_within(&mut self, element: ElementRef) -> Result<(), ParseError> {
        for child in element.child_elements() {
            if child.is("table") && child.has_class("tk_table") {
                self.read_table(child)?;
            } else {
                self.strays += usize::from(child.query_value::<Rid>("Rikishi.aspx", "r").is_some());
                self.read_within(child)?;
            }
        }
        Ok(())
    }

    fn read_table(&mut self, table: ElementRef) -> Result<(), ParseError> {
        let mut card = Text::default();
        for row in table.rows() {
            if bout_row::is_bout(row) {
                self.read_bout(row, &card)?;
            } else if let Some(heading) = row.cells().find(|cell| cell.has_class("tk_kaku")) {
                card = heading.clean_text();
                expect_short(&card)?;
            } else if row.pieces().next().is_some() && row.cells().any(|cell| cell.is("td")) {
                self.strays += row.wrestlers().count();
                let text = excerpt(&row.raw_text());
                self.oddities
                    .odd(ValueKind::Rows, format_args!("a row that is no bout is left out: {text:?}"));
            }
        }
        self.oddities.end_table(&card)
    }

    fn read_bout(&mut self, row: ElementRef, card: &Text) -> Result<(), ParseError> {
        if card.is_empty() {
            return Err(structure("a bout table has no heading"));
        }
        let number = self.sizes.entry(card.clone()).or_default();
        *number += 1;
        let (east, west) = (Corner::default(), Corner::default());
        let place = Pairing { day: self.day, card: card.clone(), number: *number, east, west };
        let row_index = u32::try_from(self.rows.len() + 1).unwrap_or(u32::MAX);
        let is_forfeit = result_images(row).any(|image| image.starts_with("fusen"));
        let row = bout_row::read(row, place, row_index, &mut self.oddities)?;

        // In Mae-zumo and playoffs a pair can meet twice.
        let pairing = row.pairing();
        if pairing.counts() && pairing.wrestlers().count() == 2 {
            if self.pairs.insert([pairing.east.rid, pairing.west.rid]) {
                self.oddities.fine(ValueKind::Pairs);
            } else {
                self.oddities.odd_in_silence(
                    ValueKind::Pairs,
                    format_args!("{card} bout {} is on the page twice", pairing.number),
                );
            }
        }
        if let BoutRow::Fought { bout, .. } = &row {
            self.check_winner(bout);
            if bout.winner.is_some() && !is_forfeit {
                self.techniques.push(bout.kimarite.clone());
            }
        }
        self.rows.push(row);
        Ok(())
    }

    /// One bout that the strips contradict is the site's own slip, which `verify` tells of.
    fn check_winner(&mut self, bout: &Bout) {
        let Pairing { card, number, .. } = &bout.pairing;
        match self.marks.reverse(bout) {
            Some(true) => self.oddities.odd_in_silence(
                ValueKind::Winners,
                format_args!("the strips give {card} bout {number} to the other man"),
            ),
            Some(false) => self.oddities.fine(ValueKind::Winners),
            None => {}
        }
    }

    /// An old page may name only one kind of ending, and leave most of its bouts blank.
    fn expect_varied_kimarite(&self) -> Result<(), ParseError> {
        let named: Vec<&Text> = self.techniques.iter().filter(|kimarite| !kimarite.is_empty()).collect();
        let are_many = named.len() >= BOUTS_THAT_VARY && named.len() * 2 > self.techniques.len();
        if are_many && named.iter().all(|&kimarite| kimarite == named[0]) {
            return Err(structure(format!("every kimarite on it is {:?}", excerpt(named[0]))));
        }
        Ok(())
    }

    /// The checks that need all the rows.
    fn expect_whole(&self, basho: Basho) -> Result<(), ParseError> {
        let pairings = || self.rows.iter().map(BoutRow::pairing);
        let most = |count: usize| count * 2 > self.rows.len();
        // A banner may link to one wrestler, but two could be a bout.
        if self.strays > 1 {
            return Err(structure("it has wrestlers outside the bout tables"));
        }
        if self.rows.is_empty() {
            return Err(structure("it has no bout table"));
        }
        if most(pairings().filter(|pairing| pairing.wrestlers().count() < 2).count()) {
            return Err(structure("most of its rows lack a wrestler"));
        }
        let lost = self.rows.iter().filter(|row| matches!(row, BoutRow::Fought { lost_kimarite: true, .. }));
        if basho >= Basho::FIRST_WITH_ALL_KIMARITE && most(lost.count()) {
            return Err(structure("most of its rows have no place for a kimarite"));
        }
        // Unranked men may meet under any heading, but ranked men meet on a division's card.
        let is_ranked = |pairing: &Pairing| pairing.east.rank.is_ranked() && pairing.west.rank.is_ranked();
        if let Some(Pairing { card, .. }) =
            pairings().find(|pairing| pairing.card.parse::<Division>().is_err() && is_ranked(pairing))
        {
            return Err(structure(format!(
                "ranked wrestlers meet under the unknown heading {:?}",
                excerpt(card)
            )));
        }
        let cards = pairings().filter(|pairing| pairing.number == 1 && pairing.counts());
        if !cards.map(Pairing::division).is_sorted() {
            return Err(structure("its divisions are not in order"));
        }
        Ok(())
    }
}
