//! The tree that the console draws, and how the parser's events make it.

use std::collections::BTreeMap;

use pulldown_cmark::{Alignment, CodeBlockKind, LinkType, Tag, TagEnd};
use serde::Serialize;
use url::Url;

/// Elements below this depth are left out, and their text is kept.
const MAX_DEPTH: usize = 32;

#[derive(Serialize)]
#[serde(untagged)]
pub enum TreeNode {
    Text(String),
    Element(Element),
    MathMl { tag: &'static str, attributes: BTreeMap<&'static str, String>, children: Vec<TreeNode> },
}

#[derive(Default, Serialize)]
pub struct Element {
    pub tag: &'static str,
    /// A link's or image's address, a code block's language, a list's first number, a cell's alignment, a task's state,
    /// a footnote's label or a token's kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    pub children: Vec<TreeNode>,
}

pub fn leaf(tag: &'static str, children: Vec<TreeNode>) -> TreeNode {
    TreeNode::Element(Element { tag, value: None, children })
}

pub fn with_text(tag: &'static str, value: Option<String>, text: &str) -> TreeNode {
    TreeNode::Element(Element { tag, value, children: vec![TreeNode::Text(text.into())] })
}

/// Any other scheme could run code, and a relative address would name this server.
pub fn safe_address(address: &str) -> Option<String> {
    Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
        .map(String::from)
}

#[derive(Default)]
pub struct Tree {
    pub blocks: Vec<TreeNode>,
    open: Vec<Element>,
    /// How many open elements are below `MAX_DEPTH`.
    left_out: usize,
    columns: Vec<Alignment>,
}

impl Tree {
    pub fn start(&mut self, tag: Tag) {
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
            Tag::FootnoteDefinition(label) => ("footnote", Some(label.into_string())),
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

    pub fn end(&mut self, tag: TagEnd) {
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

    pub fn add(&mut self, node: TreeNode) {
        self.children().push(node);
    }

    pub fn add_text(&mut self, text: &str) {
        match self.children().last_mut() {
            Some(TreeNode::Text(last)) => last.push_str(text),
            _ => self.add(TreeNode::Text(text.into())),
        }
    }
}
