//! Fits the constants of the rating and of the forecast: `cargo bench --bench fit -- DIR [rating|forecast]`,
//! where `DIR` is a data directory that holds every basho from 1989 on.
//!
//! Each is printed as its constants.rs has it. The forecast is fitted with the rating that is compiled in.

mod evaluation;
mod fields;
mod forecast;
mod newton;
mod objective;
mod rating;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let Some(dir) = arguments.next() else {
        println!("The fit needs real bouts, so it is passed over. Run `cargo bench --bench fit -- DIR`.");
        return Ok(());
    };
    let dir = Path::new(&dir);
    match arguments.next().as_deref() {
        None => rating::run(dir).and_then(|()| forecast::run(dir)),
        Some("rating") => rating::run(dir),
        Some("forecast") => forecast::run(dir),
        Some(other) => Err(format!("cannot fit `{other}`; choose rating or forecast").into()),
    }
}
