//! The text of a forecast while there are bouts to come.

use std::cmp::Reverse;

use crate::forecast::{Chance, Competitor, DivisionForecast, KeyBout, KeyCorner, Prospect};
use crate::model::Division;
use crate::show::text::page::TextPage;
use crate::show::text::style::Style;
use crate::show::text::table::Align::{Left, Right};
use crate::show::text::table::{Cell, TextTable, cell};
use crate::show::words;

/// A man is near the border of Makuuchi if he crosses it at least this often.
const NEAR_THE_BORDER: f64 = 0.1;
const MOST_KEY_BOUTS: usize = 5;
/// A bout that is expected to move the title by less than this is not worth a line.
const ONE_POINT: f64 = 0.01;

pub(super) fn name(man: &Competitor) -> String {
    words::name(&man.entry.shikona, man.entry.rid)
}

/// His rank, his two names and his record.
fn who(man: &Competitor) -> [Cell; 4] {
    let rank = cell(&man.entry.rank).styled(Style::Dim);
    [rank, cell(name(man)), cell(words::kanji(&man.entry.shikona)), Cell::of(man.record)]
}

/// After the last bout, only the champion or the men of the playoff are listed.
pub fn title(page: &mut TextPage, outlook: &DivisionForecast, has_ended: bool, top: usize) {
    let is_decided = outlook.prospects.iter().any(|prospect| prospect.man.is_champion);
    page.heading(match (is_decided, has_ended) {
        (true, true) => "Champion",
        (true, false) => "The title is decided",
        (false, true) => "Tied for the title, with no playoff result stored",
        (false, false) => "Title race",
    });
    let line = |prospect: &Prospect| {
        let [rank, name, kanji, record] = who(prospect.man);
        let to_come = |text: String| Cell::of((!has_ended).then_some(text));
        [
            rank,
            name,
            kanji,
            record,
            cell(prospect.yusho).styled(Style::Bold),
            to_come(format!("{:.1}", prospect.expected_wins.to_f64())),
            to_come(prospect.kachikoshi.to_string()),
            Cell::of((prospect.man.is_out && !has_ended).then_some("out")).styled(Style::Bad),
        ]
    };
    let columns = [
        ("", Left),
        ("", Left),
        ("", Left),
        ("Record", Right),
        ("Title", Right),
        ("Final wins", Right),
        ("Kachi-koshi", Right),
        ("", Left),
    ];
    let listed = outlook.prospects.iter().filter(|prospect| !has_ended || prospect.man.can_win_yusho);
    page.table(&TextTable::new(columns, listed.take(top).map(line)));

    let others = outlook.prospects.iter().skip(top).filter(|prospect| prospect.man.can_win_yusho).count();
    if others > 0 {
        page.paragraph(Style::Dim, &format!("  and {others} more who can still win"));
    }
}

pub fn stakes(page: &mut TextPage, outlook: &DivisionForecast) {
    let line = |prospect: &Prospect| {
        let (stake, chance) = prospect.stake?;
        let [rank, name, kanji, record] = who(prospect.man);
        Some([
            rank,
            name,
            kanji,
            record,
            cell(words::stake(stake)),
            cell(words::stake_outcome(prospect.man, chance)).styled(Style::Bold),
        ])
    };
    let lines: Vec<_> = outlook.prospects.iter().filter_map(line).collect();
    if !lines.is_empty() {
        page.heading("At stake");
        page.table(&TextTable::new([Left, Left, Left, Right, Left, Right].map(|align| ("", align)), lines));
    }
}

/// The men who may well leave Makuuchi, and those who may well enter it.
pub fn border(page: &mut TextPage, outlooks: &[DivisionForecast], top: usize) {
    for (division, heading, column) in [
        (Division::Makuuchi, "Near the drop from Makuuchi", "Stays"),
        (Division::Juryo, "Near promotion to Makuuchi", "Goes up"),
    ] {
        let crosses = |chance: Chance| if division == Division::Juryo { chance } else { chance.against() };
        let prospects =
            outlooks.iter().filter(|outlook| outlook.division == division).flat_map(|it| &it.prospects);
        let mut near: Vec<_> =
            prospects.filter_map(|prospect| Some((prospect.man, prospect.makuuchi?))).collect();
        near.retain(|&(_, chance)| crosses(chance).to_f64() >= NEAR_THE_BORDER);
        near.sort_by_key(|&(_, chance)| Reverse(crosses(chance)));
        let line = |&(man, chance): &(&Competitor, Chance)| {
            let [rank, name, kanji, record] = who(man);
            let out = Cell::of(man.is_out.then_some("out")).styled(Style::Bad);
            [rank, name, kanji, record, cell(chance).styled(Style::Bold), out]
        };
        if !near.is_empty() {
            page.heading(heading);
            let columns =
                [("", Left), ("", Left), ("", Left), ("Record", Right), (column, Right), ("", Left)];
            page.table(&TextTable::new(columns, near.iter().take(top).map(line)));
        }
    }
}

pub fn key_bouts(page: &mut TextPage, outlook: &DivisionForecast, top: usize) {
    let bouts: Vec<_> = outlook.key_bouts.iter().filter(|bout| bout.swing >= ONE_POINT).collect();
    if bouts.is_empty() {
        return;
    }
    let corner = |KeyCorner { man, yusho_after }: &KeyCorner| {
        [
            cell(name(man)),
            Cell::of(yusho_after.map(|[won, _]| won)),
            Cell::of(yusho_after.map(|[_, lost]| lost)),
        ]
    };
    let line = |bout: &KeyBout| {
        let [[east, east_won, east_lost], [west, west_won, west_lost]] = bout.corners.each_ref().map(corner);
        [cell(bout.day).styled(Style::Dim), east, east_won, east_lost, west, west_won, west_lost]
    };
    page.heading("Bouts that move the title most, with each man's chance of it");
    let (won, lost) = (("If won", Right), ("If lost", Right));
    let columns = [("Day", Right), ("East", Left), won, lost, ("West", Left), won, lost];
    page.table(&TextTable::new(columns, bouts.into_iter().take(top.min(MOST_KEY_BOUTS)).map(line)));
}
