//! A struct of constants as a list of numbers, which is what a search needs.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Result, Value};

/// Each constant's name and value, in the order of their declaration.
pub fn named(constants: &impl Serialize) -> Result<Vec<(String, f64)>> {
    let fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(constants)?)?;
    fields.into_iter().map(|(name, value)| Ok((name, serde_json::from_value(value)?))).collect()
}

pub fn values(constants: &impl Serialize) -> Result<Vec<f64>> {
    Ok(named(constants)?.into_iter().map(|(_, value)| value).collect())
}

/// The same struct with other values.
pub fn with_values<C: Serialize + DeserializeOwned>(constants: &C, values: &[f64]) -> Result<C> {
    let fields =
        named(constants)?.into_iter().zip(values).map(|((name, _), &value)| (name, Value::from(value)));
    serde_json::from_value(fields.collect())
}
