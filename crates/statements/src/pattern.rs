//! Regular expressions that are compiled when first used.

use regex::{Regex, RegexBuilder};

/// Phrases that many patterns share. An entry may use those below it.
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("<tex>", r"\$[^$]+\$"),
    ("<of>", "(?<of><terms>)"),
    ("<terms>", r"[@&]\d+(?:(?: , and| ,| and)? [@&]\d+)*"),
    (
        "<picks>",
        r"(?:<ordinal>|[~@]\d+)(?:(?: and| or) (?:<ordinal>|[~@]\d+))*",
    ),
    (
        "<ordinal>",
        r"\b(?:first|second|third|fourth|fifth|sixth|seventh|eighth)\b",
    ),
    ("<query>", r"(?:quer|operation|event|request|command)\w*"),
    (
        "<adjective>",
        r"(?:[_,]|%\d+|space|separated|positive|non|negative|even|odd|strictly|increasing|binary)",
    ),
    (
        "<by roads>",
        r"(?: (?:by|using|via|through|along|with|\w+ing|the|these|given|some|number|of|one|or|more|\w+s)\b)*",
    ),
    (
        "<literals>",
        r"[~@]\d+(?:(?: , and| , or| ,| and| or| /)? (?:an? )?(?:characters? |letters? |digits? )?[~@]\d+)*",
    ),
    (
        "<amount>",
        r"(?:@\d+|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|once|twice)\b)",
    ),
    (
        "<at most>",
        concat!(
            "(?:at most|(?:does|do|will|would|can) not exceed|not exceeding|never exceeds?",
            "|to not exceed|not to exceed|up to|bounded by",
            "|(?:no|not) (?:be )?(?:more|greater|larger|longer|bigger) tha[nt]",
            "|(?:less|smaller) than or equal to|less or equal (?:to|than))"
        ),
    ),
    (
        "<at least>",
        "(?:at least|(?:no|not) (?:be )?(?:less|fewer|smaller|shorter) than|greater than or equal to)",
    ),
    (
        "<case>",
        r"(?:test ?cases?|tests?|cases?|(?:test |input |input data |data )?sets?(?: of (?:input|test)(?: data)?)?|datasets?|scenarios?)",
    ),
    // The Unicode classes take far longer to compile, and no pattern needs them.
    (r"\b", r"(?-u:\b)"),
];

pub fn compile(pattern: &str) -> Regex {
    let spelled = ABBREVIATIONS
        .iter()
        .fold(pattern.to_owned(), |pattern, (short, long)| {
            pattern.replace(short, long)
        });
    let ascii = spelled.replace(r"\d", "[0-9]").replace(r"\w", "[a-z]");
    RegexBuilder::new(&ascii)
        .build()
        .expect("the patterns are constants")
}

/// A `&'static Regex`, from pieces of a pattern.
macro_rules! regex {
    ($($fragment:literal),+ $(,)?) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::pattern::compile(concat!($($fragment),+)));
        &*REGEX
    }};
}
pub(crate) use regex;
