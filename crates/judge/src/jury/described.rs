//! A description of the output as the checker.

use std::io::Read;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use gridjudge_checker::{Cell, CellContent, Rejection, Rule, Sketch, View};
use gridjudge_spec::description::{
    Board, Fault, FaultKind, Outcome, OutputSpec, Proofs, SearchEffort, Spec, ValidationError,
};
use gridjudge_spec::text::printable;

use crate::captured::Captured;
use crate::described::SpecFile;
use crate::judge::CROP;
use crate::remark::Remark;
use crate::ruling::Ruling;
use crate::test::{Test, Text};

pub struct OutputDescription {
    spec: OutputSpec,
    file: SpecFile,
    is_one_of_many: AtomicBool,
}

fn bytes_of(output: &Captured) -> Result<std::borrow::Cow<'_, [u8]>> {
    if let Captured::Bytes(bytes) = output {
        return Ok(bytes.into());
    }
    let mut bytes = Vec::with_capacity(output.length() as usize);
    output.reader().read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

impl OutputDescription {
    pub fn parse(file: SpecFile, input: &Spec) -> Result<Self> {
        let spec = OutputSpec::parse(&file.text, input);
        Ok(OutputDescription {
            spec: spec.map_err(|error| file.mistake(&error))?,
            file,
            is_one_of_many: false.into(),
        })
    }

    /// From now on the searches for all outputs share a part of the time that passes.
    pub fn share_search_time(&self) {
        self.is_one_of_many.store(true, Relaxed);
    }

    pub fn proofs(&self) -> Proofs {
        self.spec.proofs()
    }

    /// Whether an answer could make any difference.
    pub fn has_claims(&self) -> bool {
        self.spec.has_claims()
    }

    pub fn rule_on(&self, test: &Test, output: &Captured) -> Result<Ruling> {
        let answer = test.answer.as_ref().map(Text::bytes).transpose()?;
        // Tools that must pass an answer pass an empty one where there is none.
        let answer = answer.filter(|answer| !answer.trim_ascii().is_empty());
        let effort = if self.is_one_of_many.load(Relaxed) {
            SearchEffort::Shared
        } else {
            SearchEffort::Thorough
        };
        let (input, output) = (test.input.bytes()?, bytes_of(output)?);
        Ok(
            match self.spec.check(&input, &output, answer.as_deref(), effort) {
                Ok(Outcome::Accepted { warning }) => Ruling::accepted("").remarking(warning),
                Ok(Outcome::Rejected(fault)) => self.rejected(*fault),
                Ok(Outcome::InvalidAnswer(fault)) => Ruling::fault(format!(
                    "the answer is wrong, or {} is: {}",
                    self.file.name,
                    self.in_words(&fault, "answer")
                )),
                Ok(Outcome::BeatsAnswer(fault)) => Ruling::fault(format!(
                    "the output is better than the answer: {}",
                    self.in_words(&fault, "answer")
                )),
                Ok(Outcome::Mistake(error)) => Ruling::of_error(&self.file.mistake(&error)),
                Ok(Outcome::OutOfSteps(place)) => {
                    Ruling::unchecked(Remark::OutOfSteps(self.file.name.clone(), place.line))
                }
                Ok(Outcome::Unproved) => Ruling::unchecked(Remark::ClaimNotProved),
                Err(ValidationError {
                    failure,
                    is_undecided: true,
                    ..
                }) => Ruling::unchecked(failure.to_string()),
                Err(invalid) => Ruling::fault(invalid.failure.to_string()),
            },
        )
    }

    /// `whole` is what the fault is in: the output or the answer.
    fn in_words(&self, fault: &Fault, whole: &str) -> String {
        let mut text = String::new();
        text.extend(fault.case.map(|case| format!("case {case}, ")));
        text += &match fault.cells.first() {
            Some([row, column]) => format!("row {row}, column {column}"),
            None => format!("{whole} line {}", fault.place.line),
        };
        text += &format!(": {}", fault.rule);
        if !fault.found.is_empty() {
            text += &format!(": {}", fault.found);
        }
        text.extend(
            fault
                .rule_place
                .map(|place| format!(" ({}, line {})", self.file.name, place.line)),
        );
        printable(&text)
    }

    fn rejected(&self, fault: Fault) -> Ruling {
        let rule = match fault.kind {
            FaultKind::EarlyEnd => Rule::EarlyEnd,
            FaultKind::ExtraOutput => Rule::ExtraOutput,
            FaultKind::Malformed => Rule::Format,
            FaultKind::BrokenRule => Rule::Described,
            FaultKind::FalseNoSolution => Rule::NoSolution,
            FaultKind::NotOptimal => Rule::Objective,
        };
        let cells = Vec::from_iter(fault.cells.iter().map(|&[row, col]| Cell { row, col }));
        let view = View::square(1, cells.first().copied(), CROP);
        let message = self.in_words(&fault, "output");
        let rejection = Rejection {
            case: fault.case,
            rule,
            expected: printable(&fault.rule),
            found: printable(&fault.found),
            cells,
            place: fault.place,
            board: fault.board.map(|board| sketched(&board, view)),
            better_output: fault.witness,
        };
        Ruling::of_rejection(message, rejection).remarking(fault.likely_cause)
    }

    /// The grid of one case of `output`, if it has one.
    pub fn sketch(&self, input: &Text, output: &Captured, view: View) -> Result<Option<Sketch>> {
        let board = self
            .spec
            .board(&input.bytes()?, &bytes_of(output)?, view.case);
        let board = board.map_err(|invalid| invalid.failure)?;
        Ok(board.map(|board| sketched(&board, view)))
    }
}

fn sketched(board: &Board, view: View) -> Sketch {
    let mut sketch = Sketch::new((board.height as u64, board.width as u64), view);
    for (row, values) in (1..).zip(&board.rows) {
        for (col, &value) in (1..).zip(values) {
            let letter = |letters: &Vec<u8>| letters.get(value as usize).copied();
            let content = match board.letters.as_ref().map(letter) {
                // By custom a dot is an empty cell.
                Some(Some(b'.')) => CellContent::Unknown,
                Some(Some(letter)) => CellContent::Letter(letter),
                Some(None) => CellContent::Junk('?'),
                None => u32::try_from(value).map_or(CellContent::Junk('?'), CellContent::Number),
            };
            sketch.put(Cell { row, col }, content);
        }
    }
    sketch
}
