//! What a table is, each table declared once, and how its values are spelled.

pub mod col;
pub mod row;
pub mod table;
pub mod tables;
mod value;
