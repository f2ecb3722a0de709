//! One rating for every wrestler, and a win chance for every bout. docs/rating.md gives the method.

mod belief;
mod constants;
mod entrant;
mod ladder;
mod outlook;
mod ratings;
mod watch;

#[allow(unused_imports, reason = "the commands that use it are being added")]
pub use belief::Rating;
#[allow(unused_imports, reason = "the commands that use it are being added")]
pub use ratings::Ratings;
