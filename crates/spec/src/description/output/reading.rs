//! Reads one output or answer, and notes what it claims.

use super::Outcome;
use super::fault::{Board, Fault, FaultKind, Positions, mistake};
use crate::Place;
use crate::description::model::*;
use crate::description::read::{Subject, TextMark, TextSource, tokens, value_of, with_source};
use crate::description::walk::*;
use crate::whitespace::{Quirk, Separator};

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

/// For each item after `claim`, whether `token` may be its value.
fn items_taking(
    grammar: &Grammar,
    claim: &ClaimStatement,
    token: &[u8],
) -> impl Iterator<Item = bool> {
    let is_later = |item: &&Item| item.role == ItemRole::Printed && item.place > claim.place;
    grammar.items.iter().filter(is_later).map(move |item| {
        let range = item.interval.low..=item.interval.high;
        match (&item.format, &item.domain) {
            (_, Domain::Digit(_)) => value_of(&ValueFormat::Integer, token).is_some(),
            (ValueFormat::Letter(letters), _) => token.iter().all(|byte| letters.contains(byte)),
            (format, _) => value_of(format, token).is_some_and(|it| range.contains(&it.into())),
        }
    })
}

/// Stands for the present rounds of `block` and of the loops around it.
pub fn position_in(block: BlockId, state: &State) -> i128 {
    let blocks = &state.grammar.blocks;
    let loops = state.grammar.outwards(block);
    let loops = loops.filter(|&id| blocks[id].is_loop());
    loops.fold(0, |outer, id| {
        outer.wrapping_mul(MAX_VALUES as i128) + state.frames[id].round as i128
    })
}

pub struct Reading<'g> {
    pub claims: Vec<Claim<'g>>,
    pub failure: Option<Outcome>,
    pub warning: Option<String>,
    /// That of the case that was asked for.
    pub board: Option<Board>,
}

impl<'g> Reading<'g> {
    pub fn of(
        grammar: &'g Grammar,
        input: &'g Values,
        text: &[u8],
        case_to_draw: Option<u64>,
    ) -> Self {
        with_source(text, Subject::Output, |text_source| {
            let mut state = State::new(grammar);
            state.input = Some(input);
            state.stays_at_failure = true;
            let values = input.columns.iter().map(Vec::len).sum::<usize>() + text.len() / 2;
            state.work_limit.set(allowed_work(values).min(MAX_WORK));
            let mut source = OutputSource {
                text: text_source,
                grammar,
                claims: Vec::new(),
                case_loop: case_loop(grammar),
                case: 1,
                positions: Positions::new(grammar),
                case_to_draw,
                doubtful_claim: None,
                unfinished: None,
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
                failure: source.unfinished.map(Outcome::OutOfSteps).or(failure),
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
    case_to_draw: Option<u64>,
    /// The claim whose words are ahead, and may be the start of a solution.
    doubtful_claim: Option<ClaimId>,
    /// Where such a solution ran out of steps, so that the claim may be none.
    unfinished: Option<Place>,
    board: Option<Board>,
}

/// What it takes to read a claim after all, if the words are no valid solution. If they are one, the
/// claim would be false, so this order never loses a right output.
struct Fallback<'a> {
    claim: ClaimId,
    text: TextMark<'a>,
    earlier_claims: usize,
    positions: Positions,
}

impl<'g> OutputSource<'g, '_, '_> {
    fn end_case(&mut self, state: &State) {
        if self.case_to_draw == Some(self.case) {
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

    fn read_no_solution(&mut self, id: ClaimId, words: &[String], state: &State) {
        for (at, word) in words.iter().enumerate() {
            let token = match at {
                0 => self.text.read(state, 0),
                _ => self.text.scanner.read(Separator::Space, word.len()),
            };
            if token != word.as_bytes() {
                let place = self.text.place();
                self.text.scanner.quirks.note(Quirk::WordCase, place);
            }
        }
        self.claim(id, 1, self.text.place(), state);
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

impl<'a> ValueSource for OutputSource<'_, 'a, '_> {
    type RoundStart = Box<Fallback<'a>>;
    const SKIPS_FAILED_ROUNDS: bool = true;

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
        let filled = self.text.fill(slot, span, state, values);
        self.positions.places[slot] = self.text.place();
        filled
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
        // The block that an `impossible` skips is the next to begin after it.
        let claim = self.doubtful_claim.take()?;
        Some(Box::new(Fallback {
            claim,
            text: self.text.mark(),
            earlier_claims: self.claims.len() - 1,
            positions: self.positions.clone(),
        }))
    }

    fn retry(
        &mut self,
        block: BlockId,
        fallback: &mut Self::RoundStart,
        violation: &mut Violation,
        state: &mut State,
    ) -> bool {
        if violation.kind == ViolationKind::TooMuchWork {
            self.unfinished = Some(violation.place);
        }
        self.text.go_back(&fallback.text);
        self.claims.truncate(fallback.earlier_claims);
        self.positions = fallback.positions.clone();
        for frame in &mut state.frames[block..] {
            frame.is_open = false;
        }
        if let ClaimKind::NoSolution(words) = &self.grammar.claims[fallback.claim].kind {
            self.read_no_solution(fallback.claim, words, state);
            state.lines += 1;
        }
        false
    }

    fn claims_no_solution(&mut self, id: ClaimId, words: &[String], state: &State) -> bool {
        let rest = self.text.rest.get().trim_ascii_start();
        let mut ahead = tokens(rest);
        let is_next = |word: &String| {
            ahead
                .next()
                .is_some_and(|token| token.eq_ignore_ascii_case(word.as_bytes()))
        };
        if words.iter().all(is_next) {
            let line = rest.split(|&byte| byte == b'\n').next().unwrap_or(rest);
            let first = &rest[..words[0].len()];
            let takers = || items_taking(self.grammar, &self.grammar.claims[id], first);
            if !takers().any(|takes| takes) {
                self.read_no_solution(id, words, state);
                return true;
            }
            // A longer line that starts as a solution does is one, even if it breaks a rule.
            let is_whole_line = tokens(line).eq(words.iter().map(String::as_bytes));
            self.doubtful_claim = (is_whole_line || takers().next() == Some(false)).then_some(id);
        }
        self.claim(id, 0, self.text.place(), state);
        false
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
