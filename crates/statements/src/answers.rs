//! What a statement says of the outputs that are accepted.

use itertools::Itertools;

use crate::pattern::regex;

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
    let says = |phrase: &regex::Regex| {
        let is_denied = regex!(r"(?:not|n't|never) (?:\w+ ){0,2}$");
        phrase
            .find_iter(&text)
            .any(|found| !is_denied.is_match(&text[..found.start()]))
    };
    let several = regex!(
        r"\b(?:print|output) (?:any(?:[.,;)]|$| (?:of|one|such|valid|possible|correct|suitable",
        r"|optimal|answer|solution)\b)|(?:\w+ ){1,3}in (?:any|arbitrary) order)",
        r"|\b(?:multiple|several|many) (?:\w+ ){0,2}(?:answers|solutions)[^.]* (?:any|one of)\b",
        r"|\bany (?:\w+ ){1,3}(?:will be|is) (?:accepted|considered correct)",
        r"|\bany valid solution|どれを出力しても|输出任意|выведите любой"
    );
    let any_case = regex!(
        r"\bin (?:any|arbitrary|either) (?:letter )?(?:case|register) ?(?:[.()]|, (?:upper|lower|for)",
        r"|$|you)|\b(?:output|answer|checker|judge)\w* (?:is|are) (?:case.insensitive|not case.sensitive)"
    );
    AnswerRules {
        allows_several: says(several),
        ignores_case: says(any_case),
    }
}
