//! The one trait that a bundled problem implements, and how that makes it a [`Problem`].

use std::fmt::{Debug, Display};
use std::io::BufRead;

use proptest::strategy::BoxedStrategy;

use crate::input::InputReader;
use crate::layout::Gap;
use crate::rejection::Checked;
use crate::scanner::{SHORT_TOKEN, Scanner};
use crate::space::{BoardSpace, Bounds};
use crate::{
    Failure, Info, InputError, Judgement, Problem, Rule, Scale, Sketch, Space, Strictness,
    ValidInput, View,
};

/// One test case: how it is read, written (`Display`), generated and shrunk.
/// Problems with the same input share one.
pub(crate) trait Board: Clone + Debug + Display + Send + 'static {
    fn read(input: &mut InputReader, info: &Info) -> Result<Self, InputError>;

    /// Rows and columns.
    fn dimensions(&self) -> (u64, u64);

    /// Every case within `bounds`, by rising area.
    fn ascending(bounds: Bounds) -> impl Iterator<Item = Self> + Send;

    /// How many `ascending` yields, where that is cheap to tell.
    fn total(bounds: Bounds) -> Option<u64>;

    /// The cases where slips are likeliest.
    fn edges(bounds: Bounds) -> Vec<Self>;

    /// Cases of all sizes.
    fn strategy(bounds: Bounds) -> BoxedStrategy<Self>;

    /// Cases that fill `size`, and have a board to print.
    fn filling(size: u64) -> BoxedStrategy<Self>;

    /// Cases like this one that come before it in `ascending`, the earliest first.
    fn simpler(&self, bounds: Bounds) -> Vec<Self>;

    /// The sizes to benchmark; those past a scale's limit are dropped.
    const LADDER: &[u64];

    fn area(&self) -> u64 {
        let (rows, cols) = self.dimensions();
        rows * cols
    }
}

pub(crate) trait Statement: Sync + 'static {
    type Board: Board;

    const INFO: &'static Info;

    /// Reads and judges the answer to one case.
    fn check(board: &Self::Board, output: &mut Scanner) -> Checked;

    /// Reads the answer to one case as well as it can, into `sketch`.
    fn sketch(board: &Self::Board, output: &mut Scanner, sketch: &mut Sketch);
}

/// Reads a whole input, handing each case and its number to `visit`. Returns how many there were.
pub(crate) fn for_each_case<S: Statement>(
    input: &mut dyn BufRead,
    scale: Scale,
    strictness: Strictness,
    mut visit: impl FnMut(u64, S::Board),
) -> Result<u64, Failure> {
    let mut input = InputReader::new(input, scale);
    let mut read = || {
        let cases = match S::INFO.max_cases {
            Some(max) => input.scaled_number(Gap::Line, "t", 1..=max, i64::MAX as u64 - 1)?,
            None => 1,
        };
        for number in 1..=cases {
            visit(number, S::Board::read(&mut input, S::INFO)?);
        }
        Ok(cases)
    };
    let reading = read();
    input.finish(reading, strictness)
}

impl<S: Statement> Problem for S {
    fn info(&self) -> &'static Info {
        S::INFO
    }

    fn validate(
        &self,
        input: &mut dyn BufRead,
        scale: Scale,
        strictness: Strictness,
    ) -> Result<ValidInput, Failure> {
        let (mut text, mut cells) = (String::new(), 0u64);
        let cases = for_each_case::<S>(input, scale, strictness, |_, board| {
            text += &board.to_string();
            cells = cells.saturating_add(board.area());
        })?;
        if S::INFO.max_cases.is_some() {
            text.insert_str(0, &format!("{cases}\n"));
        }
        Ok(ValidInput { text, cases, cells })
    }

    fn check(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        scale: Scale,
    ) -> Result<Judgement, Failure> {
        let mut output = Scanner::new(output);
        let mut rejection = None;
        for_each_case::<S>(input, scale, Strictness::Lenient, |number, board| {
            if rejection.is_none()
                && let Err(mut found) = S::check(&board, &mut output)
            {
                found.case = Some(number);
                rejection = Some(found);
            }
        })?;
        if rejection.is_none() && !output.read(Gap::Line, SHORT_TOKEN).is_empty() {
            rejection = Some(output.reject(Rule::ExtraOutput, "the end of the output"));
        }
        output.take_error().map_err(Failure::ReadOutput)?;
        Ok(Judgement::new(rejection, &output))
    }

    fn sketch(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        view: View,
    ) -> Result<Sketch, Failure> {
        let mut output = Scanner::new(output);
        let mut wanted = None;
        let cases =
            for_each_case::<S>(input, Scale::Large, Strictness::Lenient, |number, board| {
                if number < view.case {
                    S::sketch(&board, &mut output, &mut Sketch::discarding());
                } else if number == view.case {
                    let sketch = wanted.insert(Sketch::new(board.dimensions(), view));
                    S::sketch(&board, &mut output, sketch);
                }
            })?;
        output.take_error().map_err(Failure::ReadOutput)?;
        let asked = view.case;
        wanted.ok_or(Failure::NoSuchCase { asked, cases })
    }

    fn space(&'static self, scale: Scale, max_size: Option<u64>) -> Box<dyn Space> {
        Box::new(BoardSpace::<S>::new(scale, max_size))
    }

    fn ladder(&self, scale: Scale) -> Vec<u64> {
        let sizes = S::INFO.sizes(scale);
        let rungs = S::Board::LADDER.iter().copied();
        rungs.filter(|size| sizes.contains(size)).collect()
    }
}
