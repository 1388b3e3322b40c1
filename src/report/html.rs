//! Renders the report model as one page, with no script and nothing to fetch.

use gridjudge_judge::Verdict;
use gridjudge_judge::excerpt::Excerpt;
use gridjudge_judge::units::first_few;
use itertools::Itertools;

use super::document::{Align, Block, Document, Label, Span, Table, TestMark, Tone};
use crate::picture::svg::{self, escaped};

/// So many of a submission's failing tests are named without opening its list.
const NAMED_FAILURES: usize = 3;

pub fn document(document: &Document) -> String {
    let Document { label, title, .. } = document;
    let mut body = format!("<h1>{} {}</h1>\n", badge(*label), escaped(title));
    if let Some(summary) = document.summary.as_ref().filter(|&it| it != title) {
        body += &block(&Block::text(summary));
    }
    body.extend(document.blocks.iter().map(block));
    let title = format!("{}: {title}", label.text);
    svg::page(&title, include_str!("report.css"), &body)
}

fn block(model: &Block) -> String {
    let line = |spans: &[Span]| spans.iter().map(span).join("");
    match model {
        Block::Gap => String::new(),
        Block::Line(spans) => format!("<p>{}</p>\n", line(spans)),
        Block::Heading(None, spans) => format!("<h2>{}</h2>\n", line(spans)),
        Block::Heading(Some(number), spans) => {
            format!("<h2 id=\"section-{number}\">{}</h2>\n", line(spans))
        }
        Block::Table(model) => table(model),
        Block::Listing(heading, text) => listing(heading, &escaped(text)),
        Block::Excerpt(heading, excerpt) => listing(heading, &highlighted(excerpt)),
        Block::Difference([output, answer]) => format!(
            "<div class=\"difference\">\n{}{}</div>\n",
            listing("output", &highlighted(output)),
            listing("answer", &highlighted(answer))
        ),
        Block::Board(figure) => format!("<h3>board</h3>\n{}", svg::render(&**figure)),
        Block::Command(purpose, command) => format!(
            "<h3>{purpose}</h3>\n<pre class=\"command\"><code>{}</code></pre>\n",
            escaped(command)
        ),
        Block::Legend => include_str!("legend.html").to_owned(),
        Block::PageOnly(blocks) => blocks.iter().map(block).collect(),
    }
}

fn listing(heading: &str, markup: &str) -> String {
    match heading {
        "" => format!("<pre>\n{markup}</pre>\n"),
        _ => format!("<h3>{}</h3>\n<pre>\n{markup}</pre>\n", escaped(heading)),
    }
}

/// A line may wrap on a phone, so the word at its caret is marked in the place of a caret below it.
fn highlighted(excerpt: &Excerpt) -> String {
    let mut lines = excerpt.lines.iter().map(|line| {
        let margin = escaped(&excerpt.margin(line));
        if let Some((before, rest)) = line.split_at_caret() {
            let (word, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
            let [before, word, after] = [before, word, after].map(escaped);
            format!("{margin}{before}<mark>{word}</mark>{after}")
        } else if line.is_marked {
            format!("<mark>{margin}{}</mark>", escaped(&line.text))
        } else {
            margin + &escaped(&line.text)
        }
    });
    lines.join("\n")
}

fn span(span: &Span) -> String {
    match span {
        Span::Text(text) | Span::Abridged { full: text, .. } => escaped(text),
        Span::Toned(tone, text) => {
            format!("<span class=\"{}\">{}</span>", class(*tone), escaped(text))
        }
        Span::Label(label) => badge(*label),
        Span::Link(number, text) => format!("<a href=\"#section-{number}\">{}</a>", escaped(text)),
        Span::Share(text, share) => format!(
            "{} <meter value=\"{share:.3}\" low=\".5\" high=\".99\" optimum=\"0\"></meter> <small>{:.0}%</small>",
            escaped(text),
            share * 100.0
        ),
        Span::Marks(marks) => tests(marks),
    }
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Warning => "warning",
        Tone::Faint => "faint",
        Tone::Strong => "strong",
    }
}

fn badge(Label { text, tone }: Label) -> String {
    format!("<span class=\"verdict {}\">{text}</span>", class(tone))
}

/// The squares by group, and the first failures by name. They open into a list of all the tests.
fn tests(marks: &[TestMark]) -> String {
    let mut html = "<details><summary>".to_owned();
    let group_of = |mark: &&TestMark| escaped(mark.name.rsplit_once('/').unwrap_or_default().0);
    for (group, marks) in &marks.iter().chunk_by(group_of) {
        let squares = marks.map(square).join("");
        html += &format!("<span class=\"group\"><small>{group}</small>{squares}</span>");
    }
    let failures = marks
        .iter()
        .filter(|it| it.verdict.is_some_and(|it| it != Verdict::Accepted));
    let names = first_few(failures.map(|mark| escaped(&mark.name)), NAMED_FAILURES);
    if !names.is_empty() {
        html += &format!("<span class=\"failing\">fails {names}</span>");
    }
    let item = |mark: &TestMark| {
        let (name, result) = (escaped(&mark.name), escaped(&mark.result));
        format!("<li>{} <b>{name}</b> {result}", square(mark))
    };
    format!(
        "{html}</summary>\n<ul>{}</ul></details>",
        marks.iter().map(item).join("\n")
    )
}

fn square(mark: &TestMark) -> String {
    let (code, name) = (mark.verdict.map_or("", Verdict::code), escaped(&mark.name));
    let letter = code
        .get(..1)
        .filter(|_| mark.verdict != Some(Verdict::Accepted));
    format!(
        "<i class=\"{code}\" title=\"{name}\">{}</i>",
        letter.unwrap_or_default()
    )
}

fn table(table: &Table) -> String {
    let attributes = |align: Align| match align {
        Align::Left => "",
        Align::Right => " class=\"number\"",
    };
    let mut html = match table.marks() {
        Some(_) => "<table class=\"grid\">\n<tr>".to_owned(),
        None => "<table>\n<tr>".to_owned(),
    };
    for (title, align) in &table.columns {
        html += &format!("<th{}>{}</th>", attributes(*align), escaped(title));
    }
    for row in &table.rows {
        html += "\n<tr>";
        for (cell, (title, align)) in row.iter().zip(&table.columns) {
            let attributes = match cell {
                Span::Marks(_) => " class=\"squares\"",
                _ => attributes(*align),
            };
            // On a phone a grid has no row of headings.
            let title = escaped(title);
            html += &format!("<td{attributes} data-title=\"{title}\">{}</td>", span(cell));
        }
    }
    html + "\n</table>\n"
}
