//! HTML, as Markdown with its headings, lists and tables. Nothing is escaped, since the text is read and not rendered.

use scraper::{ElementRef, Html, Node};

use super::table_row;

const UNSEEN: [&str; 7] = ["script", "style", "noscript", "template", "svg", "iframe", "nav"];
const BLOCKS: &str = "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption \
                      figure footer form header hgroup hr legend main menu option p section summary table td th \
                      title tr";
/// These stand apart from the words beside them.
const CONTROLS: [&str; 5] = ["button", "label", "input", "textarea", "img"];
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];
const MAX_SPAN: usize = 100;
/// Deeper elements, as unclosed tags make them, keep only their text.
const MAX_DEPTH: usize = 256;

pub fn to_markdown(html: &str) -> String {
    content(Html::parse_document(html).root_element())
}

fn content(element: ElementRef) -> String {
    let mut markdown = String::new();
    add_children(element, &mut markdown);
    markdown.trim().into()
}

fn add_children(element: ElementRef, markdown: &mut String) {
    for node in element.children() {
        if let Some(child) = ElementRef::wrap(node) {
            add(child, markdown);
        }
        for character in node.value().as_text().into_iter().flat_map(|text| text.chars()) {
            if !character.is_whitespace() {
                markdown.push(character);
            } else if !markdown.ends_with(char::is_whitespace) {
                markdown.push(' ');
            }
        }
    }
}

fn add(element: ElementRef, markdown: &mut String) {
    let name = element.value().name();
    if let Some(depth) = HEADINGS.iter().position(|heading| *heading == name) {
        let words = Vec::from_iter(content(element).split_whitespace()).join(" ");
        return add_block(&format!("{} {words}", "#".repeat(depth + 1)), markdown);
    }
    match name {
        _ if UNSEEN.contains(&name) => {}
        _ if element.ancestors().nth(MAX_DEPTH).is_some() => {
            add_block(&Vec::from_iter(element.text()).join(" "), markdown)
        }
        "br" => markdown.push('\n'),
        "ul" | "ol" => add_block(&list(element), markdown),
        "li" => add_block(&content(element), markdown),
        "pre" => add_block(&format!("```\n{}\n```", preformatted(element)), markdown),
        "sup" => *markdown += &format!("^{}", content(element)),
        "del" | "s" | "strike" => *markdown += &format!(" ~~{}~~ ", content(element)),
        "mfrac" => *markdown += &format!(" {} ", parts(element).join("/")),
        "msup" => *markdown += &parts(element).join("^"),
        "table" if !is_for_layout(element) => add_block(&table(element), markdown),
        _ if is_block(element) => add_block(&content(element), markdown),
        _ if CONTROLS.contains(&name) => *markdown += &format!(" {} ", content(element)),
        _ => add_children(element, markdown),
    }
}

fn is_block(element: ElementRef) -> bool {
    let style = element.attr("style").unwrap_or_default().replace(' ', "");
    BLOCKS.split(' ').any(|block| block == element.value().name()) || style.contains("display:block")
}

/// The operands of a fraction or a power.
fn parts(formula: ElementRef) -> Vec<String> {
    let part = |part: ElementRef| match part.child_elements().count() {
        0 | 1 => content(part),
        _ => format!("({})", content(part)),
    };
    formula.child_elements().map(part).collect()
}

fn preformatted(element: ElementRef) -> String {
    let mut text = String::new();
    for node in element.descendants() {
        match node.value() {
            Node::Text(words) => text += words,
            Node::Element(tag) if tag.name() == "br" || tag.name() == "div" && !text.ends_with('\n') => {
                text.push('\n')
            }
            _ => {}
        }
    }
    text.trim_matches('\n').into()
}

fn list(list: ElementRef) -> String {
    let mut numbers = list.attr("start").and_then(|start| start.parse::<i32>().ok()).map_or(1, i64::from)..;
    let mut markdown = String::new();
    for node in list.children() {
        match ElementRef::wrap(node) {
            Some(item) if item.value().name() == "li" => {
                let marker = match numbers.next() {
                    Some(number) if list.value().name() == "ol" => format!("{number}."),
                    _ => "-".into(),
                };
                markdown +=
                    &format!("\n{marker} {}", content(item).replace("\n\n", "\n").replace('\n', "\n   "));
            }
            Some(other) => add(other, &mut markdown),
            None => markdown.extend(node.value().as_text().map(|text| text.trim())),
        }
    }
    markdown.trim().into()
}

fn add_block(text: &str, markdown: &mut String) {
    markdown.truncate(markdown.trim_end().len());
    *markdown += &format!("\n\n{text}\n\n");
}

/// Such a table, as in an email, holds whole parts of a page.
fn is_for_layout(table: ElementRef) -> bool {
    let mut names = table.descendent_elements().skip(1).map(|element| element.value().name());
    let has_header = rows(table).flat_map(|row| row.child_elements()).any(|cell| cell.value().name() == "th");
    !has_header && names.any(|name| name == "table" || HEADINGS.contains(&name))
}

/// The parser puts every row into a head, a body or a foot.
fn rows(table: ElementRef) -> impl Iterator<Item = ElementRef> {
    table.child_elements().flat_map(|group| group.child_elements()).filter(|row| row.value().name() == "tr")
}

/// A cell that spans several rows or columns is repeated in each.
fn table(table: ElementRef) -> String {
    let captions = table.child_elements().filter(|child| child.value().name() == "caption");
    let is_title = |row: &ElementRef| matches!(Vec::from_iter(row.child_elements())[..], [cell] if cell.attr("colspan").is_some());
    let titles = captions.chain(rows(table).take_while(is_title));
    let mut markdown = String::from_iter(titles.map(|title| content(title) + "\n\n"));
    // Each column's text, and for how many more rows it holds.
    let mut columns: Vec<(String, usize)> = Vec::new();
    for (index, row) in rows(table).skip_while(is_title).enumerate() {
        let mut column = 0;
        for cell in row.child_elements() {
            let span =
                |name| cell.attr(name).and_then(|it| it.parse().ok()).unwrap_or(1usize).clamp(1, MAX_SPAN);
            column += columns.iter().skip(column).take_while(|(_, rows)| *rows > 0).count();
            let end = column + span("colspan");
            columns.resize(columns.len().max(end), Default::default());
            columns[column..end].fill((content(cell), span("rowspan")));
            column = end;
        }
        let take_one = |(text, rows): &mut (String, usize)| {
            let shown = if *rows > 0 { text.clone() } else { String::new() };
            *rows = rows.saturating_sub(1);
            shown
        };
        markdown += &table_row(&Vec::from_iter(columns.iter_mut().map(take_one)), index == 0);
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_as_they_are_and_each_cell_in_its_column() {
        for (html, markdown) in [
            (
                "<h2>A <a href=x>b</a></h2><p>10<sup>3</sup>  m<b>g</b> * $5<ul><li>c<li>d</ul>",
                "## A b\n\n10^3 mg * $5\n\n- c\n- d",
            ),
            (
                "<table><tr><th>Plan<th>Price<tr><th>Pro<td>5</table>",
                "| Plan | Price |\n|---|---|\n| Pro | 5 |",
            ),
            (
                "<table><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d<tr><td>e</table>",
                "| a | b | b |\n|---|---|---|\n| a | c | d |\n| e |  |  |",
            ),
            ("<ol start=3><li>a<ul><li>b</ul><li>c</ol>", "3. a\n   - b\n4. c"),
            ("<pre>a<br> b<div>c</div></pre><center>d</center>e", "```\na\n b\nc\n```\n\nd\n\ne"),
            ("<del>9</del><ins>7</ins><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "~~9~~ 7 1/2"),
            (
                "<table><tr><th colspan=2>Plans<tr><th><h3>A</h3><th>B<tr><td><td>c</table>",
                "Plans\n\n| ### A | B |\n|---|---|\n|  | c |",
            ),
            (&format!("{}a<p>b", "<font>".repeat(5000)), "a b"),
            ("<table><tr><td><h1>A</h1>b<td>c</table><script>d</script>", "# A\n\nb\n\nc"),
        ] {
            assert_eq!(to_markdown(html), markdown);
        }
    }
}
