//! The many ways in which people type one ring name.

/// Letters that stand for one another: vowels with macrons or circumflexes, and old forms of kanji.
const VARIANTS: [(&str, char); 12] = [
    ("āâ", 'a'),
    ("īî", 'i'),
    ("ūû", 'u'),
    ("ēê", 'e'),
    ("ōô", 'o'),
    ("髙", '高'),
    ("﨑", '崎'),
    ("櫻", '桜'),
    ("國", '国'),
    ("澤", '沢'),
    ("濱", '浜'),
    ("邊", '辺'),
];

/// Spellings that sound alike, but may tell two men apart, as with 貴ノ花 and 貴乃花.
const SOUNDALIKES: [(&str, &str); 15] = [
    ("oh", "o"),
    ("ou", "o"),
    ("oo", "o"),
    ("uu", "u"),
    ("mb", "nb"),
    ("mm", "nm"),
    ("mp", "np"),
    ("tch", "cch"),
    ("の", "ノ"),
    ("乃", "ノ"),
    ("之", "ノ"),
    ("竜", "龍"),
    ("冨", "富"),
    ("ケ", "ヶ"),
    ("嶋", "島"),
];

/// The name in lower case, without macrons, punctuation or a given name: `Hakuhō Shō` is `hakuho`.
pub fn plain(name: &str) -> String {
    let ring_name = name.split_whitespace().next().unwrap_or_default();
    let letters = ring_name.chars().map(narrow).flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric());
    let usual =
        |c: char| VARIANTS.iter().find(|(variants, _)| variants.contains(c)).map_or(c, |&(_, usual)| usual);
    letters.map(|c| if c.is_ascii() { c } else { usual(c) }).collect()
}

/// The name as it sounds: `Hakuhou` and `Hakuhoh` are `hakuho` too.
pub fn loose(name: &str) -> String {
    SOUNDALIKES.iter().fold(plain(name), |name, (spelling, sound)| name.replace(spelling, sound))
}

/// A Japanese keyboard types letters and digits at full width.
fn narrow(c: char) -> char {
    let offset = u32::from('！') - u32::from('!');
    if ('！'..='～').contains(&c) { char::from_u32(u32::from(c) - offset).unwrap_or(c) } else { c }
}
