//! Which basho follow one another.

use std::collections::BTreeSet;

use crate::model::Basho;

/// A menu that skips more basho in a row than this is a partial mirror's, such as one with only even years.
const MOST_CANCELLED: usize = 3;

/// Whether it is known that no basho lies between the two: from the site's `menu` if it has both,
/// and otherwise from the calendar.
pub fn are_neighbours(earlier: Basho, later: Basho, menu: &BTreeSet<Basho>) -> bool {
    let is_regular = earlier >= Basho::FIRST_REGULAR;
    if menu.contains(&earlier) && menu.contains(&later) {
        let skipped = earlier.later().take_while(|&basho| basho < later);
        menu.range(earlier..).nth(1) == Some(&later) && (!is_regular || skipped.count() <= MOST_CANCELLED)
    } else {
        is_regular && earlier.later().next() == Some(later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_decides_where_it_can_and_the_calendar_elsewhere() {
        let basho = |text: &str| text.parse::<Basho>().unwrap();
        let menu = ["194906", "194910", "195001", "202811", "203001", "203005"].map(basho).into();
        for (earlier, later, expected) in [
            ("194910", "195001", true),
            ("194906", "195001", false),
            ("203001", "203005", true),
            ("202811", "203001", false),
            ("203005", "203007", true),
            ("202511", "202601", true),
            ("202509", "202601", false),
            ("201101", "201105", true),
            ("202003", "202007", true),
            ("195701", "195703", false),
        ] {
            assert_eq!(are_neighbours(basho(earlier), basho(later), &menu), expected, "{earlier} {later}");
        }
    }
}
