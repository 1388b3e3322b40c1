//! What a reader needs to see a failure for themselves.

use std::io::{BufRead, Cursor, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use gridjudge_checker::{Cell, Rejection, Rule, Sketch, View};
use gridjudge_runner::Side;
use gridjudge_spec::Place;
use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;
use itertools::Itertools;

use super::cases::{Cases, line_count};
use crate::captured::Captured;
use crate::excerpt::{self, Excerpt};
use crate::files::MAX_TEST_BYTES;
use crate::jury::{AnswerStatus, Attempt, Verifier, without_testlib_prefix};
use crate::pool::Worker;
use crate::problem::Problem;
use crate::ruling::{Ruling, Verdict};
use crate::test::{Test, Text};

/// The side of the crop around a fault.
pub(crate) const CROP: usize = 16;
const TEXT_LINES: usize = 14;
const STDERR_LINES: usize = 12;
/// For a user who has asked to see a run.
pub(super) const SHOWN_LINES: usize = 200;
/// The least width for the output or the answer around their first difference.
const MIN_DIFFERENCE_WIDTH: usize = 30;
const TEXT_BYTES: usize = 1 << 20;
/// The lines on each side of a first difference.
const CONTEXT: u64 = 3;
pub(super) const SOLUTION: &str = "solution";

/// Exhibits in reading order.
#[derive(Default)]
pub struct Evidence(pub Vec<Exhibit>);

pub enum Exhibit {
    /// The start or the end of a text, printable.
    Text(Subject, String),
    Lines(Subject, Excerpt),
    FirstDifference {
        output: Excerpt,
        answer: Excerpt,
    },
    /// As it was said, which is not printable.
    Transcript(Vec<(Side, String)>),
    /// With the offending cells, the chief one first.
    Board(Box<Sketch>, Vec<Cell>),
}

/// What a text is taken from.
#[derive(Clone)]
pub enum Subject {
    Input(Option<PathBuf>),
    Output,
    Answer,
    /// An answer that the problem's checker has accepted.
    CorrectAnswer,
    RejectedAnswer,
    BundledAnswer,
    /// One that a search found, for this case or for the whole input.
    BetterOutput(Option<u64>),
    Source,
    /// Of the program with this role.
    StandardError(String),
    /// The output of another run, which was built with the debug flags.
    DebugOutput,
    CompilerWarnings,
}

fn start_of(text: impl Read) -> String {
    first_lines(text, TEXT_LINES)
}

fn first_lines(text: impl Read, lines: usize) -> String {
    let mut start = Vec::new();
    let _ = text.take(TEXT_BYTES as u64 + 1).read_to_end(&mut start);
    let shown = excerpt::head(&String::from_utf8_lossy(&start), lines);
    if start.len() > TEXT_BYTES {
        // The count of lines would be of the start alone.
        return shown.lines().take(lines).chain(["..."]).join("\n");
    }
    shown
}

impl Evidence {
    /// What cannot be had is left out, since the ruling stands without it.
    pub fn gather(
        problem: &Problem,
        worker: &mut Worker,
        test: &Test,
        path: Option<&Path>,
        attempt: &Attempt,
    ) -> Evidence {
        let trace = &attempt.trace;
        let rejection = attempt.ruling.rejection.as_deref();
        let width = worker.monitor.line_width;
        let mut evidence = Evidence::default();

        let input = Subject::Input(path.map(Path::to_owned));
        evidence.add(input, start_of(test.input.reader()));
        if let Some(case) = rejection.and_then(|rejection| rejection.case)
            && let Some(cases) = Cases::of(problem, &test.input, None)
        {
            evidence.show_case(&test.input, cases.input_lines(case), width);
        }

        if let Some((answer, rejection)) = test.answer.as_ref().zip(rejection)
            && problem.jury.only_compares()
        {
            let difference = first_difference(&trace.output, answer, rejection, None, width);
            evidence.0.push(difference);
        } else if attempt.ruling.verdict != Verdict::TimeLimit || problem.jury.interactor.is_some()
        {
            // The output of a time-out is cut off anywhere, and says nothing of the cause.
            match rejection {
                Some(rejection) => {
                    evidence.add_rejection(problem, &test.input, &trace.output, rejection, width)
                }
                None => evidence.add_output(problem, attempt, TEXT_LINES),
            }
            match &test.answer {
                Some(answer) if attempt.ruling.verdict == Verdict::Fault => {
                    evidence.add(Subject::Answer, start_of(answer.reader()));
                }
                Some(answer) => evidence.add_answer(problem, worker, test, answer),
                None => {}
            }
        }

        evidence.add_lines(
            Subject::Source,
            trace.source_excerpt.clone().unwrap_or_default(),
        );
        let tool = attempt.ruling.failed_tool.as_ref();
        evidence.add_stderr(tool.map_or(SOLUTION, |it| it.role), attempt.stderr());
        evidence
    }

    /// Puts these lines of the input in the place of its start.
    pub(super) fn show_case(
        &mut self,
        input: &Text,
        lines: Option<RangeInclusive<u64>>,
        width: usize,
    ) {
        if let (Some(lines), Some(Exhibit::Text(subject, _))) = (lines, self.0.first()) {
            let (first, last) = lines.into_inner();
            let marked = first..=last.min(first + TEXT_LINES as u64);
            let excerpt = excerpt::marking(input.reader(), marked, width);
            self.0[0] = Exhibit::Lines(subject.clone(), excerpt);
        }
    }

    pub(super) fn add_stderr(&mut self, role: &str, stderr: &str) {
        let subject = Subject::StandardError(role.to_owned());
        self.add(subject, excerpt::tail(stderr, STDERR_LINES));
    }

    /// What went in and came out, at length, whatever the ruling.
    pub(crate) fn of_run(problem: &Problem, test: &Test, attempt: &Attempt) -> Evidence {
        let mut evidence = Evidence::default();
        evidence.add(Subject::Input(None), start_of(test.input.reader()));
        evidence.add_output(problem, attempt, SHOWN_LINES);
        evidence.add(
            Subject::StandardError(SOLUTION.into()),
            excerpt::tail(&attempt.trace.stderr, SHOWN_LINES),
        );
        evidence
    }

    /// The first `lines` lines of the output, or the transcript of an interaction.
    fn add_output(&mut self, problem: &Problem, attempt: &Attempt, lines: usize) {
        let trace = &attempt.trace;
        if problem.jury.interactor.is_none() {
            self.add(Subject::Output, first_lines(trace.output.reader(), lines));
        } else if !trace.transcript.is_empty() {
            let mut said = &trace.transcript[..];
            if matches!(
                attempt.ruling.verdict,
                Verdict::WrongAnswer | Verdict::Malformed
            ) {
                said = until_rejection(said);
            }
            self.0.push(Exhibit::Transcript(said.to_vec()));
        }
    }

    /// For an output that no run of ours made.
    pub(crate) fn of_output(
        problem: &Problem,
        input: &Text,
        output: Option<&Captured>,
        ruling: &Ruling,
        width: usize,
    ) -> Evidence {
        let mut evidence = Evidence::default();
        if let Some((rejection, output)) = ruling.rejection.as_deref().zip(output) {
            evidence.add_rejection(problem, input, output, rejection, width);
        }
        if let Some(tool) = &ruling.failed_tool
            && !(ruling.message).contains(without_testlib_prefix(&excerpt::one_line(&tool.stderr)))
        {
            evidence.add_stderr(tool.role, &tool.stderr);
        }
        evidence
    }

    /// The output around the fault, the board for a problem that can draw one, and any better output.
    fn add_rejection(
        &mut self,
        problem: &Problem,
        input: &Text,
        output: &Captured,
        rejection: &Rejection,
        width: usize,
    ) {
        let context = if rejection.cells.is_empty() { 3 } else { 2 };
        let lines = excerpt::around(output.reader(), rejection.place, context, width);
        self.add_lines(Subject::Output, lines);
        let bundled_sketch = || {
            let view = View::square(rejection.case?, rejection.cells.first().copied(), CROP);
            let rules = problem.inputs.board?.rules;
            (rules.sketch(&mut input.reader(), &mut output.reader(), view)).ok()
        };
        if let Some(sketch) = rejection.board.clone().or_else(bundled_sketch) {
            self.0
                .push(Exhibit::Board(sketch.into(), rejection.cells.clone()));
        }
        if let Some(better) = &rejection.better_output {
            let subject = Subject::BetterOutput(rejection.case);
            self.add(subject, start_of(better.as_bytes()));
        }
    }

    /// The bundled solution's answer, where the problem has one.
    pub fn add_bundled_answer(&mut self, problem: &Problem, worker: &mut Worker, test: &Test) {
        let board = problem.inputs.board;
        let Some(ours) = board.and_then(|it| gridjudge_solutions::find(it.info().id)) else {
            return;
        };
        // Only the start is shown, and the solver stops when this is full.
        let mut room = Cursor::new(vec![0; TEXT_BYTES + 1].into_boxed_slice());
        let solved = ours.solve(&mut test.input.reader(), &mut room);
        let start = &room.get_ref()[..room.position() as usize];
        match solved {
            Ok(()) => self.add_answer(problem, worker, test, &start.into()),
            Err(_) => self.add(Subject::BundledAnswer, start_of(start)),
        }
    }

    /// An answer is called correct only once the problem's checker has accepted it.
    fn add_answer(&mut self, problem: &Problem, worker: &mut Worker, test: &Test, answer: &Text) {
        let jury = &problem.jury;
        let has_checker = matches!(
            jury.verifier,
            Verifier::Board(_) | Verifier::Checkers(_) | Verifier::Described(_)
        );
        let ruling = (has_checker && jury.judges_one_output())
            .then(|| jury.decide(worker, test, AnswerStatus::Settled, &answer.into()));
        let subject = match ruling {
            Some(Ok(ruling)) if ruling.is_accepted() => Subject::CorrectAnswer,
            Some(Ok(ruling)) if ruling.is_rejected() => Subject::RejectedAnswer,
            _ => Subject::Answer,
        };
        self.add(subject, start_of(answer.reader()));
    }

    /// Leaves out an empty text.
    pub(super) fn add(&mut self, subject: Subject, text: String) {
        if !text.is_empty() {
            self.0.push(Exhibit::Text(subject, text));
        }
    }

    pub(super) fn add_lines(&mut self, subject: Subject, excerpt: Excerpt) {
        if !excerpt.lines.is_empty() {
            self.0.push(Exhibit::Lines(subject, excerpt));
        }
    }
}

/// The lines around the first difference. `case` has the output's lines for the case at fault,
/// where those are known.
pub(super) fn first_difference(
    output: &Captured,
    answer: &Text,
    rejection: &Rejection,
    case: Option<RangeInclusive<u64>>,
    width: usize,
) -> Exhibit {
    let width = (width / 2).max(MIN_DIFFERENCE_WIDTH);
    let (in_output, in_answer) = (rejection.place, same_token_in(answer, output, rejection));
    let (mut before, mut after, mut more) = (CONTEXT, CONTEXT, 0);
    if let Some(case) = case {
        before = in_output
            .line
            .saturating_sub(*case.start())
            .min(2 * CONTEXT);
        after = case.end().saturating_sub(in_output.line).min(2 * CONTEXT);
        // The answer to that case may be the longer one, as YES with its proof is than NO.
        let missing = line_count(answer.reader()).saturating_sub(line_count(output.reader()));
        more = if before == 0 { missing.min(CONTEXT) } else { 0 };
    }
    let lines = |text, place: Place, after| {
        let numbers = place.line.saturating_sub(before)..=place.line + after;
        excerpt::of_lines(text, numbers, place, width)
    };
    Exhibit::FirstDifference {
        output: lines(output.reader(), in_output, after),
        answer: lines(answer.reader(), in_answer, after + more),
    }
}

/// Where the answer has the token at which the output went wrong. The two may be laid out
/// differently, so the tokens are counted.
pub(super) fn same_token_in(answer: &Text, output: &Captured, rejection: &Rejection) -> Place {
    let started = token_places(&mut output.reader())
        .take_while(|&place| place <= rejection.place)
        .enumerate()
        .last();
    let (index, offset) = match started {
        Some((index, _)) if rejection.rule == Rule::EarlyEnd => (index + 1, 0),
        Some((index, start)) => (index, rejection.place.column.saturating_sub(start.column)),
        None => (0, 0),
    };
    let found = token_places(&mut answer.reader()).nth(index);
    let (line, column) = match found {
        Some(place) => (place.line, place.column + offset),
        None => (line_count(answer.reader()).max(1), 0),
    };
    Place { line, column }
}

fn token_places(text: &mut dyn BufRead) -> impl Iterator<Item = Place> {
    let mut scanner = Scanner::new(text).with_any_white_space();
    std::iter::from_fn(move || {
        let has_token = !scanner
            .read(Separator::Space, MAX_TEST_BYTES as usize)
            .is_empty();
        has_token.then(|| scanner.place())
    })
}

/// What the interactor can have heard. Its `-1` is the usual way to reject, and any other
/// rejection comes soon after its last line.
fn until_rejection(said: &[(Side, String)]) -> &[(Side, String)] {
    let end = match said.iter().rposition(|line| line.0 == Side::Interactor) {
        Some(last) if said[last].1.trim() == "-1" => last + 1,
        last => last.map_or(0, |last| last + 1) + TEXT_LINES,
    };
    &said[..end.min(said.len())]
}
