//! Where each case lies in an input that starts with its number of cases, and in the output.
//!
//! The input is split by whatever validates it: with `k` in place of the count, what is left over
//! starts at case `k + 1`. An output may have any number of lines for each case, so it is split by
//! running the solution on the first `k` cases.

use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use gridjudge_runner::{Input, Job};
use gridjudge_spec::description::{Keep, Spec};
use gridjudge_spec::{CheckError, Strictness};

use crate::board::Board;
use crate::built::same_bytes;
use crate::monitor::Monitor;
use crate::pool::Worker;
use crate::problem::Problem;
use crate::statement;
use crate::test::Text;

/// No run is started after this long.
const SEARCH_TIME: Duration = Duration::from_secs(3);

enum Format {
    Board(Board),
    Described(Spec),
}

pub struct Cases {
    format: Format,
    count: u64,
    /// All but the first line.
    body: Vec<u8>,
}

pub fn line_count(text: impl BufRead) -> u64 {
    text.split(b'\n').map_while(Result::ok).count() as u64
}

/// Only if all of the statement was understood.
fn spec_from_statement(problem: &Problem, source: Option<&Path>) -> Option<Spec> {
    let (path, _) = statement::answer_rules(problem, source)?;
    let listing = problem.test_set.list(source, &Monitor::silent()).ok()?;
    let reading = statement::read(Some(&path), &listing).ok()?;
    (Spec::parse(&reading.text).ok()).filter(|_| reading.doubts.is_empty())
}

impl Cases {
    /// `None` unless the first line counts two or more. `source` is the solution's.
    pub fn of(problem: &Problem, input: &Text, source: Option<&Path>) -> Option<Cases> {
        let (mut reader, mut first_line, mut body) = (input.reader(), String::new(), Vec::new());
        reader.read_line(&mut first_line).ok()?;
        let count = first_line.trim().parse().ok().filter(|&count| count > 1)?;
        reader.read_to_end(&mut body).ok()?;
        let format = match (&problem.inputs.description, problem.inputs.board) {
            (_, Some(board)) => Format::Board(board),
            (Some(description), _) => Format::Described(description.spec.clone()),
            (None, None) => Format::Described(spec_from_statement(problem, source)?),
        };
        Some(Cases {
            format,
            count,
            body,
        })
    }

    fn validation_error(&self, mut text: &[u8]) -> Option<CheckError> {
        let strictness = Strictness::Lenient;
        match &self.format {
            Format::Board(board) => {
                (board.rules.validate(&mut text, board.scale, strictness)).err()
            }
            Format::Described(spec) => {
                Some(spec.read(text, strictness, Keep::Nothing).err()?.failure)
            }
        }
    }

    /// The valid input of the first `count` cases.
    pub fn first(&self, count: u64) -> Option<Vec<u8>> {
        let mut text = [format!("{count}\n").as_bytes(), &self.body].concat();
        if let Some(CheckError::Input(left_over)) = self.validation_error(&text) {
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            let kept = lines.take(left_over.place.line as usize - 1);
            text.truncate(kept.map(<[u8]>::len).sum());
        }
        self.validation_error(&text).is_none().then_some(text)
    }

    /// Cases count from 1.
    pub fn input_lines(&self, case: u64) -> Option<RangeInclusive<u64>> {
        let end_of = |case| match case {
            0 => Some(1),
            _ => Some(line_count(&self.first(case)?[..])),
        };
        Some(end_of(case.checked_sub(1)?)? + 1..=end_of(case)?).filter(|it| !it.is_empty())
    }

    /// The case for which `job` printed this `line` of `output`, and all the lines that it printed
    /// for that. `None` if the cases prove not to be answered one by one, as the rows of one are not.
    pub fn printing(
        &self,
        worker: &mut Worker,
        job: Job,
        output: &[u8],
        line: u64,
    ) -> Option<(u64, RangeInclusive<u64>)> {
        let (started, total) = (Instant::now(), line_count(output));
        if total < self.count || total < line {
            return None;
        }
        // Each is a number of cases, with the lines printed for them. `line` lies between the two.
        let (mut low, mut high) = ((0, 0), (self.count, total));
        while high.0 - low.0 > 1 {
            let has_line_each = high.1 - low.1 == high.0 - low.0;
            let guess = if has_line_each {
                low.0 + line - low.1
            } else {
                low.0.midpoint(high.0)
            };
            let count = guess.min(high.0 - 1);
            let text = (self.first(count)).filter(|_| started.elapsed() < SEARCH_TIME)?;
            let input = Input::Bytes(&text);
            let printed = worker.run(&Job { input, ..job }).ok()?.stdout;
            let start = output.get(..printed.len() as usize)?;
            let lines = line_count(start);
            if !same_bytes(BufReader::new(printed.reader()), start)
                || lines <= low.1
                || lines >= high.1
            {
                return None;
            }
            if lines < line {
                low = (count, lines);
            } else {
                high = (count, lines);
            }
        }
        Some((high.0, low.1 + 1..=high.1))
    }
}
