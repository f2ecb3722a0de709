//! What is worked out from the tables, and never stored. Each folder rests on those before it:
//!
//! - `cells` and `terms`: the values that the others work with. `names` finds a man by what was typed.
//! - `account`: how one basho stands, from its own rows alone.
//! - `rating`: everyone's rating, and the chance of each bout.
//! - `rows`: a row of `matchups`, and one of `careers`.
//! - `walk`: takes the basho from the oldest, and hands over each as an [`Analysed`], with those rows.
//!   [`analyse`] reads the tables for it. Only that and [`Directory::read`] do I/O.
//! - `summary`: a [`Tournament`], a [`Biography`] and a [`Rivalry`], made from what the walk hands over.

mod account;
mod cells;
mod names;
pub mod rating;
mod rows;
mod summary;
mod terms;
#[cfg(test)]
mod tests;
mod walk;

pub use account::{
    Account, AsOf, Attendance, Background, Fight, Recency, Roll, Standing, Title, WrestlerDay, WrestlerDays,
    strip_adds_up,
};
pub use cells::decimal::Decimal;
pub use cells::table::{self, Tabular, Value};
pub use names::{Directory, Found, Person, Question, Subject, Unknown};
pub use rows::{Career, Contender, Matchup};
pub use summary::{
    Biography, DivisionDay, Rated, Rivalry, StandingRow, Tournament, WinsAndLosses, leaderboard,
};
pub use terms::kimarite::Kimarite;
pub use terms::ranks::{self, rank_value};
pub use walk::{
    Analysed, BoutHistory, Focus, Matchups, Span, analyse, analyse_one, are_neighbours, has_bouts_to_fetch,
    newest, newest_basho,
};
