//! The real binary against a stand-in site on loopback. A module for each command or rule.

mod account;
mod cache;
mod convergence;
mod copies;
mod corpus;
mod events;
mod export;
mod faults;
mod files;
mod fixes;
mod https;
mod import;
mod interruption;
mod kills;
mod losses;
#[cfg(unix)]
mod manual;
mod names;
mod politeness;
mod ranges;
mod ratings;
mod refused;
mod report;
mod sample;
mod scrape;
mod show;
mod simulation;
mod status;
mod support;
mod trust;
mod update;
mod upgrade;
mod usage;
mod verify;
mod withdrawals;
mod writing;
