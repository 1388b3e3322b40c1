//! A whole run as one page, with no script and nothing to fetch.

use std::fmt::Write;

use super::evidence::{Evidence, Exhibit};
use super::excerpt;
use crate::files::MARKER;
use crate::judging::suite::Suite;
use crate::judging::{CompileError, Ruling, Verdict};
use crate::picture::svg::{self, escaped};
use crate::units;

/// `body` is markup; `title` is text.
pub fn page(title: &str, body: &str) -> String {
    let (title, style) = (escaped(title), include_str!("report.css"));
    format!(
        "<!doctype html>\n<!-- {MARKER} -->\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<body>\n{body}</body>\n</html>\n"
    )
}

fn badge(verdict: Verdict) -> String {
    format!("<span class=\"verdict {verdict}\">{verdict}</span>")
}

/// A page whose heading is a verdict and a title.
pub fn verdict_page(verdict: Verdict, title: &str, body: &str) -> String {
    let heading = format!("<h1>{} {}</h1>\n", badge(verdict), escaped(title));
    page(&format!("{verdict}: {title}"), &(heading + body))
}

pub fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escaped(text))
}

pub fn failure(ruling: &Ruling, evidence: Option<&Evidence>) -> String {
    let mut html = paragraph(&ruling.message);
    html.extend(ruling.warning.as_deref().map(paragraph));
    for (heading, exhibit) in evidence.iter().flat_map(|evidence| &evidence.0) {
        let body = match exhibit {
            Exhibit::Text(text) => format!("<pre>\n{}</pre>", escaped(text)),
            Exhibit::Board(figure) => svg::render(&**figure),
        };
        let _ = writeln!(html, "<h3>{heading}</h3>\n{body}");
    }
    html
}

pub fn compile_error(name: &str, error: &CompileError) -> String {
    let body = format!("<pre>{}</pre>\n", escaped(&excerpt::head(&error.0, 200)));
    verdict_page(
        Verdict::CompileError,
        &format!("{name} does not compile"),
        &body,
    )
}

pub fn suites(suites: &[Suite]) -> String {
    let mut table = "<table>\n<tr><th>test<th>verdict<th class=\"number\">time<th class=\"number\">memory<th>\n".to_owned();
    let mut details = String::new();
    let tests = suites
        .iter()
        .flat_map(|suite| suite.tests.iter().map(move |test| (suite, test)));
    for (index, (suite, test)) in tests.enumerate() {
        let (ruling, verdict) = (&test.ruling, badge(test.ruling.verdict));
        let mut name = match suites {
            [_] => escaped(&test.name),
            _ => escaped(&format!("{}/{}", suite.problem, test.name)),
        };
        if let Some(evidence) = &test.evidence {
            let _ = writeln!(details, "<h2 id=\"test-{index}\">{verdict} {name}</h2>");
            details += &failure(ruling, Some(evidence));
            name = format!("<a href=\"#test-{index}\">{name}</a>");
        }
        let (time, memory) = (
            units::time(test.usage.time),
            units::memory(test.usage.memory_kb),
        );
        let remark = ruling
            .warning
            .as_ref()
            .filter(|_| ruling.message.is_empty());
        let remark = escaped(remark.unwrap_or(&ruling.message));
        let _ = writeln!(
            table,
            "<tr><td>{name}<td>{verdict}<td class=\"number\">{time}<td class=\"number\">{memory}<td>{remark}"
        );
    }
    let title = match suites {
        [suite] => format!("{} on {}", suite.solution, suite.problem),
        _ => "The bundled solutions".to_owned(),
    };
    let verdict = Verdict::overall(suites.iter().map(Suite::verdict));
    verdict_page(verdict, &title, &format!("{table}</table>\n{details}"))
}
