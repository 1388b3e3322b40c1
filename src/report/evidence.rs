//! What a reader needs to see a failure for themselves.

use anyhow::Result;
use gridjudge_checker::{Place, Rejection, Rule, View};
use gridjudge_runner::Side;
use itertools::Itertools;

use super::excerpt;
use crate::judging::{Attempt, Captured, Verdict};
use crate::picture::Figure;
use crate::task::Task;
use crate::task::tests::Test;

/// The side of the crop around a fault.
const CROP: usize = 16;
const TEXT_LINES: usize = 14;
const TEXT_BYTES: usize = 1 << 20;

pub enum Exhibit {
    /// Printable already.
    Text(String),
    Board(Box<Figure>),
}

/// Exhibits under their headings, in reading order.
#[derive(Default)]
pub struct Evidence(pub Vec<(&'static str, Exhibit)>);

fn start_of(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(TEXT_BYTES)]);
    let shown = excerpt::head(&start, TEXT_LINES);
    if text.len() > TEXT_BYTES {
        // The count of lines would be of the start alone.
        return shown.lines().take(TEXT_LINES).chain(["..."]).join("\n");
    }
    shown
}

impl Evidence {
    pub fn gather(task: &Task, test: &Test, attempt: &Attempt) -> Result<Evidence> {
        let mut evidence = Evidence::default();
        evidence.add("input", start_of(&test.input));
        let rejection = attempt.ruling.rejection.as_ref();
        match rejection {
            Some(rejection) => evidence.add_rejected(task, &test.input, &attempt.output, rejection),
            None if task.interactor.is_some() => evidence.add("transcript", transcript(attempt)),
            None => evidence.add(
                "output",
                start_of(&attempt.output.start(TEXT_BYTES as u64 + 1)?),
            ),
        }
        match (&test.answer, rejection) {
            (Some(answer), Some(rejection)) if task.bundled().is_none() => {
                let place = same_token_in(answer, &attempt.output, rejection);
                evidence.add("answer", excerpt::around(&answer[..], place, 2));
            }
            (Some(answer), _) => evidence.add_answer(answer),
            (None, _) => {}
        }
        evidence.add("source", attempt.source_excerpt.clone().unwrap_or_default());
        let lines = if attempt.verdict() == Verdict::WrongAnswer {
            4
        } else {
            12
        };
        evidence.add("standard error", excerpt::tail(&attempt.stderr, lines));
        Ok(evidence)
    }

    /// The place in the output, and the board around the fault.
    pub fn add_rejected(
        &mut self,
        task: &Task,
        input: &[u8],
        output: &Captured,
        rejection: &Rejection,
    ) {
        let context = if rejection.cells.is_empty() { 3 } else { 2 };
        self.add(
            "output",
            excerpt::around(output.reader(), rejection.place, context),
        );
        let Some((problem, case)) = task.bundled().zip(rejection.case) else {
            return;
        };
        let view = View {
            case,
            around: rejection.cells.first().copied(),
            max_rows: CROP,
            max_cols: CROP,
        };
        if let Ok(sketch) = problem.sketch(&mut &input[..], &mut output.reader(), view) {
            let figure = Figure::new(sketch, rejection.cells.clone());
            if !figure.is_blank() {
                self.0.push(("board", Exhibit::Board(figure.into())));
            }
        }
    }

    pub fn add_answer(&mut self, answer: &[u8]) {
        self.add("a correct answer", start_of(answer));
    }

    /// Leaves out an empty text.
    pub fn add(&mut self, heading: &'static str, text: String) {
        if !text.is_empty() {
            self.0.push((heading, Exhibit::Text(text)));
        }
    }
}

/// Where the answer has the token at which the output went wrong. The two may be laid out
/// differently, so the tokens are counted.
fn same_token_in(answer: &[u8], output: &Captured, rejection: &Rejection) -> Place {
    fn token_places(text: impl Iterator<Item = u8>) -> impl Iterator<Item = Place> {
        let start = (Place { line: 1, column: 0 }, true);
        let places = text.scan(start, |(place, in_gap), byte| {
            *place = match byte {
                b'\n' => Place {
                    line: place.line + 1,
                    column: 0,
                },
                _ => Place {
                    column: place.column + 1,
                    ..*place
                },
            };
            let was_in_gap = std::mem::replace(in_gap, byte.is_ascii_whitespace());
            Some((was_in_gap && !*in_gap).then_some(*place))
        });
        places.flatten()
    }
    let bytes = std::io::Read::bytes(output.reader()).map_while(Result::ok);
    let started = token_places(bytes)
        .take_while(|&place| place <= rejection.place)
        .enumerate()
        .last();
    let (index, offset) = match started {
        Some((index, _)) if rejection.rule == Rule::EarlyEnd => (index + 1, 0),
        Some((index, start)) => (index, rejection.place.column.saturating_sub(start.column)),
        None => (0, 0),
    };
    let end = Place {
        column: 0,
        line: answer.split_inclusive(|&byte| byte == b'\n').count().max(1) as u64,
    };
    let place = token_places(answer.iter().copied()).nth(index);
    place.map_or(end, |place| Place {
        column: place.column + offset,
        ..place
    })
}

fn transcript(attempt: &Attempt) -> String {
    let line = |(side, text): &(Side, String)| match side {
        Side::Solution => format!("solution   > {}", text.trim_end()),
        Side::Interactor => format!("interactor < {}", text.trim_end()),
    };
    let all = attempt.transcript.iter().map(line).collect_vec();
    match all.split_at_checked(8).filter(|(_, rest)| rest.len() > 20) {
        Some((start, rest)) => {
            let end = &rest[rest.len() - 16..];
            excerpt::head(&[start, &["...".to_owned()], end].concat().join("\n"), 30)
        }
        None => excerpt::head(&all.join("\n"), 30),
    }
}
