//! The domain: types that cannot hold nonsense. Nothing here does I/O.

mod banzuke;
mod basho;
mod basho_data;
mod bout;
mod error;
mod expected;
mod page;
mod rank;
mod rikishi;
mod spelling;
mod strip;
mod text;
mod time;
mod which;

pub use banzuke::{Award, Banzuke, BashoInfo, Entry, Listing, Status};
pub use basho::{Basho, Day, Event};
pub use basho_data::{BashoData, Flaw};
pub use bout::{
    Bout, Corner, Outcome, Pairing, ResultType, Results, counts_in_records, is_figures, means_draw,
};
pub use error::{Error, ErrorKind, Refusal};
pub use expected::{Expected, digits};
use expected::{NotOneOf, not_one_of};
pub use page::{Page, SITE};
pub use rank::{Division, Rank, Side};
pub use rikishi::{Bio, Measure, Profile, Rid, Rikishi, Shikona};
pub use spelling::{Spelling, plain};
pub use strip::{Mark, Record, Strip};
pub use text::{Text, counted, fingerprint, hex, is_blank, is_garbled, is_space, quoted, spells};
pub use time::Timestamp;
pub use which::Which;
