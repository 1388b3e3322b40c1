//! Checks of the tests, the validators and the checker.

use anyhow::Result;
use gridjudge_judge::build_spec::Unavailable;
use gridjudge_judge::files::{self, MAX_TEST_BYTES};
use gridjudge_judge::units::MB;
use gridjudge_judge::{
    AnswerStatus, Captured, Monitor, Problem, Ruling, Test, Text, ValidatorTest, Verdict, Worker,
    check, excerpt, store,
};
use itertools::Itertools;

use super::findings::{BadOutput, Finding, Skipped, Warning};
use super::report::VerifyReport;
use super::test_set::TestSet;

/// A checker is tried with bad outputs on so many tests.
const PROBED_TESTS: usize = 3;
const BAD_OUTPUTS: [BadOutput; 4] = [
    BadOutput::Empty,
    BadOutput::Nonsense,
    BadOutput::WithoutLastWord,
    BadOutput::NonsenseAfterAnswer,
];

pub enum DataCheck {
    Input(usize),
    ValidatorTest(usize),
    Checker,
}

#[derive(Default)]
pub struct CheckResult {
    pub finding: Option<Finding>,
    pub warnings: Vec<Warning>,
}

pub fn missing_answers(problem: &Problem, tests: &TestSet) -> Option<Finding> {
    let jury = &problem.jury;
    // A package's checker may read the answer, whatever it does with an empty one.
    let is_batch_package = problem.recognised.is_some() && jury.interactor.is_none();
    if jury.brute.is_some() || !jury.only_compares() && !is_batch_package {
        return None;
    }
    let lacking = tests
        .entries
        .iter()
        .filter(|it| it.lacks_answer())
        .collect_vec();
    Some(Finding::MissingAnswers {
        first: lacking.first()?.name.clone(),
        count: lacking.len(),
    })
}

/// Sets aside the validators that cannot be built here.
pub fn checks(
    problem: &mut Problem,
    tests: &TestSet,
    monitor: &Monitor,
    report: &mut VerifyReport,
) -> Result<Vec<DataCheck>> {
    for validator in std::mem::take(&mut problem.inputs.validators) {
        match validator.tool.built(monitor) {
            Ok(_) => problem.inputs.validators.push(validator),
            Err(error) if error.is::<Unavailable>() => {
                let name = validator.tool.path.file_name().unwrap_or_default();
                let part = format!("{}: {error}", files::name_of(name.as_ref()));
                report.skipped.push(Skipped::Part(part));
            }
            Err(error) => return Err(error),
        }
    }
    let inputs = &problem.inputs;
    report.is_validated =
        !inputs.validators.is_empty() || inputs.board.is_some() || inputs.description.is_some();
    let mut checks = Vec::new();
    if report.is_validated {
        let different = tests.same_to_validate.iter().copied().unique();
        checks.extend(different.map(DataCheck::Input));
    } else {
        report.warnings.push(Warning::NoValidator);
    }
    let is_batch = problem.jury.judges_one_output();
    let can_try = |validator_test: &ValidatorTest| match validator_test.judged {
        Some(_) => is_batch,
        None => report.is_validated,
    };
    let tried = problem
        .validator_tests
        .iter()
        .positions(can_try)
        .collect_vec();
    if let untried @ 1.. = problem.validator_tests.len() - tried.len() {
        report.skipped.push(Skipped::ValidatorTests(untried));
    }
    checks.extend(tried.into_iter().map(DataCheck::ValidatorTest));
    if is_batch && !problem.jury.checkers().is_empty() {
        checks.push(DataCheck::Checker);
    }
    Ok(checks)
}

impl DataCheck {
    pub fn run(
        self,
        worker: &mut Worker,
        problem: &Problem,
        tests: &TestSet,
    ) -> Result<CheckResult> {
        let mut result = CheckResult::default();
        match self {
            DataCheck::Input(index) => result.finding = validate(worker, problem, tests, index)?,
            DataCheck::ValidatorTest(index) => {
                result.finding =
                    try_validator_test(worker, problem, &problem.validator_tests[index])?;
            }
            DataCheck::Checker => result.warnings = probe_checker(worker, problem, tests)?,
        }
        Ok(result)
    }
}

fn validate(
    worker: &mut Worker,
    problem: &Problem,
    tests: &TestSet,
    index: usize,
) -> Result<Option<Finding>> {
    let entry = &tests.entries[index];
    let test = entry.name.clone();
    let repaired = tests.load(worker, index)?;
    if let Some(why) = why_invalid(worker, problem, &repaired)? {
        return Ok(Some(Finding::InvalidInput { test, why }));
    }
    if !problem.jury.config(&repaired).is_validated_as_stored
        || !entry.is_file()
        || store::sha256(files::open(&entry.path)?)? == store::sha256(repaired.input.reader())?
    {
        return Ok(None);
    }
    let input = files::read(&entry.path, MAX_TEST_BYTES)?.into();
    let why = why_invalid(worker, problem, &Test { input, ..repaired })?;
    Ok(why.map(|why| Finding::InvalidAsStored { test, why }))
}

fn why_invalid(worker: &mut Worker, problem: &Problem, test: &Test) -> Result<Option<String>> {
    match problem.inputs.canonical(&test.input) {
        Ok(_) => problem
            .inputs
            .refusal_on(worker, &test.input, problem.jury.config(test)),
        Err(error) if check::is_invalid_input(&error) => {
            let message = error.to_string();
            Ok(message.lines().next().map(excerpt::one_line))
        }
        Err(error) => Err(error),
    }
}

fn decide(worker: &mut Worker, problem: &Problem, test: &Test, output: Captured) -> Result<Ruling> {
    (problem.jury).decide(worker, test, AnswerStatus::Settled, &output)
}

fn try_validator_test(
    worker: &mut Worker,
    problem: &Problem,
    validator_test: &ValidatorTest,
) -> Result<Option<Finding>> {
    let name = files::name_of(validator_test.name.as_ref());
    // A file that must be refused is not repaired, since an odd byte may be just what is wrong.
    let read_tested = |worker: &mut Worker, path| {
        if validator_test.is_right {
            return Text::read(worker, path);
        }
        Ok(files::read(path, MAX_TEST_BYTES)?.into())
    };
    let with_input = |input: Text| Test {
        config: Some(validator_test.config.clone()),
        ..Test::new(input)
    };
    let Some([answer, output]) = &validator_test.judged else {
        let test = with_input(read_tested(worker, &validator_test.input)?);
        return Ok(match why_invalid(worker, problem, &test)? {
            Some(why) if validator_test.is_right => Some(Finding::ValidFileRefused { name, why }),
            None if !validator_test.is_right => Some(Finding::InvalidInputAccepted { name }),
            _ => None,
        });
    };
    let mut test = with_input(Text::read(worker, &validator_test.input)?);
    test.answer = Some(Text::read(worker, answer)?);
    let output = read_tested(worker, output)?;
    let ruling = decide(worker, problem, &test, (&output).into())?;
    Ok(match ruling.verdict {
        Verdict::Fault => Some(Finding::CheckerFailed { name, ruling }),
        Verdict::Accepted if validator_test.is_right => None,
        Verdict::Accepted => Some(Finding::WrongOutputAccepted { name }),
        _ if validator_test.is_right => {
            let why = excerpt::one_line(&ruling.message);
            Some(Finding::ValidFileRefused { name, why })
        }
        _ => None,
    })
}

/// `None` if this answer has no such damaged form.
fn bad_output(kind: BadOutput, answer: &[u8]) -> Option<Vec<u8>> {
    Some(match kind {
        BadOutput::Empty => Vec::new(),
        BadOutput::Nonsense => b"?!@ #$% ^&*\n".to_vec(),
        BadOutput::WithoutLastWord => {
            let end = answer
                .trim_ascii_end()
                .iter()
                .rposition(u8::is_ascii_whitespace)?;
            answer[..=end].to_vec()
        }
        BadOutput::NonsenseAfterAnswer => [answer, b"?!@\n"].concat(),
    })
}

/// A warning is given only for what it does on every test tried, since on one it may be right.
fn probe_checker(worker: &mut Worker, problem: &Problem, tests: &TestSet) -> Result<Vec<Warning>> {
    let has_short_answer = |&index: &usize| {
        let answer = tests.entries[index].answer_path();
        answer
            .and_then(|it| files::regular_length(&it))
            .unwrap_or(0)
            <= MB
    };
    let different = tests.same_to_solve.iter().copied().unique();
    let mut probed = Vec::new();
    for index in different.filter(has_short_answer).take(PROBED_TESTS) {
        probed.push(tests.load(worker, index)?);
    }
    let mut warnings = Vec::new();
    for kind in BAD_OUTPUTS {
        let mut verdicts = Vec::new();
        for test in &probed {
            let answer = test.answer.as_ref().map(Text::bytes).transpose()?;
            if let Some(output) = bad_output(kind, &answer.unwrap_or_default()) {
                verdicts.push(decide(worker, problem, test, Captured::Bytes(output))?.verdict);
            }
        }
        match verdicts.into_iter().all_equal_value() {
            Ok(Verdict::Accepted) => warnings.push(Warning::CheckerAccepts(kind)),
            Ok(Verdict::Fault) => warnings.push(Warning::CheckerFailsOn(kind)),
            _ => {}
        }
    }
    Ok(warnings)
}
