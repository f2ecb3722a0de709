//! Builds scraper's tree under limits, since HTML parsing is quadratic in nesting and in attributes.

use std::cell::Cell;

use html5ever::interface::TreeSink;
use html5ever::tokenizer::{BufferQueue, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{TokenizerResult, local_name};
use scraper::{Html, HtmlTreeSink};

use super::ParseError;

const MAX_PIECES: usize = 400_000;
const MAX_DEPTH: usize = 200;
const MAX_ATTRIBUTES: usize = 64;
const MAX_TAG_KIB: usize = 128;
/// How much the tokenizer reads between two looks at the limits.
const CHUNK_BYTES: usize = 32 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("it has over {MAX_PIECES} tags, attributes and runs of text")]
    Pieces,
    #[error("its elements are nested over {MAX_DEPTH} deep")]
    Depth,
    #[error("a tag has over {MAX_ATTRIBUTES} attributes")]
    Attributes,
    #[error("a tag or comment is over {MAX_TAG_KIB} KiB long")]
    TagLength,
}

/// Parses the parts as one document.
pub fn parse(parts: &[&str]) -> Result<Html, ParseError> {
    let builder = TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), Default::default());
    let sink =
        Limited { builder, pieces: Cell::new(0), next_tree_check: Cell::new(0), breach: Cell::new(None) };
    let tokenizer = Tokenizer::new(sink, Default::default());
    let input = BufferQueue::default();
    let mut bytes_in_one_token = 0;
    for chunk in parts.iter().flat_map(|part| chunks(part)) {
        let pieces_before = tokenizer.sink.pieces.get();
        input.push_back(chunk.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        let stalled = tokenizer.sink.pieces.get() == pieces_before;
        bytes_in_one_token = if stalled { bytes_in_one_token + chunk.len() } else { 0 };
        let overlong = (bytes_in_one_token > MAX_TAG_KIB * 1024).then_some(Limit::TagLength);
        if let Some(limit) = tokenizer.sink.breach.get().or(overlong) {
            return Err(ParseError::Limit(limit));
        }
    }
    tokenizer.end();
    Ok(tokenizer.sink.builder.sink.finish())
}

fn chunks(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let chunk;
        (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
        (!chunk.is_empty()).then_some(chunk)
    })
}

type Handle = <HtmlTreeSink as TreeSink>::Handle;

/// Passes tokens to the tree builder until one breaks a limit.
struct Limited {
    builder: TreeBuilder<Handle, HtmlTreeSink>,
    pieces: Cell<usize>,
    next_tree_check: Cell<usize>,
    breach: Cell<Option<Limit>>,
}

impl Limited {
    fn admit(&self, attributes: usize) -> Result<(), Limit> {
        let pieces = self.pieces.get() + 1 + attributes;
        self.pieces.set(pieces);
        if attributes > MAX_ATTRIBUTES {
            return Err(Limit::Attributes);
        }
        if pieces < self.next_tree_check.get() {
            return Ok(());
        }
        self.next_tree_check.set(pieces + 64);
        let html = self.builder.sink.0.borrow();
        // Unclosed formatting tags are copied into every later block, so nodes can outnumber tokens.
        if pieces.max(html.tree.nodes().len()) > MAX_PIECES {
            return Err(Limit::Pieces);
        }
        let depth = html.tree.nodes().next_back().map_or(0, |newest| newest.ancestors().count());
        if depth > MAX_DEPTH { Err(Limit::Depth) } else { Ok(()) }
    }
}

impl TokenSink for Limited {
    type Handle = Handle;

    fn process_token(&self, mut token: Token, line: u64) -> TokenSinkResult<Handle> {
        let attributes = match &mut token {
            Token::ParseError(_) => return TokenSinkResult::Continue,
            Token::TagToken(tag) => {
                let count = tag.attrs.len();
                // Repeats of these two pile their attributes onto one element.
                if matches!(tag.name, local_name!("html") | local_name!("body")) {
                    tag.attrs.clear();
                }
                count
            }
            _ => 0,
        };
        if self.breach.get().is_none() {
            match self.admit(attributes) {
                Ok(()) => return self.builder.process_token(token, line),
                Err(limit) => self.breach.set(Some(limit)),
            }
        }
        TokenSinkResult::Continue
    }

    fn end(&self) {
        self.builder.end();
    }
}
