//! Sorts the first error of GCC or Clang by whether another language standard could cure it.
//! Trying takes seconds, which the commonest slips should not cost.

const NEW_KEYWORDS: [&str; 6] = [
    "concept",
    "requires",
    "consteval",
    "constinit",
    "char8_t",
    "co_",
];
/// What stands before the quoted name that a compiler does not know, or after it.
const BEFORE_UNKNOWN: [&str; 3] = ["named ", "undeclared identifier ", "unknown type name "];
const AFTER_UNKNOWN: [&str; 5] = [
    " undeclared",
    " was not declared",
    " has not been declared",
    " is not a member",
    " does not name",
];
/// No standard has added or removed a name that is shorter.
const SHORTEST_LIBRARY_NAME: usize = 3;

#[derive(Debug, PartialEq)]
pub enum FirstError {
    /// No standard cures it.
    Slip,
    UnknownName(String),
    Other,
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl FirstError {
    pub fn of(diagnostics: &str) -> FirstError {
        let mut lines = diagnostics.lines();
        let Some((_, error)) = lines.find_map(|line| line.split_once("error: ")) else {
            return FirstError::Slip;
        };
        let quoted_line = lines.next().unwrap_or_default();
        if diagnostics.contains("-std=")
            || diagnostics.contains("C++")
            || NEW_KEYWORDS.iter().any(|word| quoted_line.contains(word))
        {
            return FirstError::Other;
        }
        let is_of_linker = error.starts_with("ld returned") || error.starts_with("linker");
        if is_of_linker || error.starts_with("expected") && error.contains(';') {
            return FirstError::Slip;
        }
        match unknown_name(error) {
            Some(name) if name.len() < SHORTEST_LIBRARY_NAME => FirstError::Slip,
            Some(name) => FirstError::UnknownName(name.to_owned()),
            None => FirstError::Other,
        }
    }
}

fn unknown_name(error: &str) -> Option<&str> {
    let pieces = Vec::from_iter(error.split(['\'', '‘', '’']));
    let around_name = pieces.windows(3).find(|around| {
        let is_introduced = BEFORE_UNKNOWN.iter().any(|it| around[0].ends_with(it));
        is_introduced || AFTER_UNKNOWN.iter().any(|it| around[2].starts_with(it))
    })?;
    Some(around_name[1]).filter(|name| name.chars().all(is_in_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_is_told_from_a_slip_and_from_the_rest() {
        let name = |name: &str| FirstError::UnknownName(name.to_owned());
        for (error, expected) in [
            ("‘total’ was not declared in this scope", name("total")),
            ("'zip' is not a member of 'std::views'", name("zip")),
            (
                "‘class V’ has no member named ‘psh’; did you mean ‘push’?",
                name("psh"),
            ),
            ("use of undeclared identifier 'total'", name("total")),
            ("‘n’ was not declared in this scope", FirstError::Slip),
            ("expected ‘;’ before ‘}’ token", FirstError::Slip),
            ("‘std::ranges’ has not been declared", FirstError::Other),
            ("no match for ‘operator>>’", FirstError::Other),
        ] {
            let diagnostics = format!("a.cpp:3:1: error: {error}\n    3 | x\n");
            assert_eq!(FirstError::of(&diagnostics), expected, "{error}");
        }
    }
}
