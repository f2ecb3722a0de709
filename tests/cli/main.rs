//! The real binary against a stand-in site on loopback. A module for each command or rule.

mod cache;
mod corpus;
mod export;
mod files;
mod https;
mod import;
mod interruption;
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
mod usage;
mod verify;
mod writing;
