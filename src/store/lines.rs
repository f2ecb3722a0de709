//! Splits a CSV file into rows. A line without quotes, as nearly all are, needs no parser.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use csv_core::ReadRecordResult;

use super::row::{Row, to_csv};

pub(super) struct Lines {
    input: BufReader<Input>,
    parser: csv_core::Reader,
    /// Where the parser puts a row's cells, and the end of each.
    cells: Vec<u8>,
    ends: Vec<usize>,
    position: u64,
    verbatim: bool,
    was_parsed: bool,
}

pub(super) enum LineError {
    Io(io::Error),
    NotUtf8,
}

impl Lines {
    pub fn new(file: File) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, Input { file, has_jumped: false }),
            parser: csv_core::Reader::new(),
            cells: vec![0; 1024],
            ends: vec![0; 32],
            position: 0,
            verbatim: true,
            was_parsed: false,
        }
    }

    /// How many bytes have been read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether the bytes read so far are just what writing their rows would give.
    pub fn is_verbatim(&self) -> bool {
        self.verbatim
    }

    /// Whether the last row went through the parser. No other has quotes.
    pub fn was_parsed(&self) -> bool {
        self.was_parsed
    }

    /// Reads the next line into `row`, and returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, LineError> {
        // The buffer is empty at first, so the header goes to the parser, which drops a byte order mark.
        let plain = plain_line(self.input.buffer());
        self.was_parsed = plain.is_none();
        let Some((line, length)) = plain else { return self.parse(row) };
        row.set_line(simdutf8::basic::from_utf8(line).map_err(|_| LineError::NotUtf8)?);
        self.pass(line.len(), length);
        Ok(true)
    }

    /// Passes over plain lines that start with `prefix`, and counts them. It may stop before the last.
    pub fn skip(&mut self, prefix: &[u8]) -> u64 {
        let mut count = 0;
        while let Some((line, length)) = plain_line(self.input.buffer())
            && line.starts_with(prefix)
        {
            self.pass(line.len(), length);
            count += 1;
        }
        count
    }

    /// Goes on from a later line's start.
    pub fn jump_to(&mut self, position: u64) -> io::Result<()> {
        self.input.seek_relative(position as i64 - self.position as i64)?;
        self.position = position;
        Ok(())
    }

    fn pass(&mut self, text_length: usize, line_length: usize) {
        self.verbatim &= line_length == text_length + "\n".len();
        self.input.consume(line_length);
        self.position += line_length as u64;
    }

    /// Reads a row that has quotes, or that goes on past the buffer.
    fn parse(&mut self, row: &mut Row) -> Result<bool, LineError> {
        let (start, mut filled, mut count) = (self.position, 0, 0);
        loop {
            let input = self.input.fill_buf().map_err(LineError::Io)?;
            let (outcome, read, written, ended) =
                self.parser.read_record(input, &mut self.cells[filled..], &mut self.ends[count..]);
            let ends_line = input[..read].ends_with(b"\n");
            self.input.consume(read);
            self.position += read as u64;
            (filled, count) = (filled + written, count + ended);
            let length = self.position - start;
            match outcome {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.cells.resize(self.cells.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(self.ends.len() * 2, 0),
                ReadRecordResult::Record => {
                    self.copy_cells(count, row)?;
                    self.verbatim = self.verbatim && ends_line && length == to_csv([&*row]).len() as u64;
                    return Ok(true);
                }
                ReadRecordResult::End => {
                    self.verbatim &= length == 0;
                    return Ok(false);
                }
            }
        }
    }

    fn copy_cells(&self, count: usize, row: &mut Row) -> Result<(), LineError> {
        row.clear();
        let mut start = 0;
        for &end in &self.ends[..count] {
            row.push(str::from_utf8(&self.cells[start..end]).map_err(|_| LineError::NotUtf8)?);
            start = end;
        }
        Ok(())
    }
}

/// A file that reads little right after a jump, since the next jump mostly follows a line later.
struct Input {
    file: File,
    has_jumped: bool,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = if std::mem::take(&mut self.has_jumped) { 1024 } else { u64::MAX };
        (&self.file).take(most).read(buffer)
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.has_jumped = true;
        self.file.seek(to)
    }
}

/// The first line's text and its length with the line break, if the line is whole and has no quote.
fn plain_line(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let (line, rest) = bytes.split_at(memchr::memchr3(b'\n', b'\r', b'"', bytes)?);
    match rest {
        [b'\n', ..] => Some((line, line.len() + 1)),
        [b'\r', b'\n', ..] => Some((line, line.len() + 2)),
        _ => None,
    }
}
