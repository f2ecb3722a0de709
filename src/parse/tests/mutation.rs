//! Changes a page's markup as a redesign would: one change, at every element of one kind.

use std::collections::{BTreeMap, BTreeSet};

use scraper::{ElementRef, Html};

const VOID_TAGS: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];

#[derive(Debug, Clone)]
pub enum Change {
    Before(String),
    After(String),
    Prepend(String),
    Append(String),
    Wrap(&'static str),
    WrapContent(&'static str),
    WrapEachText(&'static str),
    Rename(&'static str),
    Unwrap,
    Drop,
    Double,
    ReverseChildren,
    FirstChildLast,
    AddAttribute,
    RenameAttribute(String),
    DropAttribute(String),
    AddClass,
    RenameClasses,
}

/// Every change, with the words and tags that `random` picks. `attributes` are those of the changed elements.
pub fn changes(attributes: BTreeSet<String>, random: &mut fastrand::Rng) -> Vec<Change> {
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let words = ["new", "3.2s", "Please donate", "Result:", "2026", "(video)", "NEW", "★"];
    let (inline, block) = (["span", "b", "em", "font", "a"], ["div", "p", "section", "center"]);
    let tag = pick(&inline);
    let scraps = [
        format!(" {} ", pick(&["new", "3.2s", "2026", "★"])),
        format!("<{tag}>{}</{tag}>", pick(&words)),
        format!("<div><{0}>Please donate</{0}></div>", pick(&["h1", "h2", "h3"])),
        format!("<td>{}</td>", pick(&words)),
        "<td></td>".to_owned(),
        format!("<tr><td colspan='5'>{}</td></tr>", pick(&words)),
        format!("<table><tr><td>{}</td></tr></table>", pick(&words)),
        pick(&["<script>k('<html>')</script>", "<style>td { top: 0 }</style>"]).to_owned(),
        pick(&["<br>", "<img src='new.png'>"]).to_owned(),
    ];
    let places = [Change::Before, Change::After, Change::Prepend, Change::Append];
    let mut changes: Vec<Change> =
        places.iter().flat_map(|place| scraps.iter().cloned().map(place)).collect();
    for tag in [pick(&inline), pick(&block)] {
        changes.extend(
            [Change::Wrap, Change::WrapContent, Change::WrapEachText, Change::Rename].map(|with| with(tag)),
        );
    }
    changes.extend([
        Change::Rename("th"),
        Change::Unwrap,
        Change::Drop,
        Change::Double,
        Change::ReverseChildren,
    ]);
    changes.extend([Change::FirstChildLast, Change::AddAttribute, Change::AddClass, Change::RenameClasses]);
    changes.extend(
        attributes
            .into_iter()
            .flat_map(|name| [Change::RenameAttribute(name.clone()), Change::DropAttribute(name)]),
    );
    changes
}

/// The selectors that match this element: `td`, `td.tk_kim`, `tr > td`, `a Rikishi.aspx`.
fn selectors(element: ElementRef) -> Vec<String> {
    let exact = |element: ElementRef| {
        let classes: String = element.value().classes().map(|class| format!(".{class}")).collect();
        format!("{}{classes}", element.value().name())
    };
    let tag = element.value().name();
    let parent =
        element.parent().and_then(ElementRef::wrap).map(|parent| format!("{} > {tag}", exact(parent)));
    let script = element.attr("href").and_then(|link| Some(format!("a {}", link.split_once('?')?.0)));
    [tag.to_owned(), exact(element)].into_iter().chain(parent).chain(script).collect()
}

/// The elements of the page's body by selector, without the selectors that repeat another's elements.
pub fn kinds(page: &Html) -> Vec<(String, Vec<ElementRef<'_>>)> {
    let mut kinds: BTreeMap<String, Vec<ElementRef>> = BTreeMap::new();
    let body = page.root_element().child_elements().last().unwrap();
    for element in body.descendent_elements().skip(1) {
        for selector in BTreeSet::from_iter(selectors(element)) {
            kinds.entry(selector).or_default().push(element);
        }
    }
    let mut seen = BTreeSet::new();
    kinds
        .into_iter()
        .filter(|(_, all)| seen.insert(all.iter().map(|one| one.id()).collect::<Vec<_>>()))
        .collect()
}

/// The element's markup, with the change made at each of `targets`, which are in page order.
pub fn changed(element: ElementRef, targets: &mut &[ElementRef], change: &Change) -> String {
    let is_target = targets.first() == Some(&element);
    *targets = &targets[usize::from(is_target)..];
    let own_change = is_target.then_some(change);
    let wrapped = |tag: &str, markup: &str| format!("<{tag}>{markup}</{tag}>");

    let mut tag = element.value().name();
    let mut children = Vec::new();
    for node in element.children() {
        match (ElementRef::wrap(node), node.value().as_text(), own_change) {
            (Some(child), ..) => children.push(changed(child, targets, change)),
            (_, Some(text), _) if tag == "script" || text.trim_ascii().is_empty() => {
                match children.last_mut() {
                    Some(last) => *last += text,
                    None => children.extend((tag == "script").then(|| text.to_string())),
                }
            }
            (_, Some(text), Some(Change::WrapEachText(tag))) => children.push(wrapped(tag, &escaped(text))),
            (_, Some(text), _) => children.push(escaped(text)),
            _ => {}
        }
    }
    match own_change {
        Some(Change::Prepend(scrap)) => children.insert(0, scrap.clone()),
        Some(Change::Append(scrap)) => children.push(scrap.clone()),
        Some(Change::WrapContent(tag)) => children = vec![wrapped(tag, &children.concat())],
        Some(Change::ReverseChildren) => children.reverse(),
        Some(Change::FirstChildLast) if !children.is_empty() => children.rotate_left(1),
        Some(Change::Rename(new)) => tag = new,
        _ => {}
    }
    let (attributes, content) = (attributes(element, own_change), children.concat());
    let end = if VOID_TAGS.contains(&tag) { String::new() } else { format!("</{tag}>") };
    let whole = format!("<{tag}{attributes}>{content}{end}");
    match own_change {
        Some(Change::Before(scrap)) => format!("{scrap}{whole}"),
        Some(Change::After(scrap)) => whole + scrap,
        Some(Change::Wrap(tag)) => wrapped(tag, &whole),
        Some(Change::Unwrap) => content,
        Some(Change::Drop) => String::new(),
        Some(Change::Double) => whole.repeat(2),
        _ => whole,
    }
}

fn attributes(element: ElementRef, change: Option<&Change>) -> String {
    let mut markup = String::new();
    for (name, value) in element.value().attrs() {
        let value = escaped(value);
        markup += &match change {
            Some(Change::DropAttribute(dropped)) if dropped == name => continue,
            Some(Change::RenameAttribute(renamed)) if renamed == name => format!(" data-{name}=\"{value}\""),
            Some(Change::AddClass) if name == "class" => format!(" class=\"wide {value}\""),
            Some(Change::RenameClasses) if name == "class" => format!(" class=\"x-{value}\""),
            _ => format!(" {name}=\"{value}\""),
        };
    }
    if matches!(change, Some(Change::AddAttribute)) {
        markup += " style='top: 0' title='Click here' class='wide'";
    }
    markup
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
