//! What a bundled problem implements, and how that makes a [`BoardProblem`].

use std::fs::File;
use std::io::BufRead;
use std::marker::PhantomData;

use gridjudge_spec::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_spec::whitespace::Separator;
use gridjudge_spec::{CheckError, Space, Strictness};

use crate::case::BoardCase;
use crate::input::InputFormat;
use crate::parallel::OutputFile;
use crate::rejection::Checked;
use crate::space::BoardSpace;
use crate::{BoardProblem, Judgement, ProblemInfo, Rejection, Scale, Sketch, ValidInput, View};

/// With less output than this for each byte of input, the boards are small and a stream is quicker.
const LARGE_OUTPUT: u64 = 50_000;

pub(crate) trait ProblemRules: Sync + 'static {
    type Case: BoardCase;

    /// Reads and judges the answer to one case.
    fn check(board: &Self::Case, output: &mut Scanner) -> Checked;

    /// Where the answer that starts at `offset` ends, if it is canonical and right. `None` says nothing.
    fn accept_canonical(_board: &Self::Case, _output: &OutputFile, _offset: u64) -> Option<u64> {
        None
    }

    /// Reads the answer to one case as well as it can, into `sketch`.
    fn sketch(board: &Self::Case, output: &mut Scanner, sketch: &mut Sketch);
}

pub(crate) struct Bundled<S> {
    pub info: &'static ProblemInfo,
    pub rules: PhantomData<S>,
}

impl<S: ProblemRules> Bundled<S> {
    fn format(&self, scale: Scale) -> InputFormat {
        let info = self.info;
        InputFormat { info, scale }
    }

    /// Whether the input is valid, and the output holds a canonical and right answer to each case.
    pub fn accepts_canonical(&self, mut input: &[u8], output: &OutputFile, scale: Scale) -> bool {
        let mut end = Some(0);
        let visit = |_, board| end = end.and_then(|at| S::accept_canonical(&board, output, at));
        let reading = self
            .format(scale)
            .read(&mut input, Strictness::Lenient, visit);
        reading.is_ok() && end == Some(output.length)
    }
}

impl<S: ProblemRules> BoardProblem for Bundled<S> {
    fn info(&self) -> &'static ProblemInfo {
        self.info
    }

    fn validate(
        &self,
        input: &mut dyn BufRead,
        scale: Scale,
        strictness: Strictness,
    ) -> Result<ValidInput, CheckError> {
        let (mut text, mut cells) = (String::new(), 0u64);
        let visit = |_, board: S::Case| {
            text += &board.to_string();
            cells = cells.saturating_add(board.area());
        };
        let cases = self.format(scale).read(input, strictness, visit)?;
        if self.info.max_cases.is_some() {
            text.insert_str(0, &format!("{cases}\n"));
        }
        Ok(ValidInput { text, cases, cells })
    }

    fn check(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        scale: Scale,
    ) -> Result<Judgement, CheckError> {
        let mut output = Scanner::new(output);
        let mut rejection = None;
        let format = self.format(scale);
        format.read(input, Strictness::Lenient, |number, board| {
            if rejection.is_none()
                && let Err(mut found) = S::check(&board, &mut output)
            {
                found.case = Some(number);
                rejection = Some(found);
            }
        })?;
        if rejection.is_none() && !output.read(Separator::Line, SHORT_TOKEN).is_empty() {
            rejection = Some(Rejection::of_extra_token(&output));
        }
        output.take_error().map_err(CheckError::ReadOutput)?;
        Ok(Judgement::new(rejection, &output))
    }

    fn accepts_in_parallel(
        &self,
        input: &[u8],
        output: &File,
        scale: Scale,
        progress: &(dyn Fn(u64) -> bool + Sync),
    ) -> bool {
        let is_large = |output: &OutputFile| output.length / LARGE_OUTPUT >= input.len() as u64;
        let output = OutputFile::new(output, progress).filter(is_large);
        output.is_some_and(|output| self.accepts_canonical(input, &output, scale))
    }

    fn sketch(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        view: View,
    ) -> Result<Sketch, CheckError> {
        let mut output = Scanner::new(output);
        let mut wanted = None;
        let format = self.format(Scale::Large);
        let cases = format.read(input, Strictness::Lenient, |number, board: S::Case| {
            if number < view.case {
                S::sketch(&board, &mut output, &mut Sketch::discarding());
            } else if number == view.case {
                let sketch = wanted.insert(Sketch::new(board.dimensions(), view));
                S::sketch(&board, &mut output, sketch);
            }
        })?;
        output.take_error().map_err(CheckError::ReadOutput)?;
        let asked = view.case;
        wanted.ok_or(CheckError::NoSuchCase { asked, cases })
    }

    fn space(&'static self, scale: Scale, max_size: Option<u64>) -> Box<dyn Space> {
        Box::new(BoardSpace::<S::Case>::new(self.format(scale), max_size))
    }

    fn bench_sizes(&self, scale: Scale) -> Vec<u64> {
        let sizes = self.info.sizes(scale);
        let rungs = S::Case::BENCH_SIZES.iter().copied();
        rungs.filter(|size| sizes.contains(size)).collect()
    }
}
