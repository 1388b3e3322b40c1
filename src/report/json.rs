//! Results for programs. Fields are only ever added.

use gridjudge_judge::judge::{CompileError, Suite};
use gridjudge_judge::{Grade, Grades, QualifiedVerdict, Ruling, Verdict, units};
use serde::Serialize;

use super::judge;
use crate::wording;

#[derive(Default, Serialize)]
pub struct VerdictJson {
    /// With no question mark.
    verdict: &'static str,
    certain: bool,
}

impl From<QualifiedVerdict> for VerdictJson {
    fn from(qualified: QualifiedVerdict) -> VerdictJson {
        VerdictJson {
            verdict: qualified.verdict.code(),
            certain: qualified.is_certain,
        }
    }
}

/// A run that never began. It has the fields of `judge` and of `fuzz`.
#[derive(Default, Serialize)]
pub struct Unrun<'a> {
    #[serde(flatten)]
    verdict: VerdictJson,
    message: &'a str,
    tests: [(); 0],
    cases: u64,
    seed: (),
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

impl<'a> Unrun<'a> {
    pub fn fault(message: &'a str) -> Self {
        Unrun {
            verdict: QualifiedVerdict::from(Verdict::Fault).into(),
            message,
            ..Unrun::default()
        }
    }

    pub fn compile_error(error: &'a CompileError) -> Self {
        Unrun {
            verdict: QualifiedVerdict::from(Verdict::CompileError).into(),
            warning: error.cause.as_ref().map(wording::cause),
            ..Unrun::fault(&error.diagnostics)
        }
    }
}

#[derive(Serialize)]
pub struct RulingJson<'a> {
    #[serde(flatten)]
    verdict: VerdictJson,
    message: &'a str,
    warning: Option<String>,
    rejection: Option<RejectionJson<'a>>,
}

#[derive(Serialize)]
struct RejectionJson<'a> {
    case: Option<u64>,
    rule: &'static str,
    expected: &'a str,
    found: &'a str,
    cells: Vec<[u64; 2]>,
    line: u64,
    column: u64,
}

pub fn ruling(ruling: &Ruling) -> RulingJson<'_> {
    RulingJson {
        verdict: ruling.qualified().into(),
        message: ruling.message(),
        warning: wording::remarks(ruling),
        rejection: ruling.rejection().map(|rejection| RejectionJson {
            case: rejection.case,
            rule: rejection.rule.id(),
            expected: &rejection.expected,
            found: &rejection.found,
            cells: rejection
                .cells
                .iter()
                .map(|cell| [cell.row, cell.col])
                .collect(),
            line: rejection.place.line,
            column: rejection.place.column,
        }),
    }
}

#[derive(Serialize)]
pub struct SuitesJson<'a> {
    #[serde(flatten)]
    verdict: VerdictJson,
    message: String,
    tests: Vec<TestJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compiler_warnings: Vec<&'a String>,
    #[serde(flatten)]
    grades: Option<GradesJson<'a>>,
}

#[derive(Serialize)]
pub struct GradesJson<'a> {
    score: f64,
    max_score: Option<f64>,
    groups: Vec<GroupJson<'a>>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    verdict: VerdictJson,
    score: f64,
    max_score: Option<f64>,
}

pub fn grades<'a>(grades: &'a Grades) -> GradesJson<'a> {
    // A sum of equal shares must come to the whole.
    let rounded = |score: f64| (score * 1e9).round() / 1e9;
    let group = |it: &'a Grade| GroupJson {
        name: &it.name,
        verdict: it.qualified().into(),
        score: rounded(it.score),
        max_score: it.most,
    };
    GradesJson {
        score: rounded(grades.whole.score),
        max_score: grades.whole.most,
        groups: grades.groups.iter().map(group).collect(),
    }
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: String,
    problem: &'a str,
    time_ms: f64,
    memory_kb: Option<u64>,
    stderr: &'a str,
    /// False if nothing could say whether the output is right.
    checked: bool,
    #[serde(flatten)]
    ruling: RulingJson<'a>,
}

pub fn suites(suites: &[Suite]) -> SuitesJson<'_> {
    let tests = judge::named_tests(suites).map(|(name, suite, test)| TestJson {
        name,
        problem: &suite.problem,
        time_ms: units::milliseconds(test.usage.time),
        memory_kb: test.usage.memory_kb,
        stderr: &test.stderr,
        checked: !test.ruling.is_unchecked(),
        ruling: ruling(&test.ruling),
    });
    SuitesJson {
        verdict: judge::overall(suites).into(),
        message: judge::summary(suites),
        tests: tests.collect(),
        grades: suites
            .iter()
            .find_map(|suite| suite.grades.as_ref())
            .map(grades),
        compiler_warnings: suites
            .iter()
            .flat_map(|suite| &suite.compiler_warnings)
            .collect(),
    }
}
