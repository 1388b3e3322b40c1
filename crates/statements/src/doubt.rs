//! What may be wrong with a description that was read from a statement.

use std::fmt;

use crate::page::Exponents;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The layout comes from the samples alone.
    Drafted,
    NoSample,
    RefusedSample {
        name: String,
        why: String,
    },
    /// A word such as `105`, which copying may have made of `10^5`.
    Exponent(String),
    Guessed {
        what: Guess,
        variables: Vec<String>,
    },
    /// A sentence that may restrict the input.
    Unread(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Guess {
    Alphabet,
    Bounds,
    Decimals,
    Length,
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One printable line, which is also the description's comment.
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = match self {
            Doubt::Drafted => "the layout is drafted from the samples alone".to_owned(),
            Doubt::NoSample => "there is no sample to check this against".to_owned(),
            Doubt::RefusedSample { name, why } => format!("{name} does not fit: {why}"),
            Doubt::Exponent(word) => Exponents::doubt(word),
            Doubt::Guessed { what, variables } => {
                let names = variables.join(", ");
                format!("guessed from the samples: the {what} of {names}")
            }
            Doubt::Unread(sentence) => format!("not understood: \"{}\"", quoted(sentence)),
        };
        f.write_str(&gridjudge_spec::text::printable(&line))
    }
}

fn quoted(sentence: &str) -> String {
    const MAX_CHARACTERS: usize = 200;
    let plain = sentence
        .replace(r"\picture =", "[picture]")
        .replace('$', "");
    match plain.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}...", &plain[..end]),
        None => plain,
    }
}
