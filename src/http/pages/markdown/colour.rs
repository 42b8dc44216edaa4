//! Syntax colouring for code blocks.

use synoptic::TokOpt;

use super::tree::{Element, TreeNode, with_text};

/// How much code one request gets coloured. The rest stays plain.
const BUDGET_BYTES: usize = 128 * 1024;
/// What setting a highlighter up costs, as bytes of code.
const SETUP_BYTES: usize = 1024;
/// A longer line is data, and not code that anyone reads.
const MAX_LINE_BYTES: usize = 2000;

#[derive(Default)]
pub struct Painter {
    spent_bytes: usize,
}

impl Painter {
    /// Splits a code block's text into tokens, if its language is known.
    pub fn colour(&mut self, block: &mut Element) {
        let (Some(language), [TreeNode::Text(code)]) = (&block.value, block.children.as_slice()) else {
            return;
        };
        let spent_bytes = self.spent_bytes + SETUP_BYTES + code.len();
        if spent_bytes > BUDGET_BYTES || code.lines().any(|line| line.len() > MAX_LINE_BYTES) {
            return;
        }
        self.spent_bytes = spent_bytes;
        if let Some(tokens) = tokens(&language.to_ascii_lowercase(), code) {
            block.children = tokens;
        }
    }
}

fn tokens(language: &str, code: &str) -> Option<Vec<TreeNode>> {
    let mut highlighter = synoptic::from_extension(extension_of(language), 1)?;
    let lines: Vec<String> =
        code.split_inclusive('\n').map(|line| line.trim_end_matches('\n').into()).collect();
    highlighter.run(&lines);

    // The highlighter turns a tab into a space, so only its tokens' lengths are used.
    let mut rest = code.chars();
    let mut nodes = Vec::new();
    let mut plain = String::new();
    for (number, line) in lines.iter().enumerate() {
        for token in highlighter.line(number, line) {
            let text: String = rest.by_ref().take(token.text().chars().count()).collect();
            match token {
                TokOpt::Some(_, kind) => {
                    nodes.extend((!plain.is_empty()).then(|| TreeNode::Text(plain.split_off(0))));
                    nodes.push(with_text("token", Some(kind), &text));
                }
                TokOpt::None(_) => plain.push_str(&text),
            }
        }
        plain.extend(rest.next());
    }
    plain.extend(rest);
    nodes.extend((!plain.is_empty()).then_some(TreeNode::Text(plain)));
    Some(nodes)
}

/// A fence names its language, and the highlighter goes by a file's extension.
fn extension_of(language: &str) -> &str {
    match language {
        "python" | "python3" => "py",
        "rust" => "rs",
        "javascript" | "jsx" | "mjs" => "js",
        "typescript" => "ts",
        "shell" | "zsh" | "console" => "sh",
        "csharp" | "c#" => "cs",
        "golang" => "go",
        "kotlin" => "kt",
        "haskell" => "hs",
        "perl" => "pm",
        "latex" => "tex",
        "jsonc" | "jsonl" => "json",
        "postgresql" | "mysql" | "sqlite" => "sql",
        "patch" => "diff",
        extension => extension,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(nodes: &[TreeNode]) -> String {
        let text = |node: &TreeNode| match node {
            TreeNode::Text(text) => text.clone(),
            TreeNode::Element(Element { children, .. }) | TreeNode::MathMl { children, .. } => {
                text_of(children)
            }
        };
        nodes.iter().map(text).collect()
    }

    #[test]
    fn colouring_changes_no_character() {
        let code =
            "def f():\r\n\treturn f\"é{x}\t😀\" # /* a\n\n\"\"\"open `${a}`\n\t\\\\\" */ <b c='d'>\nlast";
        for language in ["python", "javascript", "go", "rust", "bash", "html", "json", "yaml", "sql"] {
            let tokens = tokens(language, code).unwrap();
            assert!(tokens.len() > 1, "{language}");
            assert_eq!(text_of(&tokens), code, "{language}");
        }
    }
}
