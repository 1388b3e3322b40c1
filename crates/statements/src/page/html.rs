//! Turns a saved page into Markdown: formulas between dollars, literals between backquotes.
//!
//! It streams tokens and builds no tree, so the time stays linear however the tags are nested.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use itertools::Itertools;

use crate::pattern::regex;

const MAX_DEPTH: usize = 200;
const VOID: [&str; 9] = [
    "br", "hr", "img", "input", "meta", "link", "wbr", "col", "source",
];

/// What an element does to the text inside it.
#[derive(Clone, Copy, PartialEq)]
enum TagRole {
    Inline,
    Block,
    Heading,
    Bullet,
    Hidden,
    Formula,
    /// KaTeX's output, of which only the source counts, where it was kept.
    Rendered,
    Source,
    Subscript,
    Superscript,
    Literal,
    Preformatted,
    /// A Codeforces section, whose title may be missing or translated.
    Section(&'static str),
}

struct Element {
    name: String,
    role: TagRole,
    /// Where its text starts in the output.
    start: usize,
}

#[derive(Default)]
struct Converter {
    output: String,
    open: Vec<Element>,
    has_english: bool,
    /// The TeX of the rendered formula that is open.
    source: Option<String>,
}

pub fn to_markdown(html: &str) -> String {
    let statement = regex!(r#"<div[^<>]*(?:id="task-statement"|class="problem-statement")"#);
    let html = &html[statement.find(html).map_or(0, |found| found.start())..];
    let mut converter = Converter {
        has_english: html.contains("\"lang-en\""),
        ..Converter::default()
    };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => converter.start(&tag),
            Token::EndTag(tag) => converter.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => converter.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    converter.close_down_to(0);
    converter.output
}

impl Converter {
    fn inside(&self, role: TagRole) -> bool {
        self.open.iter().any(|element| element.role == role)
    }

    fn role(&self, name: &str, tag: &StartTag<()>) -> TagRole {
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map_or_else(String::new, |value| {
                String::from_utf8_lossy(value).into_owned()
            })
        };
        let by_class = attribute("class")
            .split_whitespace()
            .find_map(|class| match class {
                "lang-ja" if self.has_english => Some(TagRole::Hidden),
                "btn" | "btn-copy" | "div-btn-copy" | "input-output-copier" | "sidebar" => {
                    Some(TagRole::Hidden)
                }
                _ if class.starts_with("MathJax") => Some(TagRole::Hidden),
                "katex" => Some(TagRole::Rendered),
                "tex-span" | "math" => Some(TagRole::Formula),
                "tex-font-style-tt" => Some(TagRole::Literal),
                "input-specification" => Some(TagRole::Section("Input")),
                "output-specification" => Some(TagRole::Section("Output")),
                "sample-tests" => Some(TagRole::Section("Examples")),
                "section-title" | "title" => Some(TagRole::Heading),
                _ => None,
            });
        by_class.unwrap_or_else(|| match name {
            "script" if attribute("type").starts_with("math/tex") => TagRole::Formula,
            "script" | "style" | "head" | "nav" | "footer" | "button" | "textarea" | "s"
            | "del" => TagRole::Hidden,
            "annotation" => TagRole::Source,
            "var" => TagRole::Formula,
            "sub" => TagRole::Subscript,
            "sup" => TagRole::Superscript,
            "code" | "tt" => TagRole::Literal,
            "pre" => TagRole::Preformatted,
            "li" => TagRole::Bullet,
            "h1" | "h2" | "h3" | "h4" | "h5" => TagRole::Heading,
            "p" | "div" | "ul" | "ol" | "section" | "tr" | "center" | "blockquote" => {
                TagRole::Block
            }
            _ => TagRole::Inline,
        })
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        match name.as_str() {
            "br" => self.output.push('\n'),
            // Old statements draw some formulas. This one cannot be parsed, so it is reported.
            "img"
                if tag
                    .attributes
                    .values()
                    .any(|value| &value[..] == b"tex-formula") =>
            {
                self.output.push_str(r" $\picture =$ ");
            }
            _ => {}
        }
        if !VOID.contains(&name.as_str()) && !tag.self_closing && self.open.len() < MAX_DEPTH {
            let role = self.role(&name, tag);
            let start = self.output.len();
            self.open.push(Element { name, role, start });
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            let Some(element) = self.open.pop() else {
                return;
            };
            if element.role != TagRole::Inline {
                let inner = self.output.split_off(element.start);
                let marked = self.marked_up(element.role, inner);
                self.output.push_str(&marked);
            }
        }
    }

    fn marked_up(&mut self, role: TagRole, inner: String) -> String {
        let formula = |tex: &str| {
            let tex = tex
                .replace(r"\(", "")
                .replace(r"\)", "")
                .replace(['$', '`'], "");
            format!("${}$", tex.split_whitespace().join(" "))
        };
        let verbatim = self.inside(TagRole::Preformatted);
        match role {
            TagRole::Hidden => String::new(),
            TagRole::Source => {
                self.source = Some(inner);
                String::new()
            }
            TagRole::Rendered => formula(&self.source.take().unwrap_or(inner)),
            TagRole::Formula if inner.trim().is_empty() => inner,
            TagRole::Formula => formula(&inner),
            TagRole::Subscript => format!("_{{{inner}}}"),
            TagRole::Superscript => format!("^{{{inner}}}"),
            TagRole::Literal if !verbatim => format!("`{}`", inner.replace('`', "")),
            TagRole::Block if verbatim => format!("{inner}\n"),
            TagRole::Block => format!("\n{inner}\n"),
            TagRole::Heading => format!("\n## {}\n", inner.trim()),
            TagRole::Bullet => format!("\n- {}\n", inner.trim()),
            TagRole::Section(title) => format!("\n## {title}\n{inner}\n"),
            TagRole::Preformatted => format!("\n```\n{}\n```\n", inner.trim_matches('\n')),
            TagRole::Inline | TagRole::Literal => inner,
        }
    }

    fn text(&mut self, text: &str) {
        if self.inside(TagRole::Preformatted) {
            self.output.push_str(text)
        } else {
            self.output.push_str(&text.replace('\n', " "))
        }
    }
}
