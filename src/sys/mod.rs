//! What the program needs of the system: the clock, signals, the terminal and files.

pub mod clock;
pub mod file_system;
pub mod file_version;
pub mod interrupt;
pub mod terminal;
