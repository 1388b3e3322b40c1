//! Tells which form a statement has, and applies the conversions that it needs.

use gridjudge_spec::text::without_bom;
use itertools::Itertools;

use super::exponents::Exponents;
use super::sections::Page;
use super::{copied, html, sections};
use crate::pattern::regex;
use crate::phrases::reworded;

impl Page {
    pub fn read(statement: &str, exponents: &mut Exponents) -> Page {
        let text = without_bom(statement)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let marked = to_markdown(&text).replace("$$$", "$").replace("$$", "$");
        let marked = regex!(r"\\\((.*?)\\\)").replace_all(&marked, "$$$1$$");
        let is_copied = !regex!(r"\$[^$\n]*[0-9A-Za-z][^$\n]*\$").is_match(&marked);
        let mut page = if is_copied {
            sections::split(&copied::join_broken_lines(&marked))
        } else {
            sections::split(&marked)
        };
        if is_copied {
            copied::restore_formulas(&mut page.input, &mut page.constraints, exponents);
        }
        for paragraph in page.input.iter_mut().chain(&mut page.constraints) {
            paragraph.text = in_english(&paragraph.text);
        }
        page
    }
}

/// `text` in English if it is made of stock phrases, and otherwise as it is, to be quoted.
fn in_english(text: &str) -> String {
    let japanese = regex!("[\u{3040}-\u{9fff}]");
    if japanese.is_match(text) {
        let english = reworded("japanese", text);
        if !japanese.is_match(&english) {
            return english.trim().to_owned();
        }
    }
    text.to_owned()
}

/// Converts a whole page, or those stretches of a Markdown file that are HTML.
fn to_markdown(text: &str) -> String {
    let has_tags = |text: &str| regex!(r"</(?:p|div|li|pre|h[1-5]|span)>").is_match(text);
    if has_tags(text) && !regex!("(?m)^(?:```|#+ Input)").is_match(text) {
        return html::to_markdown(text);
    }
    let mut fenced = false;
    let stretches = text.lines().chunk_by(|line| {
        let is_fence = line.starts_with("```");
        fenced ^= is_fence;
        fenced || is_fence || line.starts_with('#')
    });
    let converted = stretches
        .into_iter()
        .map(|(verbatim, mut lines)| match lines.join("\n") {
            stretch if verbatim => stretch.replace("&lt;", "<").replace("&gt;", ">"),
            stretch if has_tags(&stretch) && stretch.trim_start().starts_with('<') => {
                html::to_markdown(&stretch)
            }
            stretch => reworded("markdown", &stretch),
        });
    converted.collect_vec().join("\n")
}
