//! Builds scraper's tree of a page, with only what the parsers read, and under limits.
//!
//! html5gum tokenizes much faster than scraper's own tokenizer, and feeds the same standard
//! tree builder. The limits are needed because tree building is quadratic in nesting.

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use html5gum::{Emitter, State, Tokenizer};
use scraper::{Html, HtmlTreeSink};

use super::error::{Limit, MAX_DEPTH, MAX_NODES, ParseError};

const TOKENS_BETWEEN_CHECKS: usize = 64;

/// Stands for a dropped tag, so that `<b>new</b>yorikiri` stays two pieces of text. It is white space.
pub const SEAM: char = '\x0c';

pub struct Document {
    pub html: Html,
    /// Whether it came to `</html>` with every table closed, and did not start over on the way.
    pub is_whole: bool,
}

pub fn parse(text: &str) -> Result<Document, ParseError> {
    let builder = TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), Default::default());
    let mut outline = Outline::default();
    let sieve = Sieve {
        builder: &builder,
        outline: &mut outline,
        in_code: false,
        tag: Default::default(),
        text: Vec::new(),
        raw_text_tag: Vec::new(),
        tokens: 0,
        breach: None,
    };
    if let Some(Ok(limit)) = Tokenizer::new_with_emitter(text, sieve).next() {
        return Err(ParseError::Limit(limit));
    }
    Ok(Document { html: builder.sink.finish(), is_whole: outline.is_closed && !outline.starts_over })
}

/// The tags that tell a whole page from a cut one. The tree cannot, since its builder closes everything.
#[derive(Default)]
struct Outline {
    open_tables: usize,
    is_closed: bool,
    /// A server that fails in mid-page appends its error page to what it has sent.
    starts_over: bool,
}

impl Outline {
    fn follow(&mut self, tag: &PartialTag) {
        match (&tag.name[..], tag.is_end) {
            (b"table", false) => self.open_tables += 1,
            (b"table", true) => self.open_tables = self.open_tables.saturating_sub(1),
            (b"html", false) => self.starts_over |= self.open_tables > 0,
            (b"html", true) => self.is_closed = self.open_tables == 0,
            _ => {}
        }
    }
}

/// Tags that only style their text. The site leaves many of them unclosed.
fn is_styling(tag: &[u8]) -> bool {
    matches!(tag, b"font" | b"center" | b"b" | b"u" | b"i")
}

/// The attributes that the parsers read.
fn wanted_attribute(name: &[u8]) -> Option<LocalName> {
    Some(match name {
        b"class" => local_name!("class"),
        b"href" => local_name!("href"),
        b"name" => local_name!("name"),
        b"selected" => local_name!("selected"),
        b"src" => local_name!("src"),
        b"title" => local_name!("title"),
        b"value" => local_name!("value"),
        _ => return None,
    })
}

/// The tokenizer cuts UTF-8 text only at ASCII characters, so its pieces are UTF-8 too.
fn tendril(bytes: &[u8]) -> StrTendril {
    str::from_utf8(bytes).unwrap_or_default().into()
}

#[derive(Default)]
struct PartialTag {
    is_end: bool,
    self_closing: bool,
    name: Vec<u8>,
    attributes: Vec<Attribute>,
    attribute_name: Vec<u8>,
    attribute_value: Vec<u8>,
}

impl PartialTag {
    fn begin(&mut self, is_end: bool) {
        (self.is_end, self.self_closing) = (is_end, false);
        self.name.clear();
        self.attributes.clear();
    }

    fn end_attribute(&mut self) {
        if let Some(name) = wanted_attribute(&self.attribute_name)
            && self.attributes.iter().all(|earlier| earlier.name.local != name)
        {
            self.attributes.push(Attribute {
                name: QualName::new(None, ns!(), name),
                value: tendril(&self.attribute_value),
            });
        }
        self.attribute_name.clear();
        self.attribute_value.clear();
    }

    fn finish(&mut self) -> Tag {
        Tag {
            kind: if self.is_end { TagKind::EndTag } else { TagKind::StartTag },
            name: str::from_utf8(&self.name).unwrap_or_default().into(),
            self_closing: self.self_closing,
            attrs: std::mem::take(&mut self.attributes),
            had_duplicate_attributes: false,
        }
    }
}

/// Passes the tokens that matter to the tree builder. Its own only output is a broken limit.
struct Sieve<'a> {
    builder: &'a TreeBuilder<<HtmlTreeSink as TreeSink>::Handle, HtmlTreeSink>,
    outline: &'a mut Outline,
    tag: PartialTag,
    text: Vec<u8>,
    /// Whether the tokenizer is in a script or the like, whose text is never a value.
    in_code: bool,
    /// The `script`, `title` or the like whose end tag the tokenizer is looking for.
    raw_text_tag: Vec<u8>,
    tokens: usize,
    breach: Option<Limit>,
}

impl Sieve<'_> {
    /// Returns the state that the tree builder wants the tokenizer in.
    fn send(&mut self, token: Token) -> Option<State> {
        self.tokens += 1;
        if self.tokens.is_multiple_of(TOKENS_BETWEEN_CHECKS) {
            self.breach = self.breach.or(self.broken_limit());
        }
        match self.builder.process_token(token, 1) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            _ => None,
        }
    }

    fn send_text(&mut self) {
        if !self.text.is_empty() {
            self.send(Token::CharacterTokens(tendril(&self.text)));
            self.text.clear();
        }
    }

    fn broken_limit(&self) -> Option<Limit> {
        let tree = &self.builder.sink.0.borrow().tree;
        // Unclosed tags can be copied into every later block, so nodes can outnumber tokens.
        if self.tokens.max(tree.nodes().len()) > MAX_NODES {
            return Some(Limit::Nodes);
        }
        tree.nodes().next_back()?.ancestors().nth(MAX_DEPTH).map(|_| Limit::Depth)
    }
}

impl Emitter for Sieve<'_> {
    type Token = Limit;

    fn pop_token(&mut self) -> Option<Limit> {
        self.breach
    }

    fn emit_string(&mut self, piece: &[u8]) {
        if !self.in_code {
            self.text.extend_from_slice(piece);
        }
    }

    fn init_start_tag(&mut self) {
        self.tag.begin(false);
    }

    fn init_end_tag(&mut self) {
        self.tag.begin(true);
    }

    fn push_tag_name(&mut self, piece: &[u8]) {
        self.tag.name.extend_from_slice(piece);
    }

    fn init_attribute(&mut self) {
        self.tag.end_attribute();
    }

    fn push_attribute_name(&mut self, piece: &[u8]) {
        self.tag.attribute_name.extend_from_slice(piece);
    }

    fn push_attribute_value(&mut self, piece: &[u8]) {
        self.tag.attribute_value.extend_from_slice(piece);
    }

    fn set_self_closing(&mut self) {
        self.tag.self_closing = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.tag.end_attribute();
        if is_styling(&self.tag.name) {
            self.text.extend((!self.text.is_empty()).then_some(SEAM as u8));
            return None;
        }
        self.outline.follow(&self.tag);
        self.send_text();
        let tag = self.tag.finish();
        let state = self.send(Token::TagToken(tag));
        self.in_code = state.is_some() && self.tag.name != b"title";
        state.inspect(|_| self.raw_text_tag.clone_from(&self.tag.name))
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.is_end && self.tag.name == self.raw_text_tag
    }

    fn emit_eof(&mut self) {
        self.send_text();
        self.send(Token::EOFToken);
        self.builder.end();
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    // Errors, comments, doctypes and processing instructions are of no use here.
    fn emit_error(&mut self, _: html5gum::Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
