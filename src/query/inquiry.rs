//! A question as SQL, with what is known of the rows that it needs.

use super::filter::Filter;
use super::scope::Scope;
use super::text::Presentation;

pub struct Inquiry {
    /// The statement that gives the rows.
    pub sql: String,
    /// A statement whose one row sums them up.
    pub summary: Option<String>,
    pub scope: Scope,
    /// The statements use no rows of these tables but those that pass.
    pub narrowing: Vec<Filter>,
    /// Whether they read basho before those of the scope, and other men's rows.
    pub looks_back: bool,
    /// On who or what is meant.
    pub doubts: Vec<String>,
    pub presentation: Presentation,
}

impl Inquiry {
    /// A statement of the user's own.
    pub fn statement(sql: String) -> Self {
        Self::new(sql, Scope::default(), Presentation::Plain)
    }

    /// Every table and view, with its columns.
    pub fn tables() -> Self {
        Self::new(include_str!("tables.sql").into(), Scope::default(), Presentation::Tables)
    }

    pub(super) fn new(sql: String, scope: Scope, presentation: Presentation) -> Self {
        Self {
            sql,
            summary: None,
            scope,
            narrowing: Vec::new(),
            looks_back: false,
            doubts: Vec::new(),
            presentation,
        }
    }
}
