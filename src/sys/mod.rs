//! What the program needs of the system: the clock, signals, the terminal and files.

pub mod clock;
pub mod file;
pub mod interrupt;
pub mod staging_name;
pub mod terminal;
pub mod write_fault;
