//! What may have been meant by a word that is mistyped.

use crate::model::plain;

const MOST_SUGGESTIONS: usize = 4;
/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;
/// That of a word that holds what was typed, as `shikona_en` holds `shikona`.
const LIKENESS_OF_A_PART: f64 = 0.7;

/// `the nearest are a, b`, or the other advice if no word is near.
pub fn nearest_or(typed: &str, words: impl IntoIterator<Item: AsRef<str>>, otherwise: &str) -> String {
    let typed = plain(typed);
    let likeness = |word: &str| {
        let word = plain(word);
        let is_part = typed.len() > 2 && word.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &word).max(if is_part {
            LIKENESS_OF_A_PART
        } else {
            0.0
        })
    };
    let mut near: Vec<(f64, String)> =
        words.into_iter().map(|word| (likeness(word.as_ref()), word.as_ref().into())).collect();
    near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    near.sort_by(|one, other| other.0.total_cmp(&one.0).then_with(|| one.1.cmp(&other.1)));
    near.dedup();
    let near: Vec<String> = near.into_iter().take(MOST_SUGGESTIONS).map(|(_, word)| word).collect();
    match near.as_slice() {
        [] => otherwise.into(),
        [word] => format!("the nearest is {word}"),
        words => format!("the nearest are {}", words.join(", ")),
    }
}
