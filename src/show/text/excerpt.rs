//! Tables that `--top` cuts short, which always say so.

use std::num::NonZeroUsize;

use super::page::TextPage;
use super::style::Style;

/// The last `top` of some rows, which are oldest first, after a line that tells of the earlier ones.
pub fn latest<'a, T>(page: &mut TextPage, rows: &'a [T], top: Option<NonZeroUsize>, noun: &str) -> &'a [T] {
    let (all, shown) = (rows.len(), shown(rows, top));
    if shown < all {
        page.paragraph(
            Style::Dim,
            &format!("The latest {shown} of {all} {noun}; --top {all} lists them all."),
        );
    }
    &rows[all - shown..]
}

/// The first `top`, after a line that tells of the rest.
pub fn first<'a, T>(page: &mut TextPage, rows: &'a [T], top: Option<NonZeroUsize>, noun: &str) -> &'a [T] {
    let (all, shown) = (rows.len(), shown(rows, top));
    if shown < all {
        page.paragraph(Style::Dim, &format!("The top {shown} of {all} {noun}."));
    }
    &rows[..shown]
}

fn shown<T>(rows: &[T], top: Option<NonZeroUsize>) -> usize {
    top.map_or(rows.len(), |top| top.get().min(rows.len()))
}
