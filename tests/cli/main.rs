//! The real binary against a stand-in site on loopback. A module for each command or rule.

mod export;
mod import;
mod report;
mod sample;
mod support;
