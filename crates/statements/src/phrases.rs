//! Tables of phrases and what they mean. `phrases/english.txt` explains their format.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use crate::pattern::compile;

const TABLES: [&str; 3] = [
    include_str!("../phrases/english.txt"),
    include_str!("../phrases/japanese.txt"),
    include_str!("../phrases/markup.txt"),
];

pub struct Rule {
    section: &'static str,
    source: String,
    compiled: OnceLock<Regex>,
    pub meaning: &'static str,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let mut rules = Vec::new();
    let mut section = "";
    let mut source = String::new();
    for line in TABLES.iter().flat_map(|table| table.lines()) {
        let line = line.trim();
        if let Some(name) = line.strip_prefix("== ") {
            section = name;
        } else if let Some((end, meaning)) = line.split_once("=>") {
            rules.push(Rule {
                section,
                source: std::mem::take(&mut source) + end.trim_end(),
                compiled: OnceLock::new(),
                meaning: unquoted(meaning.trim()),
            });
        } else if !line.starts_with('#') {
            source += line;
        }
    }
    rules
});

fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inner.unwrap_or(text)
}

impl Rule {
    pub fn pattern(&self) -> &Regex {
        self.compiled.get_or_init(|| compile(&self.source))
    }
}

/// The rules of one section, in the order in which they apply.
pub fn section(name: &str) -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(move |rule| rule.section == name)
}

/// Whether any rule of a section finds its phrase in `text`.
pub fn says(name: &str, text: &str) -> bool {
    section(name).any(|rule| rule.pattern().is_match(text))
}

/// `text` with the rules of a section applied, none of which has a formula.
pub fn reworded(name: &str, text: &str) -> String {
    section(name).fold(text.to_owned(), |text, rule| {
        rule.pattern().replace_all(&text, rule.meaning).into_owned()
    })
}
