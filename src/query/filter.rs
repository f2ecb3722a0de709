//! The rows that a question is about, as a `WHERE` clause. This is the one place where a value becomes SQL.

use std::fmt;
use std::ops::RangeInclusive;

use crate::analysis::Value;
use crate::export::{Dataset, RowTest};

/// Conditions that a row of one table must all meet.
#[derive(Clone)]
pub struct Filter {
    pub dataset: Dataset,
    simple: Vec<(&'static str, Allowed)>,
    clauses: Vec<String>,
}

#[derive(Clone)]
enum Allowed {
    Numbers(Vec<RangeInclusive<u32>>),
    Texts(Vec<String>),
}

impl Filter {
    pub fn new(dataset: Dataset) -> Self {
        Self { dataset, simple: Vec::new(), clauses: Vec::new() }
    }

    pub fn equal(&mut self, column: &'static str, number: u32) {
        self.within(column, &[number..=number]);
    }

    pub fn within(&mut self, column: &'static str, spans: &[RangeInclusive<u32>]) {
        self.simple.push((column, Allowed::Numbers(spans.into())));
    }

    pub fn one_of(&mut self, column: &'static str, texts: impl IntoIterator<Item: ToString>) {
        self.simple.push((column, Allowed::Texts(texts.into_iter().map(|text| text.to_string()).collect())));
    }

    /// Adds a condition in SQL, which must be in brackets if it has an `OR`.
    pub fn clause(&mut self, sql: impl Into<String>) {
        self.clauses.push(sql.into());
    }

    /// The conditions on single columns, by which rows that cannot fit are left out of memory.
    pub fn tests(&self) -> Vec<RowTest> {
        let test = |(column, allowed): (&str, Allowed)| -> Option<RowTest> {
            Some((self.dataset.position(column)?, Box::new(move |value| allowed.admits(value))))
        };
        self.simple.iter().cloned().filter_map(test).collect()
    }
}

impl Allowed {
    fn admits(&self, value: &Value) -> bool {
        let number = match value {
            Value::Integer(number) => u32::try_from(*number).ok(),
            Value::Basho(basho) => Some(basho.number()),
            _ => None,
        };
        match (self, value) {
            (Self::Numbers(spans), _) => {
                number.is_some_and(|number| spans.iter().any(|span| span.contains(&number)))
            }
            (Self::Texts(texts), Value::Text(text)) => texts.iter().any(|allowed| allowed == text),
            (Self::Texts(_), _) => false,
        }
    }

    fn sql(&self, column: &str) -> String {
        let span = |span: &RangeInclusive<u32>| match (span.start(), span.end()) {
            (first, last) if first == last => format!("{column} = {first}"),
            (first, last) => format!("{column} BETWEEN {first} AND {last}"),
        };
        let quoted = |text: &String| format!("'{}'", text.replace('\'', "''"));
        match self {
            Self::Numbers(spans) if spans.len() == 1 => spans.iter().map(span).collect(),
            Self::Numbers(spans) => format!("({})", spans.iter().map(span).collect::<Vec<_>>().join(" OR ")),
            Self::Texts(texts) => {
                format!("{column} IN ({})", texts.iter().map(quoted).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let simple = self.simple.iter().map(|(column, allowed)| allowed.sql(column));
        let conditions: Vec<String> = simple.chain(self.clauses.iter().cloned()).collect();
        if conditions.is_empty() { f.write_str("true") } else { f.write_str(&conditions.join("\n    AND ")) }
    }
}
