//! Invented tournaments. No wrestler here is real, and no real one has these ids.

use chrono::{Days, NaiveDate};

const FIRST_RID: u32 = 900_001;
const HEADS: [(&str, &str); 13] = [
    ("猫", "Neko"),
    ("狸", "Tanuki"),
    ("餅", "Mochi"),
    ("蛸", "Tako"),
    ("茄子", "Nasu"),
    ("河童", "Kappa"),
    ("団子", "Dango"),
    ("海月", "Kurage"),
    ("蜜柑", "Mikan"),
    ("案山子", "Kakashi"),
    ("胡瓜", "Kyuri"),
    ("麦茶", "Mugicha"),
    ("炬燵", "Kotatsu"),
];
const TAILS: [(&str, &str); 9] = [
    ("錦", "nishiki"),
    ("ノ海", "noumi"),
    ("丸", "maru"),
    ("風", "kaze"),
    ("富士", "fuji"),
    ("嵐", "arashi"),
    ("桜", "zakura"),
    ("ノ里", "nosato"),
    ("岳", "dake"),
];
const STABLES: [&str; 4] = ["Kumonoue", "Tsukimi", "Hoshizora", "Yumeji"];
const KIMARITE: [&str; 12] = [
    "yorikiri",
    "yorikiri",
    "yorikiri",
    "yorikiri",
    "oshidashi",
    "oshidashi",
    "oshidashi",
    "hatakikomi",
    "hatakikomi",
    "uwatenage",
    "tsukiotoshi",
    "okuridashi",
];

#[derive(Clone)]
pub struct Wrestler {
    pub rid: u32,
    pub ja: String,
    pub en: String,
    pub heya: String,
    pub division: &'static str,
    /// The banzuke's rank cell: `Y`, `M1`.
    pub short_rank: String,
    /// `Y1e`, `M1w`, `Mz`.
    pub rank: String,
    pub awards: String,
}

#[derive(Clone)]
pub struct Bout {
    pub day: u32,
    pub division: &'static str,
    /// East, then West.
    pub rids: [u32; 2],
    pub east_wins: bool,
    pub kimarite: String,
}

/// How far a tournament has come on the site.
#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    /// The last day whose card is published.
    pub listed: u32,
    /// The last day that is over; 16 with the playoff.
    pub fought: u32,
    /// Whether the divisions under Juryo have fought the day after that.
    pub morning: bool,
}

impl Progress {
    pub const FINISHED: Self = Self { listed: 16, fought: 16, morning: false };
    pub const ANNOUNCED: Self = Self { listed: 0, fought: 0, morning: false };

    /// The evening of `day`, with the next day's card out.
    pub fn after(day: u32) -> Self {
        Self { listed: day + 1, fought: day, morning: false }
    }
}

#[derive(Clone)]
pub struct Tournament {
    pub basho: u32,
    pub name: String,
    pub start: NaiveDate,
    pub wrestlers: Vec<Wrestler>,
    /// In page order within each day.
    pub bouts: Vec<Bout>,
    pub progress: Progress,
}

impl Tournament {
    /// Forty ranked wrestlers, three in Mae-zumo, a forfeit and a Makuuchi playoff. It starts on the 8th.
    pub fn small(basho: u32) -> Self {
        Self::invent(basho, [16, 16, 8])
    }

    /// `sizes` are those of Makuuchi, Juryo and Makushita: even, and 16, 16 and 8 at least.
    pub fn invent(basho: u32, sizes: [usize; 3]) -> Self {
        let start = NaiveDate::from_ymd_opt(basho as i32 / 100, basho % 100, 8).unwrap();
        let (name, wrestlers) = (format!("Invented {}", basho / 100), roster(sizes));
        let mut tournament =
            Self { basho, name, start, wrestlers, bouts: Vec::new(), progress: Progress::FINISHED };
        let mut random = Random(basho.into());
        // Only a tie at the top gives a playoff.
        while tournament.leaders("Makuuchi").len() != 2 {
            tournament.bouts = schedule(&tournament.wrestlers, &mut random);
        }
        let rids = tournament.leaders("Makuuchi").try_into().unwrap();
        tournament.bouts.push(Bout {
            day: 16,
            division: "Makuuchi",
            rids,
            east_wins: false,
            kimarite: "uwatenage".into(),
        });
        tournament.wrestler_mut(rids[0]).awards = " D".into();
        tournament.wrestler_mut(rids[1]).awards = " YG".into();
        for division in ["Juryo", "Makushita"] {
            let champion = tournament.leaders(division)[0];
            tournament.wrestler_mut(champion).awards = " Y".into();
        }
        tournament
    }

    pub fn date(&self, day: u32) -> NaiveDate {
        self.start + Days::new(u64::from(day.min(15)) - 1)
    }

    pub fn wrestler(&self, rid: u32) -> &Wrestler {
        self.wrestlers.iter().find(|wrestler| wrestler.rid == rid).unwrap()
    }

    pub fn wrestler_mut(&mut self, rid: u32) -> &mut Wrestler {
        self.wrestlers.iter_mut().find(|wrestler| wrestler.rid == rid).unwrap()
    }

    /// The position in `bouts` of a day's top bout.
    pub fn top_bout(&self, day: u32) -> usize {
        self.bouts.iter().position(|bout| bout.day == day).unwrap()
    }

    pub fn is_fought(&self, bout: &Bout) -> bool {
        let Progress { fought, morning, .. } = self.progress;
        bout.day <= fought
            || morning && bout.day == fought + 1 && !["Makuuchi", "Juryo"].contains(&bout.division)
    }

    /// A wrestler's marks so far.
    pub fn strip(&self, rid: u32) -> String {
        let mut marks = vec!['–'; self.progress.fought.min(15) as usize];
        for bout in self
            .bouts
            .iter()
            .filter(|bout| bout.day <= 15 && bout.rids.contains(&rid) && self.is_fought(bout))
        {
            marks.resize(marks.len().max(bout.day as usize), '–');
            marks[bout.day as usize - 1] =
                match ((bout.rids[0] == rid) == bout.east_wins, bout.kimarite == "fusen") {
                    (true, false) => '○',
                    (false, false) => '●',
                    (true, true) => '□',
                    (false, true) => '■',
                };
        }
        marks.into_iter().collect()
    }

    pub fn record(&self, rid: u32) -> (usize, usize) {
        let strip = self.strip(rid);
        (strip.matches(['○', '□']).count(), strip.matches(['●', '■']).count())
    }

    /// Those with the most wins so far, by rank.
    pub fn leaders(&self, division: &str) -> Vec<u32> {
        let rids = || {
            self.wrestlers
                .iter()
                .filter(|wrestler| wrestler.division == division)
                .map(|wrestler| wrestler.rid)
        };
        let most_wins = rids().map(|rid| self.record(rid).0).max();
        rids().filter(|&rid| Some(self.record(rid).0) == most_wins).collect()
    }
}

fn roster([makuuchi, juryo, makushita]: [usize; 3]) -> Vec<Wrestler> {
    let mut ranks = Vec::new();
    for (division, prefix, size) in
        [("Makuuchi", "M", makuuchi), ("Juryo", "J", juryo), ("Makushita", "Ms", makushita)]
    {
        let titles: &[&str] = if prefix == "M" { &["Y", "O", "S", "K"] } else { &[] };
        for place in 0..size {
            let (row, side) = (place / 2, ["e", "w"][place % 2]);
            let short = titles
                .get(row)
                .map_or_else(|| format!("{prefix}{}", row + 1 - titles.len()), |title| title.to_string());
            let rank = if row < titles.len() { format!("{short}1{side}") } else { format!("{short}{side}") };
            ranks.push((division, short, rank));
        }
    }
    ranks.extend(
        [("Mae-zumo", "Mz"), ("Mae-zumo", "Mz"), ("Banzuke-gai", "Bg")].map(|(d, r)| (d, r.into(), r.into())),
    );
    let wrestler = |(at, (division, short_rank, rank)): (usize, _)| {
        let (head, tail) = (HEADS[at % HEADS.len()], TAILS[at % TAILS.len()]);
        let (ja, en) = ([head.0, tail.0].concat(), [head.1, tail.1].concat());
        let (rid, heya) = (FIRST_RID + at as u32, STABLES[at % STABLES.len()].into());
        Wrestler { rid, ja, en, heya, division, short_rank, rank, awards: String::new() }
    };
    ranks.into_iter().enumerate().map(wrestler).collect()
}

/// A round robin in each division: every day for the top two, on seven days for Makushita.
fn schedule(wrestlers: &[Wrestler], random: &mut Random) -> Vec<Bout> {
    let mut bouts = Vec::new();
    for day in 1..=15 {
        for division in ["Makuuchi", "Juryo", "Makushita", "Mae-zumo"] {
            let round = match division {
                "Makushita" if day % 2 == 1 && day < 15 => day / 2,
                "Mae-zumo" if day == 3 => 0,
                "Makuuchi" | "Juryo" => 15 - day,
                _ => continue,
            };
            let mut rids: Vec<u32> =
                wrestlers.iter().filter(|one| one.division == division).map(|one| one.rid).collect();
            rids[1..].rotate_left(round as usize);
            let mut pairs: Vec<[u32; 2]> =
                (0..rids.len() / 2).map(|at| [rids[at], rids[rids.len() - 1 - at]]).collect();
            pairs.sort_by_key(|pair| pair[0].min(pair[1]));
            for (at, rids) in pairs.into_iter().enumerate() {
                let east_wins = (random.below(100) < 68) == (rids[0] < rids[1]);
                let is_forfeit = (day, division, at) == (15, "Juryo", 7);
                let kimarite = if is_forfeit { "fusen" } else { KIMARITE[random.below(KIMARITE.len())] };
                bouts.push(Bout { day, division, rids, east_wins, kimarite: kimarite.into() });
            }
        }
    }
    bouts
}

/// A generator of our own, so that the committed sample never depends on a crate's version.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}
