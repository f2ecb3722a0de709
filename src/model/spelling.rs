//! The many ways in which people type one name. Stored tables and pages are never read through this.

use unicode_normalization::UnicodeNormalization;
use wana_kana::{ConvertJapanese, IsJapaneseStr};

/// Old forms of kanji that are used in names, each followed by its usual one. Unicode's normalisation
/// covers the compatibility forms.
const OLD_KANJI: &str = "\
    髙高 﨑崎 嵜崎 櫻桜 國国 澤沢 濱浜 濵浜 邊辺 邉辺 寶宝 寳宝 壽寿 實実 將将 對対 廣広 惠恵 應応 會会 榮栄 樂楽 \
    眞真 禮礼 禪禅 繼継 臺台 萬万 藏蔵 藝芸 藥薬 號号 豐豊 錢銭 鐵鉄 鐡鉄 鬪闘 鬭闘 齊斉 齋斎 兒児 劍剣 劔剣 剱剣 \
    釼剣 巖巌 德徳 黑黒 龜亀 鷄鶏 鷗鴎 靜静 靑青 關関 險険 顯顕 驛駅 轉転 輕軽 讓譲 譽誉 觀観 覺覚 與与 縣県 總総 \
    綠緑 穗穂 稻稲 瀨瀬 澁渋 滿満 淺浅 淸清 橫横 條条 曉暁 晉晋 戰戦 彌弥 峽峡 學学 壯壮 增増 圓円 單単 勳勲 勵励 \
    兩両 傳伝 來来 佛仏 亞亜 雙双 獨独 發発 盡尽 祿禄 禰祢 聰聡 莊荘 薰薫 螢蛍 衞衛 賴頼 鄕郷 醉酔 鎭鎮 陷陥 隱隠 \
    靈霊 騷騒 體体 鹽塩 麥麦 黃黄 齡齢 曾曽 槇槙 檜桧 渕淵 舘館 凜凛 蘆芦 藪薮 氣気 惡悪 權権 歡歓 步歩 每毎 狹狭 \
    彈弾 當当 團団 圖図 奧奥 寬寛 巢巣 𠮷吉";

/// Spellings that sound alike, but may tell two men apart, as with 貴ノ花 and 貴乃花.
const SOUNDALIKES: [(&str, &str); 18] = [
    ("mb", "nb"),
    ("mm", "nm"),
    ("mp", "np"),
    ("tch", "cch"),
    ("dz", "z"),
    ("の", "ノ"),
    ("乃", "ノ"),
    ("之", "ノ"),
    ("竜", "龍"),
    ("冨", "富"),
    ("ケ", "ヶ"),
    ("が", "ヶ"),
    ("ッ", "ツ"),
    ("嶋", "島"),
    ("嶌", "島"),
    ("嶽", "岳"),
    ("瀧", "滝"),
    ("峯", "峰"),
];

/// The combining macron, and the circumflex that stands in for it.
const MACRONS: [char; 2] = ['\u{304}', '\u{302}'];

/// A name, made ready to be compared.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelling {
    /// As [`plain`] gives it.
    pub letters: String,
    /// Kana in Latin letters, with every long vowel short: `はくほう` and `Hakuhoh` are `hakuho`.
    pub sound: String,
    /// How many marks of length the sound is without, and how many of those were the letter `u`.
    dropped: usize,
    dropped_u: usize,
}

impl Spelling {
    pub fn new(text: &str) -> Self {
        let letters = plain(text);
        let mut heard =
            if letters.as_str().is_kana() { plain(&letters.as_str().to_romaji()) } else { letters.clone() };
        for (spelling, sound) in SOUNDALIKES {
            if heard.contains(spelling) {
                heard = heard.replace(spelling, sound);
            }
        }
        let sound = with_short_vowels(&heard);
        let dropped_u = heard.matches('u').count() - sound.matches('u').count();
        let macrons = text.nfd().filter(|c| MACRONS.contains(c)).count();
        Self { letters, dropped: heard.len() - sound.len() + macrons, dropped_u, sound }
    }

    /// How far this, as typed, is from a name as the site spells it: 0 for the same letters, and `None` for
    /// another name. The site marks no long vowel, so its `oo` and `ou` are two syllables, and both must be typed.
    pub fn distance_from(&self, name: &Self) -> Option<usize> {
        if self.letters.is_empty() {
            None
        } else if self.letters == name.letters {
            Some(0)
        } else if self.sound == name.sound && self.dropped >= name.dropped && self.dropped_u >= name.dropped_u
        {
            Some(1 + self.dropped - name.dropped)
        } else {
            None
        }
    }

    /// Whether this is a way to type any of the names, which have spaces between them.
    pub fn is_one_of(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.distance_from(&Self::new(name)).is_some())
    }

    /// Whether it is in Japanese, or in Latin letters that make Japanese syllables.
    pub fn is_japanese(&self) -> bool {
        self.sound.as_str().to_hiragana().chars().all(|c| !c.is_ascii())
    }
}

/// The letters and digits alone, in lower case, at their usual width, without accents, and with the usual
/// form of each kanji: `Hakuhō Shō` is `hakuhosho`.
pub fn plain(text: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let unaccented = text.nfkd().filter(|c| !is_accent(c)).nfc();
    unaccented.flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).map(usual_form).collect()
}

fn usual_form(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    // After a usual form comes a space, or nothing.
    let next = OLD_KANJI.split_once(letter).and_then(|(_, after)| after.chars().next());
    next.filter(|&usual| usual != ' ').unwrap_or(letter)
}

/// A long `o` is written `oo`, `ou` or `oh`, and a long `u` is `uu`. An `h` before a vowel begins a syllable.
fn with_short_vowels(text: &str) -> String {
    let (mut short, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_length = match letter {
            'o' => short.ends_with('o'),
            'u' => short.ends_with(['o', 'u']),
            'h' => short.ends_with('o') && letters.peek().is_none_or(|&next| !"aeiou".contains(next)),
            _ => false,
        };
        if !is_length {
            short.push(letter);
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_its_other_spellings_and_no_other_name() {
        for (name, same, different) in [
            ("Oho", "Ōhō Ouhou Ohhoh Ooho おうほう オウホウ ｵｳﾎｳ ＯＨＯ", "o oo oh ohoho"),
            ("Hakuo", "Hakuoh Hakuou はくおう", "hakuoho hakuho haku"),
            ("Kotooshu", "Kotoōshū Kotōshū Kotooushuu ことおうしゅう", "kotoshu kotosho"),
            ("Hidenoumi", "ひでのうみ hide-no-umi", "hidenomi"),
            ("Tenma", "Temma てんま", "tema"),
            ("寶猫\u{fa45}", "宝猫海 寳猫海", "宝猫"),
            ("猫ノ龍", "猫の竜 猫乃龍", "猫龍"),
        ] {
            let matches = |typed: &str| Spelling::new(typed).is_one_of(name);
            same.split(' ').for_each(|typed| assert!(matches(typed), "{typed} is {name}"));
            different.split(' ').for_each(|typed| assert!(!matches(typed), "{typed} is not {name}"));
        }
    }

    #[test]
    fn each_old_kanji_becomes_the_usual_one_which_stays() {
        for pair in OLD_KANJI.split(' ') {
            let [old, usual] = pair.chars().collect::<Vec<_>>()[..] else { panic!("{pair}") };
            assert_eq!([usual_form(old), usual_form(usual)], [usual; 2], "{pair}");
        }
    }
}
