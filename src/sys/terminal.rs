//! Colour, and the progress bar, which shows only on a terminal.
//!
//! anstream decides on colour for both streams, by `NO_COLOR`, `CLICOLOR_FORCE`, `TERM` and whether the stream
//! is a terminal. It also translates the escape codes for the classic Windows console.

use std::io::{self, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that counts pages, and disappears when it is dropped.
pub fn progress(pages: usize) -> ProgressBar {
    if !tracing::enabled!(tracing::Level::INFO) {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {eta} left  {wide_msg}");
    let bar = ProgressBar::new(pages as u64).with_finish(ProgressFinish::AndClear);
    BARS.add(bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())))
}

/// Whether `stdout` would show colour.
pub fn stdout_has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Standard output, for text that may have colour.
pub fn stdout() -> impl Write {
    anstream::stdout()
}

/// Standard error, written without tearing the progress bar.
pub struct Stderr;

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| anstream::stderr().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
