//! The page about a year or a range.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;

use super::digest::Digest;
use super::health::Health;
use super::kimarite::Techniques;
use super::trend::Trends;
use super::words;
use crate::analysis::Span;
use crate::model::Entry;

const TITLE_HOLDERS_SHOWN: usize = 8;

pub struct Year<'a> {
    pub number: u32,
    pub basho: &'a [Digest],
    pub techniques: Techniques,
}

impl<'a> Year<'a> {
    fn of(basho: &'a [Digest]) -> Option<Self> {
        let techniques = Techniques::sum(basho.iter().map(|digest| &digest.techniques));
        Some(Self { number: basho.first()?.basho.year(), basho, techniques })
    }

    /// The basho, each in the column of its two months. One that was cancelled, or is not stored, is `None`.
    fn columns(&self) -> Vec<Option<&'a Digest>> {
        let mut columns = Vec::new();
        for digest in self.basho {
            let column = (digest.basho.month() as usize - 1) / 2;
            columns.resize(column.max(columns.len()), None);
            columns.push(Some(digest));
        }
        columns
    }

    fn is_whole(&self) -> bool {
        self.basho.iter().all(|digest| digest.extent.is_whole())
    }
}

#[derive(Template)]
#[template(path = "range.html", config = "src/report/askama.toml")]
pub struct RangePage<'a> {
    name: String,
    digests: &'a [Digest],
    years: Vec<Year<'a>>,
    /// Each Makuuchi champion under his latest name, with his number of titles, most first.
    title_holders: Vec<(&'a Entry, usize)>,
    techniques: Techniques,
    trends: Trends<'a>,
    health: &'a Health,
}

impl<'a> RangePage<'a> {
    /// `None` if there is no basho.
    pub fn new(digests: &'a [Digest], health: &'a Health) -> Option<Self> {
        let (first, last) = (digests.first()?, digests.last()?);
        let techniques = Techniques::sum(digests.iter().map(|digest| &digest.techniques));
        let years = digests.chunk_by(|one, next| one.basho.year() == next.basho.year());
        Some(Self {
            name: if digests.len() == 1 {
                first.name.clone()
            } else {
                format!("{} to {}", first.name, last.name)
            },
            digests,
            years: years.filter_map(Year::of).collect(),
            title_holders: title_holders(digests),
            trends: Trends::of(digests, &techniques),
            techniques,
            health,
        })
    }

    /// Those with the most titles.
    fn most_titled(&self) -> &[(&'a Entry, usize)] {
        self.title_holders.chunk_by(|one, next| one.1 == next.1).next().unwrap_or_default()
    }

    /// The top of the list, which never ends between two who are level.
    fn leading_title_holders(&self) -> impl Iterator<Item = &(&'a Entry, usize)> {
        let cut = self.title_holders.get(TITLE_HOLDERS_SHOWN).map_or(0, |&(_, titles)| titles);
        self.title_holders.iter().filter(move |&&(_, titles)| titles > cut)
    }

    /// Those whose bouts a download would bring.
    fn to_fetch(&self) -> Option<Span> {
        let lacking = self.digests.iter().filter(|digest| digest.has_bouts_to_fetch);
        lacking.fold(None, |span, digest| Some(Span::extended(span, digest.basho)))
    }

    fn caveat(&self) -> Option<String> {
        let (partial, all) =
            (self.digests.iter().filter(|it| !it.extent.is_whole()).count(), self.digests.len());
        (partial > 0).then(|| {
            format!("Partial data: in {partial} of the {all} basho, bouts are missing, unchecked or still to come.")
        })
    }
}

fn title_holders(digests: &[Digest]) -> Vec<(&Entry, usize)> {
    let mut by_rid = BTreeMap::new();
    for champion in digests.iter().filter_map(Digest::champion) {
        let (latest, titles) = by_rid.entry(champion.rid).or_insert((champion, 0));
        (*latest, *titles) = (champion, *titles + 1);
    }
    let mut holders: Vec<_> = by_rid.into_values().collect();
    holders.sort_by_key(|&(entry, titles)| (Reverse(titles), &entry.shikona.en));
    holders
}
