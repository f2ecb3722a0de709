//! What is worked out from the tables, and never stored. [`analyse`] reads the tables; nothing else does I/O.
//!
//! A [`Walk`] takes the basho from the oldest, and hands over each as an [`Analysed`], with its rows of
//! `matchups` and `careers`. A [`Tournament`], a [`Biography`] and a [`Rivalry`] are made from those.

mod analysed;
mod background;
mod biography;
mod calendar;
mod career;
mod decimal;
mod field;
pub mod fit;
mod form;
mod kimarite;
mod matchup;
mod names;
mod person;
mod ranks;
pub mod rating;
mod read;
mod rivalry;
mod roster;
mod spelling;
mod standing;
mod table;
#[cfg(test)]
mod tests;
mod tournament;
mod walk;

pub use analysed::{Analysed, Span};
pub use background::Background;
pub use biography::Biography;
pub use career::Career;
pub use decimal::Decimal;
pub use kimarite::Kimarite;
pub use matchup::{Contender, Matchup};
pub use names::{Directory, Found};
pub use person::Person;
pub use ranks::rank_value;
pub use read::analyse;
pub use rivalry::{Rivalry, Score};
pub use standing::{Attendance, Standing};
pub use table::{Tabular, Value};
pub use tournament::{DivisionDay, Tournament};
pub use walk::{Focus, Matchups, Walk};
