//! The fourteen records. Each is a file of SQL that gives `rid`, `value`, `first_basho` and `last_basho`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The chosen rows of `careers`.
    Careers,
    /// The basho before them too.
    WholeCareers,
    /// The wins of one chosen man over another. Such a record is held by a pair.
    Meetings,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RecordKind {
    pub name: &'static str,
    /// `Most titles`.
    pub title: &'static str,
    /// What the value counts, for the heading of its column.
    pub unit: &'static str,
    pub sql: &'static str,
    /// The further columns that the file gives.
    pub details: &'static [&'static str],
    pub is_least_best: bool,
    pub basis: Basis,
    /// What a reader may not expect of how it is counted.
    pub rule: &'static str,
}

macro_rules! kind {
    ($name:literal, $title:literal, $unit:literal $(, $field:ident: $value:expr)*) => {
        RecordKind { $($field: $value,)* ..usual($name, $title, $unit, include_str!(concat!("records/", $name, ".sql"))) }
    };
}

const fn usual(name: &'static str, title: &'static str, unit: &'static str, sql: &'static str) -> RecordKind {
    RecordKind { name, title, unit, sql, details: &[], is_least_best: false, basis: Basis::Careers, rule: "" }
}

pub static KINDS: [RecordKind; 14] = [
    kind!("titles", "Most titles", "Titles"),
    kind!("zensho", "Most basho with every bout won", "Zensho"),
    kind!("wins", "Most wins", "Wins", details: &["losses"]),
    kind!("kinboshi", "Most kinboshi", "Kinboshi"),
    kind!("prizes", "Most special prizes", "Prizes"),
    kind!("appearances", "Most basho", "Basho"),
    kind!("rating", "Highest rating", "Rating", details: &["rank"]),
    kind!("youngest", "Youngest", "Age", details: &["rank"], is_least_best: true,
        rule: "An age is that on day 1 of his first stored basho there."),
    kind!("oldest", "Oldest", "Age", details: &["rank"], rule: "An age is that on day 1 of his last stored basho there."),
    kind!("fastest", "Fewest ranked basho before his first", "Basho", details: &["first_rank"], is_least_best: true,
        basis: Basis::WholeCareers, rule: "A man is listed only if all his earlier basho are stored."),
    kind!("year", "Most wins of a year", "Wins", details: &["losses", "year"]),
    kind!("streak", "Most wins in a row", "Wins", rule: "An absence does not end a streak, and a playoff does not count."),
    kind!("kachikoshi", "Most winning basho in a row", "Basho"),
    kind!("rivalries", "Most meetings", "Meetings", details: &["wins", "losses"], basis: Basis::Meetings,
        rule: "Forfeits count, and playoffs do not."),
];
