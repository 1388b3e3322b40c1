//! Renders the report model for a terminal.

use gridjudge_judge::Verdict;
use gridjudge_judge::excerpt::Excerpt;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::document::{Align, Block, Document, Label, Span, Table, TestMark, Tone};
use super::table;
use crate::console::{self, BAD, FAINT, GOOD, HEADING, WARNING, styled};
use crate::picture;

/// Rows of the board around a fault.
const CROP_ROWS: usize = 8;
/// In a narrower terminal the answer stands below the output.
const SIDE_BY_SIDE_WIDTH: usize = 60;
/// The least room for marks, however narrow the terminal.
const MIN_MARKS: usize = 20;

pub fn document(document: &Document) -> String {
    let mut text = blocks(&document.blocks);
    if let Some(summary) = &document.summary {
        text += &format!("{} {summary}\n", coloured(document.label));
    }
    text
}

pub fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

pub fn coloured(label: impl Into<Label>) -> String {
    let label = label.into();
    toned(label.tone, label.text)
}

fn block(block: &Block) -> String {
    match block {
        Block::Gap => "\n".to_owned(),
        Block::Line(spans) | Block::Heading(_, spans) => spans.iter().map(span).join("") + "\n",
        Block::Table(table) => columns(table),
        Block::Listing(heading, text) if heading.is_empty() => format!("{text}\n"),
        Block::Listing(heading, text) => indented(heading, text),
        Block::Excerpt(heading, lines) => indented(heading, &lines.to_string()),
        Block::Difference([output, answer]) => {
            if console::width().is_some_and(|width| width < SIDE_BY_SIDE_WIDTH) {
                return indented("output", &output.to_string())
                    + &indented("answer", &answer.to_string());
            }
            indented("first difference", &side_by_side(output, answer))
        }
        Block::Board(figure) => {
            let width = console::width().unwrap_or(80) - 2;
            indented("board", &picture::terminal::draw(figure, CROP_ROWS, width))
        }
        Block::Command(purpose, command) => format!("{purpose}: {command}\n"),
        Block::Legend | Block::PageOnly(_) => String::new(),
    }
}

/// In two columns, with the lines that differ level.
fn side_by_side(output: &Excerpt, answer: &Excerpt) -> String {
    let context = output.focus.max(answer.focus);
    let column = |title, excerpt: &Excerpt| {
        let padding = "\n".repeat(context - excerpt.focus);
        format!("{title}\n{padding}{excerpt}")
    };
    let (left, right) = (column("output", output), column("answer", answer));
    let width = left.lines().map(str::width).max().unwrap_or(0) + 4;
    let mut rows = left.lines().zip_longest(right.lines()).map(|row| {
        let (left, right) = row.or("", "");
        let row = format!("{left}{}{right}", " ".repeat(width - left.width()));
        row.trim_end().to_owned()
    });
    rows.join("\n")
}

fn indented(heading: &str, body: &str) -> String {
    let body = body.lines().map(|line| format!("  {line}\n")).join("");
    format!("\n{}\n{body}", styled(HEADING, heading))
}

fn span(span: &Span) -> String {
    match span {
        Span::Text(text) | Span::Link(_, text) | Span::Abridged { short: text, .. } => text.clone(),
        Span::Share(text, _) => text.clone(),
        Span::Toned(tone, text) => toned(*tone, text),
        Span::Label(label) => coloured(*label),
        // The table adds them, once it knows how much room is left.
        Span::Marks(_) => String::new(),
    }
}

fn toned(tone: Tone, text: &str) -> String {
    let style = match tone {
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Warning => WARNING,
        Tone::Faint => FAINT,
        Tone::Strong => HEADING,
    };
    styled(style, text)
}

fn columns(model: &Table) -> String {
    let (mut header, alignment): (Vec<String>, Vec<Align>) = model.columns.iter().cloned().unzip();
    let mut rows: Vec<Vec<String>> = model
        .rows
        .iter()
        .map(|row| row.iter().map(span).collect())
        .collect();
    if let Some(count) = model.marks() {
        let last = header.len() - 1;
        let taken = table::start_of_column(last, &header, &rows);
        let room = console::width().unwrap_or(120).saturating_sub(taken);
        let per_mark = count.div_ceil(room.max(MIN_MARKS)).max(1);
        if per_mark > 1 {
            header[last] += &format!(", {per_mark} to a mark");
        }
        for (cells, spans) in rows.iter_mut().zip(&model.rows) {
            if let Span::Marks(marks) = &spans[last] {
                cells[last] = marks.chunks(per_mark).map(mark).collect();
            }
        }
    }
    table::aligned(&header, &alignment, rows)
}

/// One mark for some neighbouring tests: that of the first failure among them.
fn mark(tests: &[TestMark]) -> String {
    let verdicts = tests.iter().filter_map(|test| test.verdict);
    match verdicts.find_or_first(|&verdict| verdict != Verdict::Accepted) {
        None => styled(FAINT, '-'),
        Some(Verdict::Accepted) => styled(GOOD, '.'),
        Some(verdict) => styled(BAD, &verdict.code()[..1]),
    }
}
