//! Formulas in LaTeX, as MathML.
//!
//! They are taken out of a text before it is parsed as Markdown, which would read their `_`, `*`, `|` and `\` as its own.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex};

use super::tree::TreeNode;

/// A longer formula is shown as it was written.
const MAX_BYTES: usize = 2048;
/// The converter recurses, at worst once for each byte of a formula.
pub const STACK_BYTES: usize = MAX_BYTES * 32 * 1024;
const MAX_DEPTH: usize = 48;
/// Stands on both sides of a formula's number. Unicode keeps this code point for a program's own use.
const MARK: char = '\u{FDD0}';

/// Commands that models often write, and that the converter lacks or takes only in some places.
const MACROS: [(&str, &str); 2] = [("boxed", r"\underline{#1}"), ("tag", r"\qquad(#1)")];

const TAGS: [&str; 22] = [
    "math",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "mrow",
    "mfrac",
    "msqrt",
    "mroot",
    "msub",
    "msup",
    "msubsup",
    "munder",
    "mover",
    "munderover",
    "mmultiscripts",
    "mprescripts",
    "mphantom",
    "mtable",
    "mtr",
    "mtd",
];
const ATTRIBUTES: [&str; 21] = [
    "accent",
    "accentunder",
    "columnspan",
    "depth",
    "display",
    "displaystyle",
    "form",
    "height",
    "largeop",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "rspace",
    "scriptlevel",
    "stretchy",
    "style",
    "symmetric",
    "width",
];

static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xs)
          \$\$ (?<dollars> (?: [^$\\] | \\. )+ ) \$\$
        | \\\[ (?<brackets> (?: [^\\] | \\[^\[\]] )+ ) \\\]
        | \\\( (?<parentheses> (?: [^\\] | \\[^()] )+ ) \\\)
        # No space just inside and no word just outside, so that prices and shell variables stay text.
        | (?-u:\B) \$ (?<dollar> [^\s$] (?: [^$\n]* [^\s$\\] )? ) \$ (?-u:\B)
        | \\[\\$]";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Formula {
    written: String,
    latex: String,
    display: MathDisplay,
}

/// A text's formulas, by number. Each is put back once.
pub struct Formulas(Vec<Option<Formula>>);

impl Formulas {
    /// Returns the text with a mark in the place of each formula that is outside code and links.
    pub fn take_from(text: &str) -> (String, Self) {
        let text = text.replace(MARK, "\u{FFFD}");
        let mut formulas = Self(Vec::new());
        let mut marked = String::new();
        let mut done = 0;
        for (event, range) in Parser::new(&text).into_offset_iter() {
            let is_verbatim = matches!(
                event,
                Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. })
            );
            if is_verbatim && range.start >= done {
                formulas.mark(&text[done..range.start], &mut marked);
                marked.push_str(&text[range.clone()]);
                done = range.end;
            }
        }
        formulas.mark(&text[done..], &mut marked);
        (marked, formulas)
    }

    fn mark(&mut self, prose: &str, marked: &mut String) {
        marked.push_str(&FORMULA.replace_all(prose, |found: &Captures| {
            let Some(formula) = Formula::of(found) else { return found[0].to_owned() };
            self.0.push(Some(formula));
            format!("{MARK}{}{MARK}", self.0.len() - 1)
        }));
    }

    /// Draws the formulas that are marked in `text`, and has `prose` draw what is between them.
    pub fn put_into(&mut self, text: &str, prose: impl Fn(&str) -> Vec<TreeNode>) -> Vec<TreeNode> {
        let mut nodes = Vec::new();
        for (index, piece) in text.split(MARK).enumerate() {
            let number = if index % 2 == 1 { piece.parse::<usize>().ok() } else { None };
            match number.and_then(|number| self.0.get_mut(number)?.take()) {
                Some(formula) => nodes.push(formula.to_mathml().unwrap_or(TreeNode::Text(formula.written))),
                None => nodes.extend(prose(piece)),
            }
        }
        nodes
    }
}

impl Formula {
    fn of(found: &Captures) -> Option<Self> {
        // `\[1\]` is Markdown's way to write brackets.
        let brackets =
            found.name("brackets").filter(|it| it.as_str().contains(['\\', '^', '_', '=', '+', '\n']));
        let block = found.name("dollars").or(brackets).map(|latex| (latex, MathDisplay::Block));
        let inline =
            found.name("dollar").or(found.name("parentheses")).map(|latex| (latex, MathDisplay::Inline));
        let (latex, display) = block.or(inline).filter(|(latex, _)| latex.len() <= MAX_BYTES)?;
        Some(Self { written: found[0].into(), latex: latex.as_str().into(), display })
    }

    fn to_mathml(&self) -> Option<TreeNode> {
        let macros = MACROS.map(|(name, body)| (name.into(), body.into())).into();
        let converter = LatexToMathML::new(MathCoreConfig { macros, ..MathCoreConfig::default() }).ok()?;
        let converted = converter.convert_with_local_state(&self.latex, self.display).ok()?;
        to_tree(roxmltree::Document::parse(&converted.mathml).ok()?.root_element(), MAX_DEPTH)
    }
}

/// Keeps only what lays a formula out, so that none can hold a link or a handler.
fn to_tree(node: roxmltree::Node, depth_left: usize) -> Option<TreeNode> {
    if !node.is_element() {
        return Some(TreeNode::Text(node.text().unwrap_or_default().into()));
    }
    let depth_left = depth_left.checked_sub(1)?;
    Some(TreeNode::MathMl {
        tag: TAGS.into_iter().find(|tag| node.has_tag_name(*tag)).unwrap_or("mrow"),
        attributes: ATTRIBUTES
            .into_iter()
            .filter_map(|name| Some((name, node.attribute(name)?.into())))
            .collect(),
        children: node.children().map(|child| to_tree(child, depth_left)).collect::<Option<_>>()?,
    })
}
