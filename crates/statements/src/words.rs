//! Splits a sentence into words, literals and whole formulas.
//!
//! A formula may be unmarked, or marked in bits, as in `1 ≤ $n$, $m$ ≤ 100`. So neighbouring bits
//! are joined wherever an operator, a comma or a bracket ties them together.

use crate::pattern::regex;
use crate::phrases::reworded;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A word in lower case, or punctuation.
    Word(String),
    Literal(String),
    Formula(String),
}

pub fn tokens(sentence: &str) -> Vec<Token> {
    let text = reworded("sentence", sentence);
    let token = regex!(
        r#"["'“«‘]?`([^`]*)`["'”»’]?(?:'?s\b)?|["“«]([^"”»]{1,60})["”»]"#,
        r"|(?:^|[ (])['‘]([^' ]{1,20})'|\$([^$]*)\$(?:'s\b)?",
        r"|([A-Za-z][a-z]+(?:[-'][A-Za-z]+)*\b|[A-Z]{3,}\b)",
        r"|([A-Za-z0-9]+(?:[.,]\d+)*(?:[_^](?:\{[^{}]*\}|[A-Za-z0-9]+))*|\.\.+|\\[a-z]+",
        r"|[_^]\{[^{}]*\})|[^ ]"
    );
    let mut tokens = Vec::new();
    for found in token.captures_iter(&text) {
        let after = &text[found.get_match().end()..];
        if let Some(literal) = (1..=3).find_map(|group| found.get(group)) {
            if found[0].starts_with('(') {
                tokens.push(word("("));
            }
            tokens.push(Token::Literal(
                literal
                    .as_str()
                    .replace('`', "")
                    .trim_matches('"')
                    .to_owned(),
            ));
        } else if let Some(tex) = found.get(4) {
            tokens.extend(without_loose_brackets(tex.as_str().trim()));
        } else if found.get(5).is_some()
            && !(matches!(&found[0], "min" | "max") && after.starts_with('('))
        {
            tokens.push(word(&found[0].to_lowercase().replace('-', " ")));
        } else if is_article(&found[0], after, &tokens) {
            tokens.push(word("a"));
        } else if found.get(5).or(found.get(6)).is_some()
            || found[0].starts_with(is_operator) && !is_dash(&found[0], after, &tokens)
        {
            tokens.push(Token::Formula(found[0].to_owned()));
        } else {
            tokens.push(word(match &found[0] {
                "–" | "-" | "−" | "―" => "—",
                "@" | "&" | "%" | "~" => "sign",
                other => other,
            }));
        }
    }
    joined(&tokens)
}

/// Authors often leave one of the brackets around a formula inside it.
fn without_loose_brackets(tex: &str) -> Vec<Token> {
    let formula = |tex: &str| Token::Formula(tex.trim().to_owned());
    let opened = tex.matches('(').count();
    let closed = tex.matches(')').count();
    match (
        tex.strip_prefix('('),
        tex.trim_end_matches(['.', ',', ' ']).strip_suffix(')'),
    ) {
        (Some(inner), _) if opened > closed => vec![word("("), formula(inner)],
        (_, Some(inner)) if closed > opened => vec![formula(inner), word(")")],
        _ => vec![formula(tex)],
    }
}

fn has_relation(tex: &str) -> bool {
    regex!(r"[≤≥≦≧<>=≠]|\\(?:[lg]eq?|neq?|[lg]t)").is_match(tex)
}

fn word(word: &str) -> Token {
    Token::Word(word.to_owned())
}

fn is_article(letter: &str, after: &str, before: &[Token]) -> bool {
    let is_followed_by_noun = regex!(r#"^ (?:[A-Za-z]{2}|[$`"]|\d)"#).is_match(after)
        && !regex!("^ (?:and|is|or|are|of|consists|contains) ").is_match(after);
    let follows_operator = matches!(before.last(), Some(Token::Formula(tex)) if is_open(tex));
    is_followed_by_noun
        && !follows_operator
        && (letter == "a" || letter == "A" && before.is_empty())
}

fn is_operator(sign: char) -> bool {
    "≤≥≦≧<>=≠∈+-−*×·⋅/^|…⋯∣".contains(sign)
}

/// A hyphen is a minus sign only before a number or a one-letter name.
fn is_dash(sign: &str, after: &str, before: &[Token]) -> bool {
    let follows_formula = matches!(before.last(), Some(Token::Formula(_)));
    let is_minus = regex!(r"^ ?(?:\d|\$\d|[B-Zb-z]\b)").is_match(after)
        && (follows_formula || !after.starts_with(' '));
    matches!(sign, "-" | "−") && !is_minus || sign == "/" && !follows_formula
}

fn is_open(tex: &str) -> bool {
    regex!(
        r"(?:[-≤≥≦≧<>=≠∈+−*×·⋅/^…⋯,(]|\.\.",
        r"|\\(?:[lg]eq?|neq?|[lg]t|times|cdot|[lc]?dots|in)|\bmin|\bmax)$"
    )
    .is_match(tex)
        || tex.matches(['|', '∣']).count() % 2 == 1
}

fn continues(tex: &str) -> bool {
    regex!(
        r"^(?:[-≤≥≦≧<>=≠∈+−*×·⋅/^_…⋯,)]|\.\.",
        r"|\\(?:[lg]eq?|neq?|[lg]t|times|cdot|[lc]?dots|in)\b|\d\d\d$)"
    )
    .is_match(tex)
}

fn joined(tokens: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let precedes_formula = matches!(tokens.get(at + 1), Some(Token::Formula(_)));
        let Some(Token::Formula(tex)) = joined.last_mut() else {
            // "The sum is ≤ 100" has its left side in words.
            if let Token::Formula(tex) = token
                && let Some(sign) = regex!(r"^(?:≤|≦|\\leq{0,2})")
                    .find(tex)
                    .filter(|_| !tex.starts_with(r"\left"))
            {
                joined.extend([
                    word("at most"),
                    Token::Formula(tex[sign.end()..].trim().to_owned()),
                ]);
            } else {
                joined.push(token.clone());
            }
            continue;
        };
        let is_unclosed = tex.matches('(').count() > tex.matches(')').count();
        let is_in_set = tex.matches(r"\{").count() > tex.matches(r"\}").count();
        let begins_phrase = match &tokens[at + 1..] {
            [Token::Formula(next), Token::Word(after), ..] => {
                !has_relation(next) && after.starts_with(char::is_alphabetic)
            }
            _ => false,
        };
        let addition = match token {
            Token::Formula(next)
                if tex.is_empty() || is_in_set || is_open(tex) || continues(next) =>
            {
                Some(next.as_str())
            }
            Token::Word(sign) => match sign.as_str() {
                "," if is_in_set => Some(","),
                "," if precedes_formula && !(has_relation(tex) && begins_phrase) => Some(","),
                "(" if precedes_formula && is_open(tex) && !tex.ends_with(',') => Some("("),
                ")" if is_unclosed => Some(")"),
                _ => None,
            },
            _ => None,
        };
        match (addition, token) {
            (Some(addition), _) => *tex = format!("{tex} {addition}"),
            (None, Token::Literal(text)) if is_in_set || tex.ends_with(['=', '≠']) => {
                *tex = format!("{tex} `{text}`")
            }
            _ => joined.push(token.clone()),
        }
    }
    joined
}
