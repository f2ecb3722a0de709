//! Rows held in little memory, so that a whole table can be imported at once.

use super::Row;

/// Rows of one width, of at most 32 cells. Each keeps only the cells that differ from the row before it,
/// which leaves a quarter of a bout: its event, day, address and time are its neighbour's.
#[derive(Debug, Default)]
pub(super) struct Packed {
    /// The cells that differ, one after the other.
    text: String,
    /// For each row: four bytes with a bit for each cell that differs, then the lengths of those cells.
    shapes: Vec<u8>,
    last: Row,
    count: usize,
}

impl Packed {
    pub fn push(&mut self, row: &Row) {
        let start = self.shapes.len();
        self.shapes.extend([0; 4]);
        let mut differing = 0_u32;
        for at in (0..row.width()).filter(|&at| self.count == 0 || !row.agrees_at(at, &self.last)) {
            differing |= 1 << at;
            let cell = row.cell(at);
            self.text.push_str(cell);
            put_length(&mut self.shapes, cell.len());
        }
        self.shapes[start..][..4].copy_from_slice(&differing.to_le_bytes());
        self.last.copy_from(row);
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn last(&self) -> Option<&Row> {
        (self.count > 0).then_some(&self.last)
    }

    /// Gives back the memory that was set aside for more rows.
    pub fn shrink(&mut self) {
        // `shrink_to_fit` may leave the block as large as it is.
        (self.text, self.shapes) = (self.text.clone(), self.shapes.clone());
    }

    pub fn each(&self, mut visit: impl FnMut(&Row)) {
        let (mut text, mut shapes) = (&self.text[..], &self.shapes[..]);
        let (mut previous, mut row) = (Row::default(), Row::default());
        while let Some((&differing, lengths)) = shapes.split_first_chunk() {
            shapes = lengths;
            row.clear();
            for at in positions(u32::from_le_bytes(differing)) {
                if at > row.width() {
                    row.extend_from(&previous, row.width()..at);
                }
                let (cell, rest) = text.split_at_checked(take_length(&mut shapes)).unwrap_or_default();
                row.push(cell);
                text = rest;
            }
            row.extend_from(&previous, row.width()..previous.width());
            visit(&row);
            std::mem::swap(&mut row, &mut previous);
        }
    }

    pub fn unpack(&self) -> Vec<Row> {
        let mut rows = Vec::with_capacity(self.count);
        self.each(|row| rows.push(row.clone()));
        rows
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut lines = Vec::new();
        self.each(|row| row.write(&mut lines));
        lines
    }
}

/// The positions of the bits that are set, from the lowest.
fn positions(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(at)
    })
}

/// A length is kept as bytes that add up to it, of which all but the last are full.
const FULL: u8 = u8::MAX;

fn put_length(bytes: &mut Vec<u8>, mut length: usize) {
    while length >= FULL.into() {
        bytes.push(FULL);
        length -= usize::from(FULL);
    }
    bytes.push(length as u8);
}

fn take_length(bytes: &mut &[u8]) -> usize {
    let mut length = 0;
    while let Some(&byte) = bytes.split_off_first() {
        length += usize::from(byte);
        if byte < FULL {
            break;
        }
    }
    length
}

impl<'a> FromIterator<&'a Row> for Packed {
    fn from_iter<I: IntoIterator<Item = &'a Row>>(rows: I) -> Self {
        let mut packed = Self::default();
        rows.into_iter().for_each(|row| packed.push(row));
        packed.shrink();
        packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_back_as_they_were_whatever_the_length_of_a_cell() {
        let with_note = |length: usize| Row::from_iter(["同", &"x".repeat(length), "", "a,b"]);
        let rows = [0, 1, 254, 255, 255, 256, 510, 511, 0].map(with_note);
        assert_eq!(Packed::from_iter(&rows).unpack(), rows);
    }
}
