//! For reading a value from text, and saying what was expected.

/// Text that does not spell the value asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Expected(pub &'static str);

/// Text that spells none of an enum's variants.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .0.join(" "))]
pub struct NotOneOf(&'static [&'static str]);

pub fn not_one_of<T: strum::VariantNames>(_text: &str) -> NotOneOf {
    NotOneOf(T::VARIANTS)
}

/// Reads ASCII digits and nothing else into an integer type: `str::parse` would also take a sign.
#[inline]
pub fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.as_bytes().first()?.is_ascii_digit().then(|| text.parse().ok())?
}
