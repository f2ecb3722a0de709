//! The names beside a chart's lines.

/// In pixels.
pub const LABEL_HEIGHT: usize = 19;
/// The last label's middle stays this far above the chart's foot.
const MARGIN: usize = 7;

/// The `y` of each label: as near its line's end as the other labels and the chart's foot allow.
pub fn spread(ends: &[usize], height: usize) -> Vec<usize> {
    let mut labels = ends.to_vec();
    let mut from_top: Vec<&mut usize> = labels.iter_mut().collect();
    from_top.sort();
    let mut free = 0;
    for (labels_below, y) in from_top.into_iter().rev().enumerate().rev() {
        *y = (*y).max(free).min(height.saturating_sub(labels_below * LABEL_HEIGHT + MARGIN));
        free = *y + LABEL_HEIGHT;
    }
    labels
}
