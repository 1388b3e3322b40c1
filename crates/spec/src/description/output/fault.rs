//! What is wrong with an output: the rule, the values that it saw, and the cells that it read.

use itertools::Itertools;

use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;
use crate::description::walk::{Datum, GridCell, List, State, Violation, spelled};

/// How many members of a list a message shows. A string shows three times as many.
const SHOWN_MEMBERS: usize = 8;
const SHOWN_VALUES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    EarlyEnd,
    ExtraOutput,
    Malformed,
    BrokenRule,
    FalseNoSolution,
    NotOptimal,
}

#[derive(Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// From 1, if the output has several.
    pub case: Option<u64>,
    /// The rule's message, or else its text.
    pub rule: String,
    /// The loop variables and the values that break it. It may be empty.
    pub found: String,
    /// Where the description has the rule.
    pub rule_place: Option<Place>,
    /// In the output. Column 0 stands for the whole line.
    pub place: Place,
    pub board: Option<Board>,
    /// The row and column, from 1, of each cell of `board` that the rule read.
    pub cells: Vec<[u64; 2]>,
    /// A valid output for this case, which refutes the claim.
    pub witness: Option<String>,
    pub likely_cause: Option<String>,
}

/// A grid, as far as it was read.
#[derive(Debug)]
pub struct Board {
    pub height: usize,
    pub width: usize,
    pub rows: Vec<Vec<i64>>,
    /// If it is of letters, those that its numbers stand for.
    pub letters: Option<Vec<u8>>,
}

impl Board {
    fn of(grid: &List, format: &ValueFormat) -> Board {
        let rows = grid
            .lists
            .iter()
            .map(|row| row.numbers.clone())
            .collect_vec();
        Board {
            height: rows.len(),
            width: rows.iter().map(Vec::len).max().unwrap_or(0),
            rows,
            letters: match format {
                ValueFormat::Letter(letters) => Some(letters.clone()),
                _ => None,
            },
        }
    }
}

/// Where in the output its values were.
#[derive(Clone)]
pub struct Positions {
    /// By slot, that of the latest.
    pub places: Vec<Place>,
    pub case_start: Place,
}

impl Positions {
    pub fn new(grammar: &Grammar) -> Positions {
        Positions {
            places: vec![Place { line: 0, column: 0 }; grammar.items.len()],
            case_start: Place::START,
        }
    }

    /// The place of the last printed value that `expr` reads, or else the line of `last`.
    pub fn place_of(&self, expr: &Expr, state: &State, last: Place) -> Place {
        let line = |place: Place| Place { column: 0, ..place };
        let places = expr.nodes().filter_map(|node| match (node, node.group()) {
            (Expr::Value(slot), _) => Some(self.places[*slot]),
            (_, group) => Some(line(
                self.places[*state.grammar.groups[group?].fed_by.last()?],
            )),
        });
        let latest = places.filter(|place| place.line > 0).max();
        latest.unwrap_or(line(last))
    }

    /// The last grid that the present case has printed, with the item that is its cell.
    pub fn last_grid(&self, state: &State) -> Option<(Slot, Board)> {
        let grammar = state.grammar;
        let mut grids = grammar.grids.iter().rev();
        let (slot, label) = grids.find(|grid| self.places[grid.0] >= self.case_start)?;
        let mut board = Board::of(&*state.list_so_far(&label.expr).ok()?, &label.format);
        let row = grammar.items[*slot].block;
        board.height = state.frames[grammar.blocks[row].parent].count;
        board.width = board.width.max(state.frames[row].count);
        Some((*slot, board))
    }
}

impl Fault {
    pub(super) fn new(
        kind: FaultKind,
        rule: String,
        rule_place: impl Into<Option<Place>>,
        place: Place,
    ) -> Fault {
        Fault {
            kind,
            case: None,
            rule,
            found: String::new(),
            rule_place: rule_place.into(),
            place,
            board: None,
            cells: Vec::new(),
            witness: None,
            likely_cause: None,
        }
    }

    /// Adds what the state at a broken rule shows.
    pub(super) fn explain(&mut self, state: &mut State, positions: &Positions) {
        let written = self
            .rule_place
            .and_then(|place| state.grammar.rule_at(place));
        let conditions = written
            .into_iter()
            .flat_map(|rule| rule.condition.clone().conjuncts());
        state.work.set(0);
        state.cells_read = Some(Default::default());
        let mut read = Vec::new();
        let broken = { conditions }.find(|condition| {
            let is_broken = condition.distance(state).is_ok_and(|distance| distance > 0);
            read = state
                .cells_read
                .as_ref()
                .map(|cells| cells.take())
                .unwrap_or_default();
            is_broken
        });
        state.cells_read = None;
        self.found = values_in_words(broken.as_ref(), state);
        if let Some((rule, condition)) = written.zip(broken.as_ref()) {
            let text = || format!("`{}` must hold", rule.text);
            self.rule = rule.message.clone().unwrap_or_else(text);
            self.place = positions.place_of(condition, state, self.place);
        }

        if let Some((slot, board)) = positions.last_grid(state) {
            let row_block = state.grammar.items[slot].block;
            let frames =
                [state.grammar.blocks[row_block].parent, row_block].map(|id| state.frames[id]);
            if frames[1].is_open {
                read.insert(
                    0,
                    frames.map(|frame| (frame.first + frame.round as i64) as i32),
                );
            }
            self.draw(board, frames.map(|frame| frame.first), read);
            if let (Some(&[row, column]), false) = (self.cells.first(), frames[1].is_open) {
                let has_letters =
                    matches!(state.grammar.items[slot].format, ValueFormat::Letter(_));
                let rows_below = frames[0].count as u64 - row;
                self.place = Place {
                    line: positions.places[slot]
                        .line
                        .saturating_sub(rows_below)
                        .max(1),
                    column: if has_letters { column } else { 0 },
                };
            }
        } else if let Some((grid, label)) = broken.and_then(|it| grid_read_by(&it, state)) {
            let first_column = grid.lists.first().map_or(1, |row| row.first);
            self.draw(
                Board::of(&grid, &label.format),
                [grid.first, first_column],
                read,
            );
        }
    }

    /// `first` has the indices of the board's top left cell.
    fn draw(&mut self, board: Board, first: [i64; 2], read: Vec<GridCell>) {
        let on_board = |cell: GridCell| {
            let [row, column] = [0, 1].map(|axis| (i64::from(cell[axis]) - first[axis] + 1) as u64);
            let is_inside = (1..=board.height as u64).contains(&row)
                && (1..=board.width as u64).contains(&column);
            is_inside.then_some([row, column])
        };
        self.cells = read.into_iter().filter_map(on_board).unique().collect();
        // A rule about a whole board points at no part of it.
        if self.cells.len() == board.height * board.width && self.cells.len() > SHOWN_MEMBERS {
            self.cells.clear();
        }
        self.board = Some(board).filter(|board| board.height * board.width > 0);
    }
}

/// The first grid that `condition` names, if the output has none of its own.
fn grid_read_by<'g>(condition: &Expr, state: &State<'g>) -> Option<(std::rc::Rc<List>, &'g Label)> {
    let mut labels = state.grammar.labels.iter().filter(|label| label.depth == 2);
    labels.find_map(|label| {
        condition.nodes().find(|node| **node == label.expr)?;
        let grid = state.list(&label.expr).ok()?;
        grid.lists.first()?.cell(0)?;
        Some((grid, label))
    })
}

/// An expression that has no value is the description's fault, though a wrong output may bring it out.
pub fn mistake(violation: Violation, state: &State) -> DescriptionError {
    let mut cause = violation.cause;
    state.work.set(0);
    let rule = state.grammar.rule_at(violation.place);
    let values = values_in_words(rule.map(|rule| &rule.condition), state);
    if !values.is_empty() {
        cause += &format!(", with {values}");
    }
    let fix = "if only a wrong output can cause this, put a `require` before it";
    DescriptionError::new(violation.place, cause, fix)
}

/// The variables of the open loops, and then the named parts of `condition`.
fn values_in_words(condition: Option<&Expr>, state: &State) -> String {
    let grammar = state.grammar;
    let open = grammar
        .blocks
        .iter()
        .zip(&state.frames)
        .filter(|block| block.1.is_open);
    let mut labels = open
        .filter_map(|block| block.0.loop_variable.as_ref())
        .collect_vec();
    let mut pending = Vec::from_iter(condition);
    while let Some(node) = pending.pop() {
        // A list that is printed is there to be seen already.
        let is_shown = |label: &&Label| label.depth < 2 && label.expr == *node;
        labels.extend(grammar.labels.iter().find(is_shown));
        match node {
            Expr::Call(Function::Each(_), _) => {}
            Expr::Call(Function::Index, parts) => {
                let outer =
                    Some(&parts[0]).filter(|list| matches!(list, Expr::Call(Function::Index, _)));
                pending.extend(itertools::chain([&parts[1]], outer));
            }
            _ => pending.extend(node.parts().iter().rev()),
        }
    }
    let values = labels
        .into_iter()
        .unique_by(|label| &label.text)
        .filter_map(|label| {
            let value = datum_in_words(&state.datum(&label.expr).ok()?, &label.format);
            Some(format!("{} = {value}", label.text))
        });
    values.take(SHOWN_VALUES).join(", ")
}

fn datum_in_words(datum: &Datum, format: &ValueFormat) -> String {
    let abridged = |list: &List, most: usize, separator: &str, member: &dyn Fn(Datum) -> String| {
        let more = (list.len() > most).then(|| "...".to_owned());
        list.members()
            .take(most)
            .map(member)
            .chain(more)
            .join(separator)
    };
    let is_within = |number: i128, count: usize| (0..count as i128).contains(&number);
    match (datum, format) {
        (Datum::List(list), ValueFormat::Letter(_)) if list.lists.is_empty() => {
            let letter = |letter| datum_in_words(&letter, format).replace('"', "");
            format!("\"{}\"", abridged(list, 3 * SHOWN_MEMBERS, "", &letter))
        }
        (Datum::List(list), _) => {
            let member = |member| datum_in_words(&member, format);
            format!("[{}]", abridged(list, SHOWN_MEMBERS, ", ", &member))
        }
        (&Datum::Number(at), ValueFormat::Letter(all)) if is_within(at, all.len()) => {
            format!("\"{}\"", spelled(format, at as i64))
        }
        (&Datum::Number(at), ValueFormat::Word(all)) if is_within(at, all.len()) => {
            format!("\"{}\"", spelled(format, at as i64))
        }
        (
            &Datum::Number(units),
            &ValueFormat::Real {
                places: places @ 1..,
                ..
            },
        ) => (units as f64 / 10f64.powi(places as i32)).to_string(),
        (&Datum::Number(real), ValueFormat::Float) => spelled(format, real as i64),
        (Datum::Number(number), _) => number.to_string(),
    }
}
