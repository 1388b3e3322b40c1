//! Reads one output or answer, and notes what it claims.

use super::Outcome;
use super::fault::{Board, Fault, FaultKind, Positions, mistake};
use crate::description::model::*;
use crate::description::read::{Subject, TextSource, tokens, value_of, with_source};
use crate::description::walk::*;
use crate::whitespace::{Quirk, Separator};
use crate::{DescriptionError, Place};

/// What an output says that its own values cannot show.
#[derive(Clone)]
pub struct Claim<'g> {
    pub statement: &'g ClaimStatement,
    /// The objective; for `impossible`, 1 if it is claimed.
    pub value: i128,
    /// Stands for the rounds of the loops around it.
    pub position: i128,
    pub case: Option<u64>,
    /// In the output.
    pub place: Place,
}

impl Claim<'_> {
    pub fn is_about_the_same_as(&self, other: &Claim) -> bool {
        std::ptr::eq(self.statement, other.statement) && self.position == other.position
    }

    pub fn agrees(&self, other: &Claim) -> bool {
        self.is_about_the_same_as(other) && self.value == other.value
    }

    pub fn is_worse_than(&self, other: &Claim) -> bool {
        match &self.statement.kind {
            ClaimKind::Best(objective) if objective.is_maximum => self.value < other.value,
            _ => self.value > other.value,
        }
    }

    /// An output that gives a solution has shown that there is one.
    pub fn needs_proof(&self) -> bool {
        matches!(self.statement.kind, ClaimKind::Best(_)) || self.value == 1
    }

    /// `better` is the value of a valid output, and `by` says whose, as in "the answer has".
    pub fn refuted_by(&self, better: i128, by: &str) -> Box<Fault> {
        let (kind, rule, found) = match &self.statement.kind {
            ClaimKind::NoSolution(words) => (
                FaultKind::FalseNoSolution,
                format!("{} is only for a case with no solution", words.join(" ")),
                format!("{by} one"),
            ),
            ClaimKind::Best(Objective {
                text, is_maximum, ..
            }) => (
                FaultKind::NotOptimal,
                format!(
                    "{text} must be as {} as possible",
                    if *is_maximum { "large" } else { "small" }
                ),
                format!("it is {}, and {by} {better}", self.value),
            ),
        };
        Box::new(Fault {
            case: self.case,
            found,
            ..Fault::new(kind, rule, self.statement.place, self.place)
        })
    }
}

/// The loop over the cases: the only thing that the output prints, and in step with the input.
pub fn case_loop(grammar: &Grammar) -> Option<BlockId> {
    let is_followed = |block: &BlockNode| block.parent == WHOLE && block.follows.is_some();
    let id = grammar.blocks.iter().position(is_followed)?;
    let mut printed = grammar
        .items
        .iter()
        .filter(|item| item.role == ItemRole::Printed);
    printed
        .all(|item| grammar.is_within(item.block, id))
        .then_some(id)
}

/// The first item after `claim`, if `token` may be its value.
fn item_taking<'g>(grammar: &'g Grammar, claim: &ClaimStatement, token: &[u8]) -> Option<&'g Item> {
    let is_next = |item: &&Item| item.role == ItemRole::Printed && item.place > claim.place;
    let item = grammar.items.iter().find(is_next)?;
    let range = item.interval.low..=item.interval.high;
    let fits = match (&item.format, &item.domain) {
        (_, Domain::Digit(_)) => value_of(&ValueFormat::Integer, token).is_some(),
        (ValueFormat::Letter(letters), _) => token.iter().all(|byte| letters.contains(byte)),
        (format, _) => value_of(format, token).is_some_and(|value| range.contains(&value.into())),
    };
    fits.then_some(item)
}

/// Fails if the word of an `impossible` is also the whole first line of a solution.
pub fn ensure_claims_stand_out(grammar: &Grammar) -> Result<(), DescriptionError> {
    for claim in &grammar.claims {
        if let ClaimKind::NoSolution(words) = &claim.kind
            && let [word] = &words[..]
            && let Some(item) = item_taking(grammar, claim, word.as_bytes())
            && let Some(Bounds {
                low: Expr::Number(_),
                ..
            }) = item.bounds()
            && let block = &grammar.blocks[item.block]
            && block.place == claim.place
            && let [Statement::Item(_), Statement::EndLine, ..] = block.body[..]
        {
            return Err(DescriptionError::new(
                claim.place,
                format!("{word} is also a value of {}", item.name),
                format!("leave it out of the range of {}", item.name),
            ));
        }
    }
    Ok(())
}

/// Stands for the present rounds of `block` and of the loops around it.
pub fn position_in(block: BlockId, state: &State) -> i128 {
    let blocks = &state.grammar.blocks;
    let loops = state.grammar.outwards(block);
    let loops = loops.filter(|&id| blocks[id].layout != BlockLayout::Conditional);
    loops.fold(0, |outer, id| {
        outer.wrapping_mul(MAX_VALUES as i128) + state.frames[id].round as i128
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To see quickly whether it is valid. A fault may have the wrong place.
    Accepting,
    Explaining,
    /// To draw this case.
    Drawing(u64),
}

pub struct Reading<'g> {
    pub claims: Vec<Claim<'g>>,
    pub failure: Option<Outcome>,
    pub warning: Option<String>,
    /// That of the case that was asked for.
    pub board: Option<Board>,
}

impl<'g> Reading<'g> {
    pub fn of(grammar: &'g Grammar, input: &'g Values, text: &[u8], purpose: Purpose) -> Self {
        with_source(text, Subject::Output, |text_source| {
            let mut state = State::new(grammar);
            state.input = Some(input);
            state.stays_at_failure = true;
            state.is_hasty = purpose == Purpose::Accepting;
            let values = input.columns.iter().map(Vec::len).sum::<usize>() + text.len() / 2;
            state.work_limit.set(allowed_work(values).min(MAX_WORK));
            let mut source = OutputSource {
                text: text_source,
                grammar,
                claims: Vec::new(),
                case_loop: case_loop(grammar),
                case: 1,
                positions: Positions::new(grammar),
                purpose,
                board: None,
            };
            let mut walk = Walk::new(state, &mut source, Keep::Nothing);
            let walked = walk.block(WHOLE);
            let mut state = walk.state;
            source.end_case(&state);
            let failure = match walked {
                Ok(()) => source.left_over(&state),
                Err(violation) => Some(source.failure(*violation, &mut state)),
            };
            Reading {
                failure,
                warning: source.text.scanner.quirks.warning(),
                claims: source.claims,
                board: source.board,
            }
        })
    }
}

/// Takes the values from a text, and notes what a message would need.
struct OutputSource<'g, 'a, 'b> {
    text: TextSource<'a, 'b>,
    grammar: &'g Grammar,
    claims: Vec<Claim<'g>>,
    case_loop: Option<BlockId>,
    case: u64,
    positions: Positions,
    purpose: Purpose,
    board: Option<Board>,
}

impl<'g> OutputSource<'g, '_, '_> {
    fn end_case(&mut self, state: &State) {
        if self.purpose == Purpose::Drawing(self.case) {
            self.board = self.positions.last_grid(state).map(|grid| grid.1);
        }
    }

    fn case(&self, state: &State) -> Option<u64> {
        let is_one_of_several = |id: BlockId| state.frames[id].count > 1;
        self.case_loop
            .is_some_and(is_one_of_several)
            .then_some(self.case)
    }

    fn left_over(&mut self, state: &State) -> Option<Outcome> {
        if self.text.read(state, 0).is_empty() {
            return None;
        }
        let rule = "nothing may follow the answer".to_owned();
        Some(Outcome::Rejected(Box::new(Fault {
            found: format!("found {}", self.text.scanner.found("output")),
            likely_cause: self.text.scanner.quirks.broken_line(),
            ..Fault::new(FaultKind::ExtraOutput, rule, None, self.text.place())
        })))
    }

    fn failure(&mut self, violation: Violation, state: &mut State) -> Outcome {
        let kind = match violation.kind {
            ViolationKind::TooMuchWork => return Outcome::OutOfSteps(violation.place),
            ViolationKind::Undefined => return Outcome::Mistake(mistake(violation, state)),
            ViolationKind::Broken if !self.text.is_malformed => FaultKind::BrokenRule,
            ViolationKind::Broken if self.text.scanner.token().is_empty() => FaultKind::EarlyEnd,
            ViolationKind::Broken => FaultKind::Malformed,
        };
        let mut fault = Fault::new(kind, violation.cause, violation.place, self.text.place());
        fault.case = self.case(state);
        if kind != FaultKind::BrokenRule {
            fault.likely_cause = self.text.scanner.quirks.broken_line();
        } else {
            fault.explain(state, &self.positions);
        }
        Outcome::Rejected(fault.into())
    }

    /// Whether the words ahead are a solution's first values, and only look like the claim.
    fn starts_solution(&self, id: ClaimId, words: &[String]) -> bool {
        let rest = self.text.rest.get().trim_ascii_start();
        let line = rest.split(|&byte| byte == b'\n').next().unwrap_or(rest);
        let first = tokens(line).next().unwrap_or(line);
        item_taking(self.grammar, &self.grammar.claims[id], first).is_some()
            && !tokens(line).eq(words.iter().map(String::as_bytes))
    }

    fn claim(&mut self, id: ClaimId, value: i128, place: Place, state: &State) {
        let statement = &self.grammar.claims[id];
        self.claims.push(Claim {
            statement,
            value,
            position: position_in(statement.block, state),
            case: self.case(state),
            place,
        });
    }
}

impl ValueSource for OutputSource<'_, '_, '_> {
    type RoundStart = ();

    #[inline]
    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String> {
        let value = self.text.value(slot, span, state);
        self.positions.places[slot] = self.text.place();
        value
    }

    fn fill(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        self.text.fill(slot, span, state, values)
    }

    fn enter(&mut self, block: BlockId, state: &mut State) -> Result<(), String> {
        self.text.enter(block, state)
    }

    fn goes_on(&mut self, block: &BlockNode) -> Option<bool> {
        self.text.goes_on(block)
    }

    fn end_line(&mut self, state: &State) {
        self.text.end_line(state)
    }

    #[inline]
    fn begin_round(&mut self, block: BlockId, state: &State) -> Option<Self::RoundStart> {
        if self.case_loop == Some(block) && state.frames[block].round > 0 {
            self.end_case(state);
            self.case = state.frames[block].round as u64 + 1;
            self.positions.case_start = self.text.scanner.next_place();
        }
        None
    }

    fn claims_no_solution(&mut self, id: ClaimId, words: &[String], state: &State) -> bool {
        let mut ahead = tokens(self.text.rest.get());
        let is_next = |word: &String| {
            ahead
                .next()
                .is_some_and(|token| token.eq_ignore_ascii_case(word.as_bytes()))
        };
        let is_claimed = words.iter().all(is_next) && !self.starts_solution(id, words);
        for (at, word) in words.iter().enumerate().filter(|_| is_claimed) {
            let token = match at {
                0 => self.text.read(state, 0),
                _ => self.text.scanner.read(Separator::Space, word.len()),
            };
            if token != word.as_bytes() {
                let place = self.text.place();
                self.text.scanner.quirks.note(Quirk::WordCase, place);
            }
        }
        self.claim(id, is_claimed.into(), self.text.place(), state);
        is_claimed
    }

    fn accepts_objective(
        &mut self,
        id: ClaimId,
        objective: &Objective,
        value: Interval,
        state: &State,
    ) -> bool {
        let place = self
            .positions
            .place_of(&objective.value, state, self.text.place());
        self.claim(id, value.low, place, state);
        true
    }
}
