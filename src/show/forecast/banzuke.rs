//! The text of the predicted banzuke.

use super::race::name;
use crate::forecast::{Chance, Competitor, DivisionForecast, NextBanzuke, Placing};
use crate::show::text::page::TextPage;
use crate::show::text::style::Style;
use crate::show::text::table::Align::{Centre, Left, Right};
use crate::show::text::table::{Cell, TextTable, cell};
use crate::show::text::wrap::GLUE;
use crate::show::words::{self, joined, list, or_empty};

pub fn write(page: &mut TextPage, next: &NextBanzuke, outlooks: &[DivisionForecast]) {
    let line = |(rank, sides): (String, [Option<&Placing>; 2])| {
        let [[east, east_now, east_move], [west, west_now, west_move]] =
            sides.map(|placing| placing.map(side).unwrap_or_default());
        [east_move, east_now, east, cell(rank).styled(Style::Bold), west, west_now, west_move]
    };
    page.heading("The next Makuuchi banzuke, predicted");
    let columns = [
        ("Move", Right),
        ("From", Left),
        ("East", Right),
        ("", Centre),
        ("West", Left),
        ("From", Left),
        ("Move", Left),
    ];
    page.table(&TextTable::new(columns, next.rows().map(line)));

    let makuuchi_chance = |man: &Competitor| {
        let mut prospects = outlooks.iter().flat_map(|outlook| &outlook.prospects);
        prospects.find(|prospect| prospect.man.entry.rid == man.entry.rid)?.makuuchi
    };
    let told = |man: &Competitor, chance: Option<Chance>| {
        let chance = or_empty(chance, |chance| chance.to_string());
        format!("{} ({})", name(man), joined([words::rank_and_record(man), chance], ", "))
    };
    let (retired, fallen): (Vec<&Competitor>, _) = next.leaving.iter().partition(|man| man.has_retired);
    page.facts([
        ("Up from Juryo", list(next.newcomers().map(|man| told(man, makuuchi_chance(man))))),
        (
            "Down to Juryo",
            list(fallen.into_iter().map(|man| told(man, makuuchi_chance(man).map(Chance::against)))),
        ),
        ("Retired", list(retired.into_iter().map(|man| told(man, None)))),
    ]);
    page.paragraph(
        Style::Dim,
        "A move is in ranks, and a percentage is the chance that he changes division.",
    );
}

/// His name, his rank and record now, and his move.
fn side(Placing { man, change, .. }: &Placing) -> [Cell; 3] {
    let record = or_empty(man.record, |record| record.to_string());
    let style = change.is_rise().map_or(Style::Dim, |is_rise| if is_rise { Style::Good } else { Style::Bad });
    let now = format!("{:4} {record}", man.entry.rank.as_str()).replace(' ', &GLUE.to_string());
    [cell(name(man)), cell(now).styled(Style::Dim), cell(words::banzuke_move(*change)).styled(style)]
}
