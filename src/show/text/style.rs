//! Emphasis, which only ever repeats what the text says.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
    Notable,
}

impl Style {
    pub fn paint(self, text: &str, has_colour: bool) -> String {
        let code = match self {
            Self::Plain => None,
            Self::Bold => Some(1),
            Self::Dim => Some(2),
            Self::Bad => Some(31),
            Self::Good => Some(32),
            Self::Notable => Some(33),
        };
        match code {
            Some(code) if has_colour && !text.is_empty() => format!("\x1b[{code}m{text}\x1b[0m"),
            _ => text.into(),
        }
    }
}
