//! Questions about invented men.

use super::*;
use crate::analysis::tests::rid;

/// Men 4 and up are on the newest banzuke.
fn directory() -> Directory {
    let men = [
        ("猫ノ花", "Nekonohana", "O", "197001"),
        ("猫乃花", "Nekonohana", "Y", "199001"),
        ("狸鵬", "Tanukiho", "Y", "195001"),
        ("狸豊", "Tanukiho", "M8", "200001"),
        ("髙蛸", "Takatako#", "M12", "201001"),
        ("餅", "Mochio", "J1", "201001"),
        ("月見", "Tsukimi", "Jk1", "202001"),
        ("翔王", "Shoo", "Jk2", "202001"),
    ];
    let shikona = |ja, en| Shikona { ja: Text::new(ja), en: Text::new(en) };
    let facts = (1..).zip(men).map(|(number, (ja, en, high, debut))| {
        let (career_high, debut) = (Rank::new(high), debut.parse().ok());
        let heya = Text::new("Tsukimi");
        (rid(number), Rikishi { shikona: shikona(ja, en), heya, career_high, debut, ..Rikishi::default() })
    });
    let mut directory = Directory::new(facts.collect());
    directory.add_alias(rid(1), Text::new("Nekonohana Taro"));
    directory.add_alias(rid(2), Text::new("Nekonohana Koji"));
    let listed = (1..).zip(men).map(|(number, (ja, en, ..))| Sighting {
        rid: rid(number),
        rank: Rank::new("Jk9e"),
        shikona: shikona(ja, en),
        heya: Text::new("Yumeji"),
    });
    let listed: Vec<Sighting> = listed.collect();
    directory.learn("197101".parse().unwrap(), &listed[..3], false);
    directory.learn("202601".parse().unwrap(), &listed[3..], true);
    directory
}

/// The words have `|` between them. Only men 3 and 5 have met.
fn answer(words: &str, basho: Option<Basho>) -> String {
    let words: Vec<String> = words.split('|').map(String::from).collect();
    let have_met = |one: Rid, other: Rid| [one.min(other), one.max(other)] == [rid(3), rid(5)];
    let told = |found: &Found| {
        let rids = [&found.person].into_iter().chain(&found.others).map(|man| man.rid.to_string());
        rids.chain(found.assumed_given_name.clone()).collect::<Vec<_>>().join(" ")
    };
    match (Question { words: &words, basho, have_met: &have_met }).subject(&directory()) {
        Ok(Subject::Wrestler(found)) => told(&found),
        Ok(Subject::Rivalry(found)) => format!("{} against {}", told(&found[0]), told(&found[1])),
        Ok(Subject::Stable(name, _)) => format!("{name} stable"),
        Err(Unknown { name, nearest }) => {
            format!("no {name}: {}", nearest.first().map_or("", String::as_str))
        }
    }
}

#[test]
fn each_way_of_asking_finds_its_subject() {
    for (words, expected) in [
        // The man who has the name now, then the one who rose highest, but first those who met.
        ("tanukiho", "4 3"),
        ("NEKONOHANA", "2 1"),
        ("tanukiho|takatako", "3 4 against 5"),
        ("tanukiho|mochio", "4 3 against 6"),
        ("猫ノ花", "1"),
        ("猫の花", "2 1"),
        ("たぬきほう", "4 3"),
        ("高蛸", "5"),
        ("３", "3"),
        ("3|5", "3 against 5"),
        // Pieces and full names.
        ("neko|no|hana", "2 1"),
        ("Nekonohana Taro", "1"),
        ("nekonohana|tarou", "1"),
        ("nekonohanataro", "1"),
        ("nekonohana|taro|neko no hana|koji", "1 against 2"),
        ("tanukiho|sho", "4 3 sho"),
        ("Tanukihō|Shō", "4 3 Shō"),
        ("tanukiho|shoo", "4 3 against 8"),
        ("狸鵬|翔", "3 翔"),
        ("猫ノ花利彰", "1 利彰"),
        ("餅太郎", "6 太郎"),
        // Stables come after wrestlers.
        ("tsukimi", "7"),
        ("tsukimi|beya", "Tsukimi stable"),
        ("ゆめじ部屋", "Yumeji stable"),
    ] {
        assert_eq!(answer(words, None), expected, "{words}");
    }
    assert_eq!(answer("tanukiho", "197101".parse().ok()), "3 4");
}

#[test]
fn another_name_is_never_taken_but_the_nearest_is_suggested() {
    for (words, expected) in [
        ("mochioho", "no mochioho: Mochio"),
        ("tanokiho", "no tanokiho: Tanukiho"),
        ("neko", "no neko: Nekonohana"),
        ("狸", "no 狸: 狸鵬"),
        ("nekonohana|jiro", "no jiro: "),
        ("mochio|takatoko", "no takatoko: Takatako#"),
        ("takat|mochio", "no takat: Takatako#"),
        ("yumezi", "no yumezi: Yumeji"),
        ("yumeji|mochio", "no yumeji: "),
        ("t", "no t: Tanukiho"),
        ("sho", "no sho: Shoo"),
        ("9", "no 9: "),
        ("#", "no #: "),
    ] {
        assert_eq!(answer(words, None), expected, "{words}");
    }
}
