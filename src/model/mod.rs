//! The domain: types that cannot hold nonsense. Nothing here does I/O.

mod banzuke;
mod basho;
mod basho_data;
mod bout;
mod error;
mod page;
mod rank;
mod rikishi;
mod spelling;
mod strip;
mod text;
mod time;
mod which;

pub use banzuke::{Award, Banzuke, BashoInfo, Entry, Listing, Record, Status};
pub use basho::{Basho, Day, Event};
pub use basho_data::{BashoData, Flaw};
pub use bout::{
    Bout, Corner, Outcome, Pairing, ResultType, Results, counts_in_records, is_figures, means_draw,
};
pub use error::{Error, ErrorKind, Refusal};
pub use page::{Page, SITE};
pub use rank::{Division, Rank, Side};
pub use rikishi::{Bio, Measure, Profile, Rid, Rikishi, Shikona};
pub use spelling::{Spelling, plain};
pub use strip::{Mark, Strip};
pub use text::{Text, counted, fingerprint, hex, is_blank, is_garbled, is_space, quoted, spells};
pub use time::Timestamp;
pub use which::Which;

/// Text that does not spell the value asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Expected(pub &'static str);

/// Text that spells none of an enum's variants.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .0.join(" "))]
pub struct NotOneOf(&'static [&'static str]);

fn not_one_of<T: strum::VariantNames>(_text: &str) -> NotOneOf {
    NotOneOf(T::VARIANTS)
}

/// Reads ASCII digits and nothing else into an integer type: `str::parse` would also take a sign.
#[inline]
pub fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.as_bytes().first()?.is_ascii_digit().then(|| text.parse().ok())?
}
