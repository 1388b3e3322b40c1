//! Splits TeX, or its Unicode likeness, into tokens, and drops what is only typesetting.

use crate::math::MathOp;
use crate::pattern::regex;
use crate::phrases::reworded;

#[derive(Clone, Debug, PartialEq)]
pub enum TexToken {
    Number(String),
    Word(String),
    Text(String),
    Function(&'static str),
    Relation(MathOp),
    Dots,
    /// Punctuation and arithmetic. A set's braces are `<` and `>`, as `{` and `}` only group.
    Sign(char),
    Unknown,
}

const FUNCTIONS: [&str; 10] = [
    "min", "max", "gcd", "lcm", "abs", "sum", "frac", "len", "count", "prime",
];

pub fn tokens(tex: &str) -> Vec<TexToken> {
    let thousands = regex!(r"\b\d{1,3}(?:(?:\\[,;: ]|\{,\}|,|'| ?\\ | |~) ?\d\d\d)+\b");
    let tex = thousands.replace_all(tex, |found: &regex::Captures| {
        let is_list =
            found[0].contains(", ") && !found[0].contains(['\\']) && !found[0].ends_with("000");
        found[0].replace(|c: char| !is_list && !c.is_ascii_digit(), "")
    });
    let tex = reworded("tex", &tex);
    let token = regex!(
        r"\\(?:texttt|mathtt|text) ?\{([^{}]*)\}|[`'\x22]([^`'\x22 ]+)[`'\x22]",
        r"|(\d+(?:\.\d+)?(?:e\d+)?)|([A-Za-z]+'*)",
        r"|\\[A-Za-z]+|\\.|\.(?: ?\.)+|[<>!=]=|[^\s]"
    );
    let mut tokens = Vec::new();
    for found in token.captures_iter(&tex) {
        let follows_script = matches!(tokens.last(), Some(TexToken::Sign('_' | '^')));
        if let Some(text) = found.get(1).or(found.get(2)) {
            tokens.push(TexToken::Text(
                text.as_str()
                    .replace('\\', "")
                    .trim_matches(['\'', '"'])
                    .to_owned(),
            ));
        } else if found.get(3).is_some() {
            tokens.push(TexToken::Number(found[0].to_owned()));
        } else if found.get(4).is_some() && follows_script && found[0].len() > 1 {
            // Without braces a script is one letter: `a_ib_i`.
            let (script, rest) = found[0].split_at(1);
            tokens.extend([word(script), word(rest)]);
        } else if found.get(4).is_some()
            && !tex[found.get_match().end()..]
                .trim_start()
                .starts_with(['(', '{', '\\'])
        {
            // With no arguments, `sum` and `max` are names like any other.
            tokens.push(TexToken::Word(found[0].to_owned()));
        } else if found.get(4).is_some() {
            tokens.push(word(&found[0]));
        } else {
            tokens.extend(symbol(&found[0]));
        }
    }
    corrected(&tokens)
}

/// Corrects typos such as `a, b, ≤ n` and `a_1 ≤ a_2 … ≤ a_n`.
fn corrected(tokens: &[TexToken]) -> Vec<TexToken> {
    let mut kept: Vec<TexToken> = Vec::new();
    for token in tokens {
        match (&kept[..], token) {
            ([.., TexToken::Dots], TexToken::Dots)
            | ([.., TexToken::Relation(_)], TexToken::Sign(',')) => {
                continue;
            }
            ([.., TexToken::Sign(',')], TexToken::Relation(_)) => drop(kept.pop()),
            ([.., before, TexToken::Dots], TexToken::Relation(_))
                if !matches!(before, TexToken::Relation(_) | TexToken::Sign(',')) =>
            {
                kept.insert(kept.len() - 1, token.clone())
            }
            _ => {}
        }
        kept.push(token.clone());
    }
    while matches!(kept[..], [_, .., TexToken::Sign('.' | ',')]) {
        kept.pop();
    }
    kept
}

fn word(word: &str) -> TexToken {
    match FUNCTIONS.iter().find(|function| **function == word) {
        Some(function) => TexToken::Function(function),
        None => TexToken::Word(word.to_owned()),
    }
}

fn symbol(symbol: &str) -> Option<TexToken> {
    let command = symbol.strip_prefix('\\');
    Some(match (command.unwrap_or(symbol), command.is_some()) {
        ("le" | "leq" | "leqq" | "leqslant" | "≤" | "≦" | "⩽" | "<=", _) => {
            TexToken::Relation(MathOp::AtMost)
        }
        ("ge" | "geq" | "geqq" | "geqslant" | "≥" | "≧" | "⩾" | ">=", _) => {
            TexToken::Relation(MathOp::AtLeast)
        }
        ("lt" | "＜", _) | ("<", false) => TexToken::Relation(MathOp::Less),
        ("gt" | "＞", _) | (">", false) => TexToken::Relation(MathOp::Greater),
        ("ne" | "neq" | "≠" | "!=", _) => TexToken::Relation(MathOp::Unequal),
        ("=" | "==", _) => TexToken::Relation(MathOp::Equal),
        ("in" | "∈", _) => TexToken::Relation(MathOp::In),
        (
            "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" | "…" | "⋯" | "⋮"
            | "︙" | "：",
            _,
        ) => TexToken::Dots,
        (dots, false) if dots.len() > 1 && dots.starts_with('.') => TexToken::Dots,
        ("times" | "cdot" | "ast" | "×" | "·" | "⋅" | "∗", _) => TexToken::Sign('*'),
        ("−" | "–", _) => TexToken::Sign('-'),
        ("bmod" | "mod" | "%", _) => TexToken::Sign('%'),
        ("lvert" | "rvert" | "vert" | "mid" | "∣" | "|", _) => TexToken::Sign('|'),
        ("{" | "lbrace", true) => TexToken::Sign('<'),
        ("}" | "rbrace", true) => TexToken::Sign('>'),
        ("lfloor" | "⌊", _) => TexToken::Sign('⌊'),
        ("rfloor" | "⌋", _) => TexToken::Sign('⌋'),
        ("lceil" | "⌈", _) => TexToken::Sign('⌈'),
        ("rceil" | "⌉", _) => TexToken::Sign('⌉'),
        ("implies" | "to" | "rightarrow" | "Rightarrow" | "Longrightarrow" | "⇒" | "⟹", _) => {
            TexToken::Sign('⇒')
        }
        ("，", _) => TexToken::Sign(','),
        ("∑" | "Σ" | "Sigma", _) => TexToken::Function("sum"),
        ("dfrac" | "tfrac", _) => TexToken::Function("frac"),
        ("α", _) => TexToken::Word("alpha".to_owned()),
        ("ell", _) => TexToken::Word("l".to_owned()),
        ("alpha" | "beta" | "gamma" | "delta" | "lambda" | "theta", true) => {
            TexToken::Word(symbol[1..].to_owned())
        }
        (function, true) if FUNCTIONS.contains(&function) => word(function),
        (
            "," | ";" | ":" | "!" | " " | "\\" | "quad" | "qquad" | "enspace" | "space"
            | "thinspace" | "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "displaystyle"
            | "limits" | "rm" | "it" | "bf" | "mathrm" | "mathbf" | "mathit" | "textbf"
            | "boldsymbol" | "bm" | "pmb" | "mathcal" | "forall",
            true,
        )
        | ("~", false) => return None,
        (sign, false) if sign.len() == 1 && "+-*/%^_()[]{},;:.".contains(sign) => {
            TexToken::Sign(sign.chars().next()?)
        }
        _ => TexToken::Unknown,
    })
}
