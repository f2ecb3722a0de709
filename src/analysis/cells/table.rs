//! What a worked-out table is. Its columns are declared once, and serve CSV, xlsx, SQLite and JSON alike.

use std::fmt;

use chrono::NaiveDate;
use compact_str::CompactString;
use serde::{Serialize, Serializer};

use super::decimal::Decimal;
use crate::model::{Basho, Day, Rid, Text};
use crate::store::Column;

/// A row of a worked-out table.
pub trait Tabular {
    /// The table's name.
    const TABLE: &'static str;
    const COLUMNS: &'static [Column];
    /// The names of the columns that tell one row from another.
    const KEY: &'static [&'static str];

    /// The value in the column at this position: `Null`, or of the column's kind.
    fn value(&self, column: usize) -> Value;

    fn values(&self) -> impl Iterator<Item = Value> {
        (0..Self::COLUMNS.len()).map(|column| self.value(column))
    }
}

/// One cell. It prints as the CSV tables would have it, and serialises as `--json` does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Null,
    /// Never empty.
    Text(CompactString),
    Integer(i64),
    Decimal(Decimal),
    /// A string in JSON, and a number in SQLite and a spreadsheet.
    Basho(Basho),
    Date(NaiveDate),
}

/// Declares a table: each column's name, its kind, and how a row gives its value.
macro_rules! table {
    ($type:ty, $table:literal, key: $key:expr, |$row:ident| { $($name:ident: $kind:ident = $value:expr,)+ }) => {
        impl $crate::analysis::table::Tabular for $type {
            const TABLE: &'static str = $table;
            const KEY: &'static [&'static str] = &$key;
            const COLUMNS: &'static [$crate::store::Column] = &[$(
                $crate::store::Column {
                    name: stringify!($name),
                    kind: $crate::store::Kind::$kind,
                    is_appended: false,
                }
            ),+];

            fn value(&self, column: usize) -> $crate::analysis::table::Value {
                use $crate::analysis::table::Value;
                let readers: &[fn(&Self) -> Value] = &[$(|$row| Value::from($value)),+];
                readers.get(column).map_or(Value::Null, |read| read(self))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use $crate::analysis::table::Tabular;
                serializer.collect_map(Self::COLUMNS.iter().map(|column| column.name).zip(self.values()))
            }
        }
    };
}
pub(crate) use table;

/// Declares the value that each type of field becomes.
macro_rules! values_from {
    ($($type:ty: |$field:ident| $value:expr,)+) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($field: $type) -> Self {
                $value
            }
        }
    )+};
}

values_from! {
    &str: |text| if text.is_empty() { Self::Null } else { Self::Text(text.into()) },
    &Text: |text| Self::from(&**text),
    String: |text| text.as_str().into(),
    bool: |flag| Self::Integer(flag.into()),
    u32: |number| Self::Integer(number.into()),
    i32: |number| Self::Integer(number.into()),
    Rid: |rid| rid.number().into(),
    Day: |day| Self::Integer(day.number() as i64),
    Decimal: |decimal| Self::Decimal(decimal),
    Basho: |basho| Self::Basho(basho),
    NaiveDate: |date| Self::Date(date),
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(field: Option<T>) -> Self {
        field.map_or(Self::Null, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Integer(number) => number.fmt(f),
            Self::Decimal(decimal) => decimal.fmt(f),
            Self::Basho(basho) => basho.fmt(f),
            Self::Date(date) => date.fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Integer(number) => number.serialize(serializer),
            Self::Decimal(decimal) => decimal.serialize(serializer),
            Self::Text(_) | Self::Basho(_) | Self::Date(_) => serializer.collect_str(self),
        }
    }
}
