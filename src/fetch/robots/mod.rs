//! What a robots.txt allows us, as RFC 9309 reads it and as its writer meant it.

mod pattern;
#[cfg(test)]
mod tests;

use reqwest::Url;

use pattern::Pattern;

/// The RFC asks that at least this much be read.
const MAX_BYTES: usize = 500 * 1024;

/// The rules of one or more groups. With none, everything is allowed.
#[derive(Default, Clone)]
pub struct Rules {
    allowed: Vec<Pattern>,
    forbidden: Vec<Pattern>,
    crawl_delay: f32,
}

/// `User-agent` lines, and the rules that follow them.
#[derive(Default)]
struct Group<'a> {
    agents: Vec<&'a str>,
    rules: Vec<Rule<'a>>,
}

#[derive(Clone, Copy)]
enum Rule<'a> {
    Allow(&'a str),
    Disallow(&'a str),
    CrawlDelay(&'a str),
}

impl Rules {
    /// Any text is a robots.txt: a line that cannot be understood is passed over.
    pub fn parse(body: &[u8]) -> Self {
        // Without its zero bytes, the ASCII of a file that Notepad saved as UTF-16 reads like any other.
        let text = String::from_utf8_lossy(within_limit(body)).replace('\0', "");
        let mut rules = Self::default();
        for rule in rules_for_us(&text) {
            match rule {
                Rule::Allow(path) => rules.allowed.extend(Pattern::new(path)),
                Rule::Disallow(path) => rules.forbidden.extend(Pattern::new(path)),
                Rule::CrawlDelay(seconds) => {
                    rules.crawl_delay = rules.crawl_delay.max(seconds.parse().unwrap_or(0.0));
                }
            }
        }
        rules
    }

    /// The longest pattern that matches decides, and `Allow` wins a tie.
    pub fn allow(&self, url: &Url) -> bool {
        let path = pattern::path_and_query(url);
        let longest_match = |patterns: &[Pattern]| {
            patterns.iter().filter(|pattern| pattern.matches(&path)).map(Pattern::length).max()
        };
        longest_match(&self.allowed) >= longest_match(&self.forbidden)
    }

    /// In seconds. It is 0 if none is asked for, and never less.
    pub fn crawl_delay(&self) -> f32 {
        self.crawl_delay
    }
}

/// Ends with a whole line, since `Allow: /` cut from `Allow: /public` would allow everything.
fn within_limit(body: &[u8]) -> &[u8] {
    match body.split_at_checked(MAX_BYTES) {
        None | Some((_, [])) => body,
        Some((start, _)) => start.rsplitn(2, |byte| b"\r\n".contains(byte)).nth(1).unwrap_or_default(),
    }
}

/// The rules of every group that names us, or else of every group for `*`.
fn rules_for_us(text: &str) -> Vec<Rule<'_>> {
    let (before_any_group, groups) = groups(text);
    // Whoever writes `Disallow: /` and no `User-agent` at all means everyone.
    if groups.is_empty() {
        return before_any_group;
    }
    let is_named = groups.iter().flat_map(|group| &group.agents).any(|agent| names_us(agent));
    let means_us = |agent: &&str| if is_named { names_us(agent) } else { *agent == "*" };
    let ours = groups.iter().filter(|group| group.agents.iter().any(means_us)).flat_map(|group| &group.rules);
    let delay_for_all = before_any_group.iter().filter(|rule| matches!(rule, Rule::CrawlDelay(_)));
    ours.chain(delay_for_all).copied().collect()
}

/// Only the product token counts, so `SumoData/0.1.0`, copied from a log, is us, and `sumodata-fork` is not.
fn names_us(agent: &str) -> bool {
    let mut tokens = agent.split(|c: char| !(c.is_ascii_alphanumeric() || c == '-' || c == '_'));
    tokens.next().is_some_and(|token| token.eq_ignore_ascii_case(env!("CARGO_PKG_NAME")))
}

/// The rules that stand before the first `User-agent`, and the groups.
fn groups(text: &str) -> (Vec<Rule<'_>>, Vec<Group<'_>>) {
    let (mut before_any_group, mut groups) = (Vec::new(), Vec::<Group>::new());
    for (key, value) in text.split(['\r', '\n']).filter_map(key_and_value) {
        let rule = match key.as_str() {
            "useragent" => {
                let mut group = groups.pop_if(|group| group.rules.is_empty()).unwrap_or_default();
                group.agents.extend(value.split(',').filter_map(|agent| agent.split_whitespace().next()));
                groups.push(group);
                continue;
            }
            "allow" => Rule::Allow(value),
            "disallow" | "dissallow" | "dissalow" | "disalow" | "diasllow" | "disallaw" => {
                Rule::Disallow(value)
            }
            "crawldelay" => Rule::CrawlDelay(value),
            _ => continue,
        };
        groups.last_mut().map_or(&mut before_any_group, |group| &mut group.rules).push(rule);
    }
    (before_any_group, groups)
}

/// The key keeps only its letters, in lower case, so `User agent` is read and a byte order mark is dropped.
/// A space may stand for the colon.
fn key_and_value(line: &str) -> Option<(String, &str)> {
    let line = line.split('#').next()?.trim();
    let (key, value) = line.split_once(':').or_else(|| line.rsplit_once(char::is_whitespace))?;
    Some((key.replace(|c: char| !c.is_ascii_alphabetic(), "").to_ascii_lowercase(), value.trim()))
}
