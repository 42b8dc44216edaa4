//! Markdown for the console, as a tree that it builds elements from. No HTML is made, so none needs cleaning.

use axum::Json;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    cpu,
    http::{
        error::{ApiError, ApiResult, Code},
        extract::body::Body,
    },
    service::Caller,
};

const MAX_TEXTS: usize = 200;
const MAX_BYTES: usize = 256 * 1024;
/// Up to this size, parsing is too short to hold up other requests.
const SMALL_BYTES: usize = 8 * 1024;
/// Elements below this depth are left out, and their text is kept.
const MAX_DEPTH: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Texts {
    texts: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum TreeNode {
    Text(String),
    Element(Element),
}

#[derive(Default, Serialize)]
pub struct Element {
    tag: &'static str,
    /// A link's or image's address, a code block's language, a list's first number, or a cell's alignment.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    children: Vec<TreeNode>,
}

/// Answers with the blocks of each text.
pub async fn render(
    _: Caller,
    Body(Texts { texts }, _share): Body<Texts>,
) -> ApiResult<Json<Vec<Vec<TreeNode>>>> {
    let bytes: usize = texts.iter().map(String::len).sum();
    if texts.len() > MAX_TEXTS || bytes > MAX_BYTES {
        let message = format!("texts: at most {MAX_TEXTS}, of {MAX_BYTES} bytes together");
        return Err(ApiError::new(Code::BodyTooLarge, message));
    }
    let parse_all = || texts.iter().map(|text| parse(text)).collect();
    Ok(Json(if bytes <= SMALL_BYTES { parse_all() } else { cpu::blocking(parse_all) }))
}

fn parse(text: &str) -> Vec<TreeNode> {
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_TABLES, tables_stay_small(text));
    let mut tree = Tree::default();
    for event in Parser::new_ext(text, options) {
        match event {
            Event::Start(tag) => tree.start(tag),
            Event::End(tag) => tree.end(tag),
            Event::Code(code) => tree.add(leaf("code", vec![TreeNode::Text(code.into_string())])),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => tree.add_text(&text),
            Event::SoftBreak | Event::HardBreak => tree.add_text("\n"),
            Event::Rule => tree.add(leaf("hr", Vec::new())),
            Event::TaskListMarker(done) => tree.add_text(if done { "☑ " } else { "☐ " }),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {}
        }
    }
    tree.blocks
}

/// The parser fills up short rows, so a wide header over many short lines would make millions of cells.
fn tables_stay_small(text: &str) -> bool {
    let lines = text.split(['\n', '\r']);
    let columns = lines.clone().map(|line| line.matches('|').count()).max().unwrap_or(0);
    columns * lines.count() <= 2 * text.len()
}

fn leaf(tag: &'static str, children: Vec<TreeNode>) -> TreeNode {
    TreeNode::Element(Element { tag, value: None, children })
}

/// Any other scheme could run code, and a relative address would name this server.
fn safe_address(address: &str) -> Option<String> {
    Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
        .map(String::from)
}

#[derive(Default)]
struct Tree {
    blocks: Vec<TreeNode>,
    open: Vec<Element>,
    /// How many open elements are below `MAX_DEPTH`.
    left_out: usize,
    columns: Vec<Alignment>,
}

impl Tree {
    fn start(&mut self, tag: Tag) {
        let (tag, value) = match tag {
            Tag::Paragraph | Tag::HtmlBlock => ("p", None),
            Tag::Heading { level, .. } => (["h1", "h2", "h3", "h4", "h5", "h6"][level as usize - 1], None),
            Tag::BlockQuote(_) => ("blockquote", None),
            Tag::CodeBlock(CodeBlockKind::Indented) => ("pre", None),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                ("pre", info.split_whitespace().next().map(String::from))
            }
            Tag::List(Some(first)) => ("ol", Some(first.to_string())),
            Tag::List(None) => ("ul", None),
            Tag::Item => ("li", None),
            Tag::Table(columns) => {
                self.columns = columns;
                ("table", None)
            }
            Tag::TableHead => ("thead", None),
            Tag::TableRow => ("tr", None),
            Tag::TableCell => self.next_cell(),
            Tag::Emphasis => ("em", None),
            Tag::Strong => ("strong", None),
            Tag::Strikethrough => ("del", None),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                ("a", safe_address(&format!("mailto:{dest_url}")))
            }
            Tag::Link { dest_url, .. } => ("a", safe_address(&dest_url)),
            Tag::Image { dest_url, .. } => ("img", safe_address(&dest_url)),
            _ => ("span", None),
        };
        if self.open.len() < MAX_DEPTH {
            self.open.push(Element { tag, value, children: Vec::new() });
        } else {
            self.left_out += 1;
        }
    }

    fn next_cell(&self) -> (&'static str, Option<String>) {
        let row = self.open.last();
        let alignment = match row.and_then(|row| self.columns.get(row.children.len())) {
            Some(Alignment::Center) => Some("center".into()),
            Some(Alignment::Right) => Some("right".into()),
            _ => None,
        };
        (if row.is_some_and(|row| row.tag == "thead") { "th" } else { "td" }, alignment)
    }

    fn end(&mut self, tag: TagEnd) {
        if self.left_out > 0 {
            self.left_out -= 1;
        } else if let Some(mut element) = self.open.pop() {
            if tag == TagEnd::TableHead {
                element.children = vec![leaf("tr", element.children)];
            }
            self.add(TreeNode::Element(element));
        }
    }

    fn children(&mut self) -> &mut Vec<TreeNode> {
        self.open.last_mut().map_or(&mut self.blocks, |element| &mut element.children)
    }

    fn add(&mut self, node: TreeNode) {
        self.children().push(node);
    }

    fn add_text(&mut self, text: &str) {
        match self.children().last_mut() {
            Some(TreeNode::Text(last)) => last.push_str(text),
            _ => self.add(TreeNode::Text(text.into())),
        }
    }
}
