//! How a row that is worked out becomes the cells of a table.

pub mod decimal;
pub mod table;
