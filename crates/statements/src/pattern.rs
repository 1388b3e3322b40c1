//! Regular expressions that are compiled when first used.

use regex::Regex;

pub fn compile(pattern: &str) -> Regex {
    let lines = include_str!("../phrases/abbreviations.txt").lines();
    let abbreviations = lines.filter_map(|line| line.split_once(" = "));
    let spelled = abbreviations.fold(pattern.to_owned(), |pattern, (short, long)| {
        pattern.replace(short, long)
    });
    Regex::new(&spelled).expect("the patterns are constants")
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
