//! One table's CSV file, which is read and replaced a basho at a time.

mod reader;
pub mod section;
pub mod table_file;
