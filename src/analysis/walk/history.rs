//! Which basho an answer rests on.

use crate::model::{Basho, BashoData, Which};

/// Some stored basho, which need not follow one another.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub first: Basho,
    pub last: Basho,
    pub count: usize,
}

/// Which of the stored basho have bouts, and which have only their banzuke.
#[derive(Debug, Clone, Copy, Default)]
pub struct BoutHistory {
    pub with_bouts: Option<Span>,
    /// Those whose bouts the site has, and the tables do not.
    pub to_fetch: Option<Span>,
    /// Whether a basho after the first that has bouts, and before the present one, has none or is not stored.
    pub has_gap: bool,
}

impl Span {
    /// These basho, if there are any, and a later one.
    pub fn extended(span: Option<Self>, last: Basho) -> Self {
        let (first, count) = span.map_or((last, 0), |span| (span.first, span.count));
        Self { first, last, count: count + 1 }
    }

    /// The `--basho` that takes them all in.
    pub fn which(self) -> Which {
        Which::between(self.first, self.last)
    }
}

impl BoutHistory {
    /// Takes the next stored basho, with the one before it if that is stored.
    pub(super) fn add(&mut self, data: &BashoData, previous: Option<&BashoData>) {
        self.has_gap |=
            self.with_bouts.is_some() && previous.is_none_or(|previous| previous.bouts.is_empty());
        if !data.bouts.is_empty() {
            self.with_bouts = Some(Span::extended(self.with_bouts, data.basho));
        } else if has_bouts_to_fetch(data) {
            self.to_fetch = Some(Span::extended(self.to_fetch, data.basho));
        }
    }
}

/// Whether none of its bouts is stored, though the site has some. It has none of the oldest basho.
pub fn has_bouts_to_fetch(data: &BashoData) -> bool {
    data.bouts.is_empty() && (data.is_finished() && !data.days.is_empty() || data.last_fought_day().is_some())
}
