//! The real binary against a stand-in site on loopback. A module for each command or rule.

mod sample;
mod support;
