//! The `kimarite` table: the ways in which a bout can end, in the site's spellings.

use strum::IntoStaticStr;

use self::Family::{BackwardDrop, Basic, NonTechnique, Other, Special, Throw, Trip, Twist};
use crate::analysis::cells::table::table;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kimarite {
    pub name: &'static str,
    pub kanji: &'static str,
    pub family: Family,
    pub english: &'static str,
}

/// The Sumo Association's groups, under their Japanese names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(const_into_str)]
pub enum Family {
    #[strum(serialize = "kihonwaza")]
    Basic,
    #[strum(serialize = "nagete")]
    Throw,
    #[strum(serialize = "kakete")]
    Trip,
    #[strum(serialize = "sorite")]
    BackwardDrop,
    #[strum(serialize = "hinerite")]
    Twist,
    #[strum(serialize = "tokushuwaza")]
    Special,
    /// The loser's own mishap.
    #[strum(serialize = "hiwaza")]
    NonTechnique,
    /// What the site prints in place of a kimarite for a forfeit, a foul or a draw.
    #[strum(serialize = "other")]
    Other,
}

table!(Kimarite, "kimarite", key: ["kimarite"], |row| {
    kimarite: Text = row.name,
    kanji: Text = row.kanji,
    family: Text = row.family.into_str(),
    english: Text = row.english,
});

impl Kimarite {
    /// Every row, by name.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// Whether it is one of the 82.
    pub fn is_technique(&self) -> bool {
        !matches!(self.family, NonTechnique | Other)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.get(ALL.binary_search_by_key(&name, |kimarite| kimarite.name).ok()?)
    }
}

const fn row(name: &'static str, kanji: &'static str, family: Family, english: &'static str) -> Kimarite {
    Kimarite { name, kanji, family, english }
}

static ALL: &[Kimarite] = &[
    row("abisetaoshi", "浴びせ倒し", Basic, "backward force down"),
    row("amiuchi", "網打ち", Twist, "fisherman's throw"),
    row("ashitori", "足取り", Trip, "leg pick"),
    row("azukari", "預り", Other, "undecided, and held over"),
    row("chongake", "ちょん掛け", Trip, "pulling heel hook"),
    row("fumidashi", "踏み出し", NonTechnique, "backward step out"),
    row("fusen", "不戦", Other, "forfeit"),
    row("gasshohineri", "合掌捻り", Twist, "clasped hand twist down"),
    row("hansoku", "反則", Other, "foul"),
    row("harimanage", "波離間投げ", Twist, "backward belt throw"),
    row("hatakikomi", "叩き込み", Special, "slap down"),
    row("hikiotoshi", "引き落とし", Special, "hand pull down"),
    row("hikiwake", "引分", Other, "draw"),
    row("hikkake", "引っ掛け", Special, "arm grabbing force out"),
    row("ipponzeoi", "一本背負い", Throw, "one-armed shoulder throw"),
    row("isamiashi", "勇み足", NonTechnique, "forward step out"),
    row("itamiwake", "痛み分け", Other, "draw through injury"),
    row("izori", "居反り", BackwardDrop, "backward body drop"),
    row("kainahineri", "腕捻り", Twist, "two-handed arm twist down"),
    row("kakenage", "掛け投げ", Throw, "hooking inner thigh throw"),
    row("kakezori", "掛け反り", BackwardDrop, "hooking backward body drop"),
    row("katasukashi", "肩透かし", Twist, "under-shoulder swing down"),
    row("kawazugake", "河津掛け", Trip, "hooking backward counter throw"),
    row("kekaeshi", "蹴返し", Trip, "minor inner foot sweep"),
    row("ketaguri", "蹴手繰り", Trip, "pulling inside ankle sweep"),
    row("kimedashi", "極め出し", Special, "arm barring force out"),
    row("kimetaoshi", "極め倒し", Special, "arm barring force down"),
    row("kirikaeshi", "切り返し", Trip, "twisting backward knee trip"),
    row("komatasukui", "小股掬い", Trip, "over-thigh scooping body drop"),
    row("koshikudake", "腰砕け", NonTechnique, "collapse"),
    row("koshinage", "腰投げ", Throw, "hip throw"),
    row("kotehineri", "小手捻り", Twist, "armlock twist down"),
    row("kotenage", "小手投げ", Throw, "armlock throw"),
    row("kozumatori", "小褄取り", Trip, "ankle pick"),
    row("kubihineri", "首捻り", Twist, "head twisting throw"),
    row("kubinage", "首投げ", Throw, "headlock throw"),
    row("makiotoshi", "巻き落とし", Twist, "twist down"),
    row("mitokorozeme", "三所攻め", Trip, "triple attack force out"),
    row("mushobu", "無勝負", Other, "no result"),
    row("nichonage", "二丁投げ", Throw, "body drop throw"),
    row("nimaigeri", "二枚蹴り", Trip, "ankle kicking twist down"),
    row("okuridashi", "送り出し", Special, "rear push out"),
    row("okurigake", "送り掛け", Special, "rear leg trip"),
    row("okurihikiotoshi", "送り引き落とし", Special, "rear pull down"),
    row("okurinage", "送り投げ", Special, "rear throw down"),
    row("okuritaoshi", "送り倒し", Special, "rear push down"),
    row("okuritsuridashi", "送り吊り出し", Special, "rear lift out"),
    row("okuritsuriotoshi", "送り吊り落とし", Special, "rear lifting body slam"),
    row("omata", "大股", Trip, "thigh scooping body drop"),
    row("osakate", "大逆手", Twist, "backward twisting overarm throw"),
    row("oshidashi", "押し出し", Basic, "frontal push out"),
    row("oshitaoshi", "押し倒し", Basic, "frontal push down"),
    row("sabaori", "鯖折り", Twist, "forward force down"),
    row("sakatottari", "逆とったり", Twist, "arm bar throw counter"),
    row("shitatedashinage", "下手出し投げ", Throw, "pulling underarm throw"),
    row("shitatehineri", "下手捻り", Twist, "twisting underarm throw"),
    row("shitatenage", "下手投げ", Throw, "underarm throw"),
    row("shumokuzori", "撞木反り", BackwardDrop, "bell hammer backward body drop"),
    row("sokubiotoshi", "素首落とし", Special, "head chop down"),
    row("sotogake", "外掛け", Trip, "outside leg trip"),
    row("sotokomata", "外小股", Trip, "under-thigh scooping body drop"),
    row("sotomuso", "外無双", Twist, "outer thigh propping twist down"),
    row("sototasukizori", "外たすき反り", BackwardDrop, "outer reverse backward body drop"),
    row("sukuinage", "掬い投げ", Throw, "beltless arm throw"),
    row("susoharai", "裾払い", Trip, "rear foot sweep"),
    row("susotori", "裾取り", Trip, "outside ankle pick"),
    row("tasukizori", "たすき反り", BackwardDrop, "reverse backward body drop"),
    row("tokkurinage", "徳利投げ", Twist, "two-handed head twist down"),
    row("tottari", "とったり", Twist, "arm bar throw"),
    row("tsukaminage", "つかみ投げ", Throw, "lifting throw"),
    row("tsukidashi", "突き出し", Basic, "frontal thrust out"),
    row("tsukihiza", "つきひざ", NonTechnique, "knee touch down"),
    row("tsukiotoshi", "突き落とし", Twist, "thrust down"),
    row("tsukitaoshi", "突き倒し", Basic, "frontal thrust down"),
    row("tsukite", "つき手", NonTechnique, "hand touch down"),
    row("tsumatori", "褄取り", Trip, "rear toe pick"),
    row("tsuridashi", "吊り出し", Special, "lift out"),
    row("tsuriotoshi", "吊り落とし", Special, "lifting body slam"),
    row("tsutaezori", "伝え反り", BackwardDrop, "underarm forward body drop"),
    row("uchigake", "内掛け", Trip, "inside leg trip"),
    row("uchimuso", "内無双", Twist, "inner thigh propping twist down"),
    row("ushiromotare", "後ろもたれ", Special, "backward lean out"),
    row("utchari", "うっちゃり", Special, "backward pivot throw"),
    row("uwatedashinage", "上手出し投げ", Throw, "pulling overarm throw"),
    row("uwatehineri", "上手捻り", Twist, "twisting overarm throw"),
    row("uwatenage", "上手投げ", Throw, "overarm throw"),
    row("waridashi", "割り出し", Special, "upper-arm force out"),
    row("watashikomi", "渡し込み", Trip, "thigh grabbing push down"),
    row("yaguranage", "櫓投げ", Throw, "inner thigh throw"),
    row("yobimodoshi", "呼び戻し", Special, "pulling body slam"),
    row("yorikiri", "寄り切り", Basic, "frontal force out"),
    row("yoritaoshi", "寄り倒し", Basic, "frontal crush out"),
    row("zubuneri", "ずぶねり", Twist, "head pivot throw"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_82_techniques_and_5_non_techniques_are_in_their_families() {
        let size = |family| ALL.iter().filter(|kimarite| kimarite.family == family).count();
        assert_eq!([Basic, Throw, Trip, BackwardDrop, Twist, Special].map(size), [7, 13, 18, 6, 19, 19]);
        assert_eq!(size(NonTechnique), 5);
    }

    #[test]
    fn each_is_found_by_its_name() {
        for kimarite in ALL {
            assert_eq!(Kimarite::named(kimarite.name), Some(kimarite));
        }
        assert_eq!(Kimarite::named("yorikir"), None);
    }
}
