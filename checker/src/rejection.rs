//! Why an output is wrong, as data that every kind of report renders.

use std::fmt;

use gridjudge_spec::Place;
use gridjudge_spec::scanner::Scanner;

use crate::Sketch;

/// A cell of a board. Both count from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u64,
    pub col: u64,
}

/// The rule that an output broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    EarlyEnd,
    ExtraOutput,
    Format,
    RowLength,
    YesOrNo,
    TileShape,
    Colouring,
    HorizontalCount,
    SpecialCell,
    Uncovered,
    Overlap,
    OffBoard,
    Orientation,
    LabelRange,
    LabelReused,
    RecursiveTiling,
    Numbering,
    PointCount,
    Mismatch,
    /// One that the description of an output states.
    Described,
    NoSolution,
    Objective,
}

impl Rule {
    /// A stable name, for programs.
    pub fn id(self) -> &'static str {
        self.text().0
    }

    /// The rule in words.
    pub fn statement(self) -> &'static str {
        self.text().1
    }

    /// Whether breaking it makes the output malformed (PE) rather than wrong (WA).
    pub fn is_about_format(self) -> bool {
        use Rule::*;
        matches!(self, EarlyEnd | ExtraOutput | Format | RowLength)
    }

    fn text(self) -> (&'static str, &'static str) {
        match self {
            Rule::EarlyEnd => ("early-end", "the answer must be complete"),
            Rule::ExtraOutput => ("extra-output", "nothing may follow the answer"),
            Rule::Format => ("format", "the output must follow the format"),
            Rule::RowLength => ("row-length", "a row must be as long as the board is wide"),
            Rule::YesOrNo => ("yes-or-no", "the answer is YES just when a tiling exists"),
            Rule::TileShape => ("tile-shape", "connected equal cells must form one tile"),
            Rule::Colouring => ("colouring", "tiles that share a side must differ in letter"),
            Rule::HorizontalCount => ("horizontal-count", "exactly k dominoes must be horizontal"),
            Rule::SpecialCell => ("special-cell", "the special cell must stay uncovered"),
            Rule::Uncovered => ("uncovered", "every other cell must be covered"),
            Rule::Overlap => ("overlap", "no cell may be covered twice"),
            Rule::OffBoard => ("off-board", "a tile must lie on the board"),
            Rule::Orientation => ("orientation", "c must name one of the four Ls"),
            Rule::LabelRange => ("label-range", "labels run from 1 to the number of tiles"),
            Rule::LabelReused => ("label-reused", "a label must mark exactly one tile"),
            Rule::RecursiveTiling => ("recursive-tiling", "the tiling must be the recursive one"),
            Rule::Numbering => ("numbering", "tiles are numbered as they first appear"),
            Rule::PointCount => ("point-count", "the points must be counted right"),
            Rule::Mismatch => ("mismatch", "the output must match the answer"),
            Rule::Described => ("described", "the output must fit its description"),
            Rule::NoSolution => ("no-solution", "a claim of no solution must be true"),
            Rule::Objective => ("objective", "the output must be a best one"),
        }
    }
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// Counts from 1; `None` if the fault is in no particular case.
    pub case: Option<u64>,
    pub rule: Rule,
    pub expected: String,
    pub found: String,
    /// The offending cells, the chief one first. Empty if the fault is in none.
    pub cells: Vec<Cell>,
    /// Where in the output.
    pub place: Place,
    /// The board around the fault, if the checker had it at hand.
    pub board: Option<Sketch>,
    /// A valid output for this case, which shows the rejected one to be wrong.
    pub better_output: Option<String>,
}

/// Boxed, so that the accepting path passes back one word.
pub(crate) type Checked<T = ()> = Result<T, Box<Rejection>>;

impl Rejection {
    pub(crate) fn new(
        rule: Rule,
        expected: impl Into<String>,
        found: impl Into<String>,
        place: Place,
    ) -> Box<Rejection> {
        Box::new(Rejection {
            case: None,
            rule,
            expected: expected.into(),
            found: found.into(),
            cells: Vec::new(),
            place,
            board: None,
            better_output: None,
        })
    }

    /// Rejects the last token of `output`.
    pub(crate) fn of_token(output: &Scanner, rule: Rule, expected: impl Into<String>) -> Box<Self> {
        let rule = match output.token() {
            [] => Rule::EarlyEnd,
            _ => rule,
        };
        Rejection::new(rule, expected, output.found("output"), output.place())
    }

    pub(crate) fn of_extra_token(output: &Scanner) -> Box<Self> {
        Rejection::of_token(output, Rule::ExtraOutput, "the end of the output")
    }

    pub(crate) fn on(mut self: Box<Self>, cells: impl IntoIterator<Item = Cell>) -> Box<Self> {
        self.cells.extend(cells);
        self
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let case = self.case.map(|case| format!("case {case}"));
        let location = match self.cells.first() {
            Some(cell) => format!("row {}, column {}", cell.row, cell.col),
            None => format!("output line {}", self.place.line),
        };
        let place = itertools::join(case.iter().chain([&location]), ", ");
        let (expected, found) = (&self.expected, &self.found);
        // The two values say all that this rule does.
        if self.rule == Rule::Mismatch {
            return write!(f, "{place}: expected {expected}, found {found}");
        }
        let rule = self.rule.statement();
        write!(f, "{place}: {rule}: expected {expected}, found {found}")
    }
}
