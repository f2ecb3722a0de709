//! The domain: types that cannot hold nonsense. Nothing here does I/O.

mod banzuke;
mod basho;
mod bout;
mod page;
mod rank;
mod rikishi;
mod strip;
mod text;
mod time;
mod which;

pub use banzuke::{Award, Banzuke, BashoInfo, Entry, Listing, Record, Status};
pub use basho::{Basho, Day, Event};
pub use bout::{Bout, Corner, Pairing, ResultType, Results, is_figures, means_draw};
pub use page::{Fetched, Origin, Page, SITE};
pub use rank::{Division, Rank, Side};
pub use rikishi::{Bio, Measure, Profile, Rid, Shikona};
pub use strip::{Mark, Strip};
pub use text::{Text, fingerprint};
pub use time::Timestamp;
pub use which::Which;

/// Text that does not spell the value asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Expected(pub &'static str);

/// Declares an enum whose variants each have one spelling in the tables.
macro_rules! spelled_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $spelling:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $spelling)] $variant),+
        }

        impl $name {
            #[allow(dead_code, reason = "only the enums that a column is checked against need it")]
            pub const SPELLINGS: &[&str] = &[$($spelling),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::model::Expected;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($spelling => Ok(Self::$variant),)+
                    _ => Err($crate::model::Expected(concat!("one of:", $(" ", $spelling),+))),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

/// Stores a type in JSON as the text of its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

use serde_as_text;
pub(crate) use spelled_enum;

/// Reads ASCII digits and nothing else: `str::parse` would also take a sign.
pub fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}
