//! Rows held in little memory, so that a whole table can be imported at once.

use super::Row;

/// No UTF-8 text has this byte.
const END_OF_CELL: u8 = 0xff;

/// Rows of one width, of at most 32 cells. Each keeps only the cells that differ from the row before it,
/// which leaves a quarter of a bout: its event, day, address and time are its neighbour's.
#[derive(Debug, Default)]
pub(super) struct Packed {
    /// For each row: four bytes with a bit for each cell that differs, then those cells.
    bytes: Vec<u8>,
    last: Row,
    count: usize,
}

impl Packed {
    pub fn push(&mut self, row: &Row) {
        let start = self.bytes.len();
        self.bytes.extend([0; 4]);
        let mut differing = 0_u32;
        for at in (0..row.width()).filter(|&at| self.count == 0 || !row.agrees_at(at, &self.last)) {
            differing |= 1 << at;
            self.bytes.extend_from_slice(row.bytes(at));
            self.bytes.push(END_OF_CELL);
        }
        self.bytes[start..][..4].copy_from_slice(&differing.to_le_bytes());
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
        self.bytes = self.bytes.clone();
    }

    pub fn each(&self, mut visit: impl FnMut(&Row)) {
        let (mut rest, mut previous, mut row) = (&self.bytes[..], Row::default(), Row::default());
        while let Some((&differing, cells)) = rest.split_first_chunk() {
            rest = cells;
            row.clear();
            let mut differing = u32::from_le_bytes(differing);
            while differing != 0 {
                row.extend_from(&previous, row.width()..differing.trailing_zeros() as usize);
                row.push(take_cell(&mut rest));
                differing &= differing - 1;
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

fn take_cell<'a>(bytes: &mut &'a [u8]) -> &'a str {
    let cell = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    *bytes = bytes.get(cell.len() + 1..).unwrap_or_default();
    cell
}

impl<'a> FromIterator<&'a Row> for Packed {
    fn from_iter<I: IntoIterator<Item = &'a Row>>(rows: I) -> Self {
        let mut packed = Self::default();
        rows.into_iter().for_each(|row| packed.push(row));
        packed.shrink();
        packed
    }
}
