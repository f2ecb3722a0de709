//! How far the incoming rows are believed against the stored ones.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// They are older. They add the rows that are missing, and change none.
    AddOnly,
    /// They are some of a page's rows, and say nothing of the others.
    Partial,
    /// They are a whole page, but a stored row whose key it lacks is kept.
    Upsert,
    /// They are a whole page.
    Replace,
    /// They are a whole page, and are taken whatever they lose.
    Force,
    /// As `Force`, for when the site has taken back the page that the stored rows come from.
    Withdraw,
}
