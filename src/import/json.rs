//! A JSON array of objects, read an element at a time.

use std::fmt;

use csv::StringRecord;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::header::{Given, Header, names_column};
use super::record::{FileRecord, Visit};
use crate::model::quoted;

/// The table is that of the first object to fit one. The names are those of its columns that any object has.
pub fn header(text: &str) -> Result<Header, String> {
    let mut best: Option<Header> = None;
    let mut seen = StringRecord::new();
    each_element(text, |element| {
        let Element::Object(object) = element else { return Ok(()) };
        let keys = object.keys();
        if keys == seen {
            return Ok(());
        }
        best = match best.take() {
            Some(header) if header.fits() => Some(widened(&header, &keys)),
            other => other.into_iter().chain(Header::nearest(&keys)).min_by_key(Header::distance),
        };
        seen = keys;
        Ok(())
    })?;
    best.ok_or(format!("it has no object with a table's columns as keys; {EXAMPLE}"))?.accepted()
}

const EXAMPLE: &str = r#"write an array such as [{"basho": 202601, "day": 1, "date": "2026-01-11"}]"#;

fn widened(header: &Header, keys: &StringRecord) -> Header {
    let mut names = header.names.clone();
    let own = Header::against(header.table, keys);
    let new_columns = own.places().iter().zip(header.places()).filter(|(_, known)| known.is_none());
    names.extend(new_columns.filter_map(|(place, _)| keys.get((*place)?)));
    Header::against(header.table, &names)
}

pub fn each_record(text: &str, header: &Header, visit: Visit) -> Result<(), String> {
    let mut number = 0;
    each_element(text, |element| {
        number += 1;
        let (cells, given, flaw) = match element {
            Element::Object(object) => object.under(header),
            Element::Other(value) => {
                ([cell(&value)].iter().collect(), header.given, Some("it is not an object".into()))
            }
        };
        visit(FileRecord { number, cells, given, flaw })
    })
}

#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Element {
    Object(Object),
    Other(Value),
}

/// Keys and values as they were written. A map would drop one of two equal keys in silence.
struct Object(Vec<(String, Value)>);

impl Object {
    fn keys(&self) -> StringRecord {
        self.0.iter().map(|(key, _)| key).collect()
    }

    /// The values in the header's order, then any others; the columns that they give; and what is wrong with them.
    fn under(self, header: &Header) -> (StringRecord, Given, Option<String>) {
        let keys = self.keys();
        let own = (keys != header.names).then(|| Header::against(header.table, &keys));
        let given = own.as_ref().unwrap_or(header).given;
        let nested = self.0.iter().find(|(_, value)| value.is_array() || value.is_object());
        let flaw = own.filter(|own| !own.fits()).map(|own| own.to_string()).or_else(|| {
            nested.map(|(key, _)| format!("{} holds a list or an object, not one value", quoted(key)))
        });
        let mut pairs = self.0;
        let mut cells = StringRecord::new();
        for (place, name) in header.names.iter().enumerate() {
            let is_alias =
                |key| header.column_at(place).is_some_and(|column| names_column(key, header.table, column));
            let at = pairs.iter().position(|(key, _)| key == name || is_alias(key));
            cells.push_field(&at.map(|at| cell(&pairs.remove(at).1)).unwrap_or_default());
        }
        cells.extend(pairs.iter().map(|(key, value)| format!("{key}: {value}")));
        (cells, given, flaw)
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

fn each_element(text: &str, mut visit: impl FnMut(Element) -> Result<(), String>) -> Result<(), String> {
    let mut refusal = None;
    let mut parser = serde_json::Deserializer::from_str(text);
    let elements = Elements(|element| visit(element).map_err(|problem| refusal = Some(problem)));
    let read = parser.deserialize_seq(elements).and_then(|()| parser.end());
    read.map_err(|error| refusal.unwrap_or_else(|| format!("it is not a JSON array: {error}; {EXAMPLE}")))
}

/// Hands each element of an array to a function, until that fails.
struct Elements<F>(F);

impl<'de, F: FnMut(Element) -> Result<(), ()>> Visitor<'de> for Elements<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<(), A::Error> {
        while let Some(element) = array.next_element()? {
            self.0(element).map_err(|()| A::Error::custom("refused"))?;
        }
        Ok(())
    }
}
