//! Markdown for the console, as a tree that it builds elements from. No HTML is made, so none needs cleaning.

mod colour;
mod maths;
mod tree;

use std::{mem, thread};

use axum::{Json, extract::State};
use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, Options, Parser};
use serde::Deserialize;

use self::{
    colour::Painter,
    maths::Formulas,
    tree::{Element, Tree, TreeNode, leaf, safe_address, with_text},
};
use crate::{
    cpu,
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        extract::body::Body,
    },
    service::Caller,
};

const MAX_TEXTS: usize = 200;
const MAX_BYTES: usize = 256 * 1024;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Texts {
    texts: Vec<String>,
}

/// Answers with the blocks of each text.
pub async fn render(
    State(app): State<App>,
    caller: Caller,
    Body(Texts { texts }, _share): Body<Texts>,
) -> ApiResult<Json<Vec<Vec<TreeNode>>>> {
    let bytes: usize = texts.iter().map(String::len).sum();
    if texts.len() > MAX_TEXTS || bytes > MAX_BYTES {
        let message = format!("texts: at most {MAX_TEXTS}, of {MAX_BYTES} bytes together");
        return Err(ApiError::new(Code::BodyTooLarge, message));
    }
    let parse_all = || {
        let mut painter = Painter::default();
        texts.iter().map(|text| parse(text, &mut painter)).collect()
    };
    let _turn = app.markdown_turns.acquire(&caller.owner).await;
    let trees = cpu::blocking(|| {
        thread::scope(|scope| {
            let parsing =
                thread::Builder::new().stack_size(maths::STACK_BYTES).spawn_scoped(scope, parse_all);
            parsing.ok()?.join().ok()
        })
    });
    trees.map(Json).ok_or_else(|| ApiError::new(Code::InvalidRequest, "texts: could not be parsed"))
}

fn parse(text: &str, painter: &mut Painter) -> Vec<TreeNode> {
    let (text, mut formulas) = Formulas::take_from(text);
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_FOOTNOTES;
    options.set(Options::ENABLE_TABLES, tables_stay_small(&text));
    let mut tree = Tree::default();
    for event in Parser::new_ext(&text, options) {
        match event {
            Event::Start(tag) => tree.start(tag),
            Event::End(tag) => tree.end(tag),
            Event::Code(code) => tree.add(with_text("code", None, &code)),
            // A table's cell has no other way to hold two lines.
            Event::InlineHtml(html) if is_line_break(&html) => tree.add(leaf("br", Vec::new())),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => tree.add_text(&text),
            Event::SoftBreak | Event::HardBreak => tree.add_text("\n"),
            Event::Rule => tree.add(leaf("hr", Vec::new())),
            Event::TaskListMarker(done) => tree.add(TreeNode::Element(Element {
                tag: "task",
                value: done.then(|| "done".into()),
                children: Vec::new(),
            })),
            Event::FootnoteReference(label) => tree.add(with_text("sup", None, &label)),
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }
    enrich(&mut tree.blocks, &mut formulas, painter);
    tree.blocks
}

fn is_line_break(html: &str) -> bool {
    ["<br>", "<br/>", "<br />"].iter().any(|form| html.eq_ignore_ascii_case(form))
}

/// Colours the code, and puts formulas and links into the prose.
fn enrich(nodes: &mut Vec<TreeNode>, formulas: &mut Formulas, painter: &mut Painter) {
    for node in mem::take(nodes) {
        match node {
            TreeNode::Text(text) => nodes.extend(formulas.put_into(&text, with_links)),
            TreeNode::Element(mut element) => {
                match element.tag {
                    "pre" => painter.colour(&mut element),
                    "a" | "img" | "code" => {}
                    _ => enrich(&mut element.children, formulas, painter),
                }
                nodes.push(TreeNode::Element(element));
            }
            maths => nodes.push(maths),
        }
    }
}

/// Makes a link of each bare address.
fn with_links(text: &str) -> Vec<TreeNode> {
    let mut finder = LinkFinder::new();
    let spans = finder.kinds(&[LinkKind::Url]).spans(text);
    spans
        .map(|span| match span.kind().and_then(|_| safe_address(span.as_str())) {
            Some(address) => with_text("a", Some(address), span.as_str()),
            None => TreeNode::Text(span.as_str().into()),
        })
        .collect()
}

/// The parser fills up short rows, so a wide header over many short lines would make millions of cells.
fn tables_stay_small(text: &str) -> bool {
    let lines = text.split(['\n', '\r']);
    let columns = lines.clone().map(|line| line.matches('|').count()).max().unwrap_or(0);
    columns * lines.count() <= 2 * text.len()
}
