//! What a statement says of the outputs that are accepted.

use itertools::Itertools;

use crate::pattern::regex;
use crate::phrases::section;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnswerRules {
    /// Any of several answers will do.
    pub allows_several: bool,
    /// Words such as YES and NO may be in any case.
    pub ignores_case: bool,
}

pub fn answer_rules(statement: &str) -> AnswerRules {
    let untagged = regex!(r"</?[a-z][^<>]*>|[*`]").replace_all(statement, "");
    let text = untagged.split_whitespace().join(" ").to_lowercase();
    let says = |name: &str| {
        let is_denied = regex!(r"(?:not|n't|never) (?:\w+ ){0,2}$");
        let mut phrases = section(name).flat_map(|rule| rule.pattern().find_iter(&text));
        phrases.any(|found| !is_denied.is_match(&text[..found.start()]))
    };
    AnswerRules {
        allows_several: says("several answers"),
        ignores_case: says("any case"),
    }
}
