//! What is worked out from the tables, and never stored. [`analyse`] reads the tables; nothing else does I/O.
//!
//! An [`Account`] says how one basho stands, from its own rows alone.
//!
//! A [`Walk`] takes the basho from the oldest, and hands over each as an [`Analysed`], with its rows of
//! `matchups` and `careers`. A [`Tournament`], a [`Biography`] and a [`Rivalry`] are made from those.

mod account;
mod analysed;
mod background;
mod biography;
mod calendar;
mod career;
mod decimal;
mod field;
mod form;
mod kimarite;
mod leaderboard;
mod matchup;
mod names;
mod ranks;
pub mod rating;
mod read;
mod rivalry;
mod roster;
mod standing_row;
mod table;
#[cfg(test)]
mod tests;
mod tournament;
mod walk;

pub use account::{Account, AsOf, Attendance, Recency, Standing, Title};
pub use analysed::{Analysed, Span};
pub use background::Background;
pub use biography::Biography;
pub use career::Career;
pub use decimal::Decimal;
pub use kimarite::Kimarite;
pub use leaderboard::{Rated, leaderboard};
pub use matchup::{Contender, Matchup};
pub use names::{Directory, Found, Person, Question, Subject, Unknown};
pub use ranks::rank_value;
pub use read::{analyse, analyse_one, newest, newest_basho};
pub use rivalry::{Rivalry, Score};
pub use roster::unlisted;
pub use standing_row::StandingRow;
pub use table::{Tabular, Value};
pub use tournament::{DivisionDay, Tournament};
pub use walk::{Focus, Matchups, Walk};
