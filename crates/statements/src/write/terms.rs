//! Names, numbers, expressions and alphabets, as a person would write them.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::math::{Math, MathOp};
use crate::model::{Model, Variable};

const RESERVED: [&str; 26] = [
    "in", "if", "or", "and", "not", "sum", "min", "max", "len", "gcd", "lcm", "abs", "let", "else",
    "from", "into", "tree", "graph", "grid", "count", "string", "repeat", "where", "prime",
    "until", "weights",
];

/// A name for each variable: the statement's, in lower case unless that would make two alike.
pub fn names(model: &Model) -> Vec<String> {
    let written = model
        .variables
        .iter()
        .map(|variable| {
            format!(
                "{}{}",
                variable.name.replace('\'', "2"),
                variable.tag.concat()
            )
        })
        .collect_vec();
    let mut names: Vec<String> = Vec::new();
    for (id, (variable, own)) in model.variables.iter().zip(&written).enumerate() {
        let clashes = written
            .iter()
            .any(|other| other != own && other.eq_ignore_ascii_case(own));
        let usual = match (variable.is_text(), &variable.count, model.column(id)) {
            (true, ..) => "stuvw",
            (_, Some(_), _) => "abcde",
            (_, _, Some(_)) => "xyzwuv",
            _ => "nmkqpr",
        };
        let is_free = |name: &String| {
            let is_apart = |other: usize| {
                variable.in_either
                    && model.variables[other].in_either
                    && model.variables[other].line != variable.line
            };
            names.iter().positions(|other| other == name).all(is_apart)
                && !RESERVED.contains(&name.as_str())
        };
        let stem = if clashes {
            own.clone()
        } else {
            own.to_lowercase()
        };
        let letters = usual.chars().map(String::from).filter(|letter| {
            own.is_empty()
                && !written
                    .iter()
                    .any(|other| other.eq_ignore_ascii_case(letter))
        });
        let numbered = (2..).map(|number| {
            format!(
                "{}{number}",
                if stem.is_empty() { &usual[..1] } else { &stem }
            )
        });
        let name = Some(stem.clone())
            .filter(|stem| !stem.is_empty())
            .into_iter()
            .chain(letters)
            .chain(numbered)
            .find(is_free);
        names.extend(name);
    }
    names
}

pub struct MathPrinter<'a> {
    pub names: &'a [String],
    /// What the position of the current value is called.
    pub index: &'a str,
}

const ATOM: u8 = 7;

/// How an operator is written, and how tightly it binds.
fn notation(op: MathOp) -> (&'static str, u8) {
    match op {
        MathOp::Or => (" or ", 0),
        MathOp::And => (" and ", 1),
        MathOp::Less => (" < ", 2),
        MathOp::AtMost => (" <= ", 2),
        MathOp::Greater => (" > ", 2),
        MathOp::AtLeast => (" >= ", 2),
        MathOp::Equal => (" == ", 2),
        MathOp::Unequal => (" != ", 2),
        MathOp::In => (" in ", 2),
        MathOp::Through => ("..", 3),
        MathOp::Add => ("+", 4),
        MathOp::Subtract => ("-", 4),
        MathOp::Multiply => ("*", 5),
        MathOp::Divide => ("/", 5),
        MathOp::Remainder => (" % ", 5),
        MathOp::Power => ("^", 6),
    }
}

fn number(value: i128) -> (String, u8) {
    let round = |value: i128| {
        let digits = value.to_string();
        let mantissa = digits.trim_end_matches('0');
        let zeros = digits.len() - mantissa.len();
        (zeros >= 4 && mantissa.trim_start_matches('-').len() == 1)
            .then(|| format!("{mantissa}e{zeros}"))
    };
    let near = [(1, "-1"), (-1, "+1")]
        .into_iter()
        .find_map(|(step, back)| Some(round(value.checked_add(step)?)? + back));
    match (round(value), near.filter(|_| value.unsigned_abs() > 99_990)) {
        (None, Some(near)) => (near, 4),
        (round, _) => (
            round.unwrap_or_else(|| value.to_string()),
            if value < 0 { 4 } else { ATOM },
        ),
    }
}

impl MathPrinter<'_> {
    pub fn show(&self, expr: &Math) -> String {
        self.operand(expr, 0)
    }

    pub fn list(&self, all: &[Math]) -> String {
        all.iter().map(|one| self.show(one)).join(", ")
    }

    fn operand(&self, expr: &Math, least: u8) -> String {
        let (text, tightness) = match expr {
            Math::Number(value) => number(*value),
            Math::Binary(MathOp::Subtract, zero, negated) if **zero == Math::Number(0) => {
                (format!("-{}", self.operand(negated, 5)), 4)
            }
            Math::Binary(op, left, right) => {
                let (sign, tightness) = notation(*op);
                let left = self.operand(left, tightness + u8::from(*op == MathOp::Power));
                (
                    format!("{left}{sign}{}", self.operand(right, tightness + 1)),
                    tightness,
                )
            }
            Math::Decimal(text) | Math::Name(text, _) => (text.clone(), ATOM),
            Math::Text(text) => (
                format!("\"{}\"", gridjudge_spec::text::printable(text)),
                ATOM,
            ),
            Math::Value(id) => (self.names[*id].clone(), ATOM),
            Math::Element(id, place) => (
                format!(
                    "{}[{}]",
                    self.names[*id],
                    place
                        .members()
                        .iter()
                        .map(|index| self.show(index))
                        .join("][")
                ),
                ATOM,
            ),
            Math::Index => (self.index.to_owned(), ATOM),
            Math::Call(function, all) => (format!("{function}({})", self.list(all)), ATOM),
            Math::Tuple(all) => (format!("({})", self.list(all)), ATOM),
            Math::Set(all) => (format!("{{{}}}", self.list(all)), ATOM),
            Math::Dots => ("?".to_owned(), ATOM),
        };
        if tightness < least {
            format!("({text})")
        } else {
            text
        }
    }
}

/// A regular expression for a string whose first positions have letters of their own.
pub fn pattern(variable: &Variable) -> String {
    let class = |letters: &BTreeSet<char>| match alphabet(letters) {
        letter if letter.len() == 1 && letter.starts_with(char::is_alphanumeric) => letter,
        letters => format!("[{letters}]"),
    };
    let last = variable.places.keys().max().copied().unwrap_or(0);
    let places = (1..=last).map(|at| {
        let own = variable.places.get(&at).unwrap_or(&variable.alphabet);
        let both = own & &variable.alphabet;
        class(if both.is_empty() { own } else { &both })
    });
    format!("{}{}*", places.format(""), class(&variable.alphabet))
}

/// Runs become ranges, and a hyphen goes last so that it is not taken for one.
pub fn alphabet(letters: &BTreeSet<char>) -> String {
    let plain = letters
        .iter()
        .copied()
        .filter(|letter| letter.is_ascii_graphic() && !matches!(letter, '-' | '"'));
    let runs = plain
        .map(|letter| (letter, letter))
        .coalesce(|(first, last), (next, _)| {
            let is_next =
                last.is_alphanumeric() && next.is_alphanumeric() && last as u32 + 1 == next as u32;
            if is_next {
                Ok((first, next))
            } else {
                Err(((first, last), (next, next)))
            }
        });
    let runs = runs.map(|(first, last)| {
        if last as u32 - first as u32 > 3 {
            format!("{first}-{last}")
        } else {
            (first..=last).collect()
        }
    });
    runs.chain(letters.contains(&'-').then(|| "-".to_owned()))
        .collect()
}
