//! A page's lines as Markdown, with each word in the line and the column where the page shows it.
//!
//! The library's own Markdown drops lone numbers, and moves cells into other rows. Only its headings are used.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use pdf_inspector::{TextItem, extractor::TextLine};

use crate::document::formats::table_row;

// These distances are multiples of the font's size.
const WORD_GAP: f32 = 0.2;
const CELL_GAP: f32 = 0.5;
/// Justified text has gaps as wide as a narrow table's, but seldom this wide.
const TABLE_GAP: f32 = 0.9;
const PARAGRAPH_STEP: f32 = 1.6;
const MAX_ROW_STEP: f32 = 2.7;

struct Line {
    /// Never empty.
    cells: Vec<Cell>,
    has_table_gap: bool,
    y: f32,
    font_size: f32,
}

struct Cell {
    text: String,
    x: Range<f32>,
}

pub fn to_markdown(lines: Vec<TextLine>, library_markdown: &str) -> String {
    let headings = library_markdown.lines().filter(|line| line.starts_with('#'));
    let headings: HashMap<String, &str> = headings
        .filter_map(|line| line.split_once(' '))
        .map(|(marks, text)| (letters(text), marks))
        .collect();
    let heading_marks = |line: &Line| headings.get(&letters(&line.text()));

    let lines = Vec::from_iter(lines.into_iter().filter_map(Line::of));
    let mut markdown = String::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let rows = table_at(&lines[next..], |line| heading_marks(line).is_some());
        next += rows.len().max(1);
        let is_paragraph_end = lines.get(next).is_some_and(|below| !line.is_near(below, PARAGRAPH_STEP));
        markdown += &match heading_marks(line) {
            _ if !rows.is_empty() => format!("\n{}\n", table(rows)),
            Some(marks) => format!("{marks} {}\n\n", line.text()),
            None => line.text() + if is_paragraph_end { "\n\n" } else { "\n" },
        };
    }
    markdown
}

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

impl Line {
    fn of(mut line: TextLine) -> Option<Self> {
        let items = std::mem::take(&mut line.items);
        let groups = items.chunk_by(|a, b| gap(a, b) < CELL_GAP);
        let cells = Vec::from_iter(groups.filter_map(|items| Cell::of(items, &line)));
        let without_marker =
            &items[usize::from(items.first().is_some_and(|item| is_list_marker(item.text.trim())))..];
        let has_table_gap = without_marker.windows(2).any(|pair| gap(&pair[0], &pair[1]) > TABLE_GAP);
        let font_size = items.iter().map(|item| item.font_size).fold(0.0, f32::max);
        (!cells.is_empty()).then_some(Self { cells, has_table_gap, y: line.y, font_size })
    }

    fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().map(|cell| cell.text.as_str())).join(" ")
    }

    fn is_near(&self, below: &Self, step: f32) -> bool {
        (0.0..step * self.font_size.min(below.font_size)).contains(&(self.y - below.y))
    }
}

fn is_list_marker(text: &str) -> bool {
    text.chars().count() <= 4 && (text.ends_with(['.', ')']) || letters(text).is_empty())
}

/// In either direction of writing.
fn gap(a: &TextItem, b: &TextItem) -> f32 {
    (b.x - a.x - a.width).max(a.x - b.x - b.width) / a.font_size.max(b.font_size).max(1.0)
}

impl Cell {
    fn of(items: &[TextItem], line: &TextLine) -> Option<Self> {
        let mut line = TextLine { items: items.to_vec(), ..line.clone() };
        for (index, item) in line.items.iter_mut().enumerate() {
            // The library takes any minus sign for a hyphen, and joins it to the word before it.
            if item.text.starts_with('-') && index > 0 && gap(&items[index - 1], item) > WORD_GAP {
                item.text.insert(0, ' ');
            }
            if item.is_strikeout {
                item.text = item.text.replace(item.text.trim(), &format!("~~{}~~", item.text.trim()));
            }
        }
        let mut text = line.text().trim().to_owned();
        if items.iter().any(TextItem::is_script) {
            text =
                text.replace("<sup>", "^").replace("</sup>", "").replace("<sub>", "").replace("</sub>", "");
        }
        let start = items.iter().map(|item| item.x).fold(f32::MAX, f32::min);
        let end = items.iter().map(|item| item.x + item.width).fold(start + 1.0, f32::max);
        (!text.is_empty()).then_some(Self { text, x: start..end })
    }

    fn overlaps(&self, x: &Range<f32>) -> bool {
        self.x.start < x.end && x.start < self.x.end
    }

    fn column_in(&self, columns: &[Range<f32>]) -> usize {
        columns.iter().position(|column| self.overlaps(column)).unwrap_or(0)
    }
}

/// The rows of the table that these lines start with, if any. A row may have only the rest of a cell above it.
fn table_at(lines: &[Line], is_heading: impl Fn(&Line) -> bool) -> &[Line] {
    let fits_a_column = |cell: &Cell| lines[0].cells.iter().filter(|name| name.overlaps(&cell.x)).count() < 2;
    let is_row =
        |line: &Line| line.has_table_gap || line.cells.iter().all(fits_a_column) && !is_heading(line);
    if !lines[0].has_table_gap {
        return &[];
    }
    let further =
        lines.windows(2).take_while(|pair| pair[0].is_near(&pair[1], MAX_ROW_STEP) && is_row(&pair[1]));
    let rows = &lines[..=further.count()];
    if rows[1..].iter().any(|row| row.has_table_gap) { rows } else { &[] }
}

fn table(rows: &[Line]) -> String {
    let columns = columns(rows);
    let row = |(index, row): (usize, &Line)| {
        let mut texts = vec![String::new(); columns.len()];
        for cell in &row.cells {
            texts[cell.column_in(&columns)] += &format!(" {}", cell.text);
        }
        table_row(&texts, index == 0)
    };
    rows.iter().enumerate().map(row).collect()
}

/// From left to right. The fullest rows go first, so that a cell which spans columns does not make them one.
fn columns(rows: &[Line]) -> Vec<Range<f32>> {
    let mut fullest_first = Vec::from_iter(rows);
    fullest_first.sort_by_key(|row| std::cmp::Reverse(row.cells.len()));
    let mut columns: Vec<Range<f32>> = Vec::new();
    for cell in fullest_first.iter().flat_map(|row| &row.cells) {
        match &mut Vec::from_iter(columns.iter_mut().filter(|column| cell.overlaps(column)))[..] {
            [] => columns.push(cell.x.clone()),
            [column] => **column = column.start.min(cell.x.start)..column.end.max(cell.x.end),
            _ => {}
        }
    }
    columns.sort_by(|a, b| a.start.total_cmp(&b.start));

    // A column's name may stand beside its values, if the two are aligned differently.
    let used_by = |rows: &[Line]| -> HashSet<usize> {
        rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column_in(&columns)).collect()
    };
    let mut named = used_by(&rows[..1]);
    let mut filled = used_by(&rows[1..]);
    for right in (1..columns.len()).rev() {
        let left = right - 1;
        let is_name_of = |name, values| !filled.contains(&name) && !named.contains(&values);
        if is_name_of(left, right) || is_name_of(right, left) {
            columns[left].end = columns.remove(right).end;
            named.insert(left);
            filled.insert(left);
        }
    }
    columns
}
