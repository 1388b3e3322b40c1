//! The programs that come with a problem, and what each is meant to get.

use itertools::Itertools;

use crate::build_spec::ProgramInfo;
use crate::judge::Submission;
use crate::ruling::Verdict::{self, *};

pub const WRONG: [Verdict; 3] = [WrongAnswer, Malformed, OutputLimit];
/// Kattis has no word for a limit other than time, and calls breaking one a crash.
pub const CRASHES: [Verdict; 3] = [RuntimeError, MemoryLimit, OutputLimit];
pub const FAILURES: [Verdict; 6] = [
    WrongAnswer,
    Malformed,
    TimeLimit,
    RuntimeError,
    MemoryLimit,
    OutputLimit,
];

#[derive(Clone)]
pub struct JurySolution {
    /// Within the problem's folder. It is printable.
    pub name: String,
    pub source: Submission,
    pub hints: ProgramInfo,
    pub expected: Expectation,
}

/// All of its parts must hold. With none, nothing is expected.
#[derive(Clone, Default)]
pub struct Expectation {
    pub rules: Vec<VerdictRule>,
    /// The verdict of the whole must be one of these.
    pub one_of: Option<Vec<Verdict>>,
    /// It must be accepted as a whole, with less than the full score.
    pub is_partial: bool,
    /// The verdicts of the whole that do in place of the rules, as where a grader decides.
    pub also_met_by: Vec<Verdict>,
}

#[derive(Clone, Default)]
pub struct VerdictRule {
    /// `None` for all the tests.
    pub tests: Option<Glob>,
    /// Every test must get one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some test must get one of these.
    pub required: Option<Vec<Verdict>>,
    pub score: Option<(f64, f64)>,
    /// The checker must say this on some test.
    pub message: Option<String>,
    /// Whether its times play no part in deriving the time limit.
    pub is_untimed: bool,
}

/// A pattern of paths, with `*` and `{a,b}`.
#[derive(Clone)]
pub struct Glob(String);

impl Glob {
    pub fn new(pattern: &str) -> Result<Glob, fast_glob::Error> {
        fast_glob::validate(pattern).map(|()| Glob(pattern.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn matches(&self, path: &str) -> bool {
        fast_glob::glob_match(&self.0, path)
    }

    /// Whether a path, or a folder that it lies in, matches.
    pub fn covers(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        folders.chain([path]).any(|part| self.matches(part))
    }
}

impl VerdictRule {
    /// Every test passes or gets one of `also` or `required`, and some test gets one of `required`.
    pub fn new(required: &[Verdict], also: &[Verdict]) -> VerdictRule {
        VerdictRule {
            permitted: Some([&[Accepted], required, also].concat()),
            required: Some(required.to_vec()).filter(|it| !it.is_empty()),
            ..VerdictRule::default()
        }
    }

    pub fn covers(&self, test: &str) -> bool {
        self.tests
            .as_ref()
            .is_none_or(|pattern| pattern.covers(test))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted
            .as_ref()
            .is_none_or(|permitted| permitted.contains(&verdict))
    }

    /// Whether the time limit must be long enough for the runs that it covers.
    pub fn bounds_time_limit(&self) -> bool {
        !self.is_untimed && !self.permits(TimeLimit)
    }
}

/// `WA or TLE`, without the finer verdicts that go with a coarser one.
pub fn in_words(verdicts: &[Verdict]) -> String {
    let has = |verdict| verdicts.contains(&verdict);
    let is_implied = |verdict: Verdict| match verdict {
        Malformed => has(WrongAnswer),
        MemoryLimit => has(RuntimeError),
        OutputLimit => has(WrongAnswer) || has(RuntimeError),
        _ => false,
    };
    verdicts
        .iter()
        .filter(|&&it| !is_implied(it))
        .map(|it| it.code())
        .unique()
        .join(" or ")
}

impl Expectation {
    pub fn of(rule: VerdictRule) -> Expectation {
        Expectation {
            rules: vec![rule],
            ..Expectation::default()
        }
    }

    pub fn one_of(verdicts: &[Verdict]) -> Expectation {
        Expectation {
            one_of: Some(verdicts.to_vec()),
            ..Expectation::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.one_of.is_none() && !self.is_partial
    }

    /// Whether it must pass every test, so that its outputs are answers.
    pub fn is_trusted(&self) -> bool {
        let passes_all = |rule: &VerdictRule| {
            rule.tests.is_none() && rule.permitted.as_deref() == Some(&[Accepted])
        };
        self.rules.iter().any(passes_all) || self.one_of.as_deref() == Some(&[Accepted])
    }

    /// Whether the time limit must be long enough for its run on this test.
    pub fn bounds_time_limit_on(&self, test: &str) -> bool {
        if self.rules.is_empty() {
            return self.is_trusted();
        }
        self.rules
            .iter()
            .any(|rule| rule.bounds_time_limit() && rule.covers(test))
    }

    pub fn must_time_out(&self) -> bool {
        let is_time = |verdicts: &Option<Vec<Verdict>>| verdicts.as_deref() == Some(&[TimeLimit]);
        is_time(&self.one_of)
            || self
                .rules
                .iter()
                .any(|rule| is_time(&rule.required) && !rule.is_untimed)
    }

    pub fn label(&self) -> String {
        let required = self.rules.iter().rev().find_map(|rule| {
            rule.required
                .as_ref()
                .filter(|it| rule.tests.is_none() || !it.contains(&Accepted))
        });
        let permitted = self
            .rules
            .iter()
            .rev()
            .find_map(|rule| rule.permitted.as_ref().filter(|_| rule.tests.is_none()));
        match self.one_of.as_ref().or(required).or(permitted) {
            _ if self.is_partial => "partial".to_owned(),
            Some(verdicts) => in_words(verdicts),
            None => "any".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_covers_what_lies_in_its_folders_and_a_star_ends_at_a_slash() {
        let glob = Glob::new("secret/{,big-}*1").unwrap();
        assert!(glob.covers("secret/01") && glob.covers("secret/big-group1/7"));
        assert!(!glob.covers("secret/a/1") && !glob.matches("secret/01/7"));
        assert!(Glob::new("secret/{a,b").is_err());
    }
}
