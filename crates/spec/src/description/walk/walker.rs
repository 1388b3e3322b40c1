//! The walk itself.

use super::input::{Keep, SpecInput, TapeEntry, write};
use super::lists::UNKNOWN;
use super::lookup::MAX_WORK;
use super::source::{ClashCheck, ValueSource};
use super::state::{Frame, State};
use super::violation::{Cause, Violation, Walked};
use crate::description::model::*;

/// An input may take this many steps, and this many more for each of its values.
const BASE_WORK: u64 = 50_000_000;
const WORK_PER_VALUE: u64 = 1000;

/// From this many rounds on, a block is worth taking in bulk.
const LONG_RUN: usize = 1000;

pub struct Walk<'a, 'g, S> {
    pub source: &'a mut S,
    pub state: State<'g>,
    pub keep: Keep,
    pub input: SpecInput,
    /// Counted so that repeats of nothing end too.
    pub rounds: usize,
    /// The work before the present attempt at the whole.
    earlier_work: u64,
}

/// Also returns the steps that it took.
pub fn walk(
    grammar: &Grammar,
    source: &mut impl ValueSource,
    keep: Keep,
) -> (Walked<SpecInput>, u64) {
    let mut walk = Walk::new(State::new(grammar), source, keep);
    let walked = walk.block(WHOLE);
    let weight = walk.state.weight as u64;
    (
        walked.map(|()| SpecInput {
            weight,
            ..walk.input
        }),
        walk.state.work.get(),
    )
}

/// The steps that a text of so many values may take.
pub fn allowed_work(values: usize) -> u64 {
    BASE_WORK + WORK_PER_VALUE * values as u64
}

fn too_large() -> Cause {
    Cause::too_much(format!("an input may hold {MAX_VALUES} values at most"))
}

impl<'a, 'g, S: ValueSource> Walk<'a, 'g, S> {
    pub fn new(state: State<'g>, source: &'a mut S, keep: Keep) -> Self {
        // The work on an output is bounded by its state's limit alone.
        let earlier_work = if state.input.is_some() { MAX_WORK } else { 0 };
        Walk {
            source,
            state,
            keep,
            input: SpecInput::default(),
            rounds: 0,
            earlier_work,
        }
    }

    pub fn block(&mut self, id: BlockId) -> Walked {
        let block = &self.state.grammar.blocks[id];
        let violation = |cause: Cause| Violation::new(&block.name, block.place, cause);
        let count = self.enter(id, block).map_err(violation)?;
        let entry = self.input.tape.len();
        self.record(TapeEntry::Block {
            block: id as u32,
            rounds: count as u32,
        });
        let outer_turns = self.state.turns;
        let walked = match block.only_item {
            Some(slot) if count > 0 && !self.state.has_skipped => self.run_of(slot, id, count),
            _ => self.rounds(id, block, count, entry),
        };
        self.state.turns = outer_turns;
        self.state.frames[id].is_open = walked.is_err() && self.state.stays_at_failure;
        walked?;
        self.input.largest_count = self.input.largest_count.max(count as u64);
        if self.state.has_skipped {
            return Ok(());
        }
        block
            .resets
            .iter()
            .try_for_each(|&reset| self.state.conclude(reset))
            .map_err(violation)
    }

    /// Returns the count.
    fn enter(&mut self, id: BlockId, block: &BlockNode) -> Result<usize, Cause> {
        let state = &mut self.state;
        let count = if state.has_skipped {
            state.rounds_ahead(block)
        } else {
            block.count.integer(state)?.into()
        };
        let first = block
            .index
            .as_ref()
            .map_or(Ok(1), |index| index.1.integer(state))?;
        let not_a_count = || format!("a count of {count} is not from 0 to {MAX_VALUES}");
        // An output that states a huge count is read on, since it is likely to end too soon.
        let is_limited = state.input.is_none() || state.is_searching();
        let count = match usize::try_from(count) {
            Ok(count) if count <= MAX_VALUES || !is_limited => count,
            Ok(_) => return Err(Cause::too_much(not_a_count())),
            Err(_) => return Err(not_a_count().into()),
        };
        let is_stated = block.length.is_none() || block.layout != BlockLayout::Lines;
        let expected = if is_stated && count <= MAX_VALUES {
            count
        } else {
            0
        };
        let so_far = if block.layout == BlockLayout::Lines {
            self.rounds
        } else {
            state.values
        };
        if is_limited && block.is_loop() && expected + so_far > MAX_VALUES {
            return Err(too_large());
        }
        state.frames[id] = Frame {
            round: 0,
            count,
            first,
            is_open: true,
        };
        state.spend(1 + block.resets.len() as u64 * 4);
        let check = if expected >= LONG_RUN && !block.resets.is_empty() {
            self.source.clash_check(id, state)
        } else {
            ClashCheck::EachValue
        };
        let entered = block
            .resets
            .iter()
            .try_for_each(|&reset| state.reset(reset, expected, check))
            .and_then(|()| Ok(self.source.enter(id, state)?));
        state.frames[id].is_open = entered.is_ok() || state.stays_at_failure;
        entered.map(|()| count)
    }

    #[inline]
    pub fn start_round(&mut self, id: BlockId, block: &BlockNode, round: usize) {
        let frame = &mut self.state.frames[id];
        frame.round = round;
        if let Some((index, _)) = block.index {
            self.state.known[index] = frame.first.wrapping_add(round as i64);
        }
    }

    fn rounds(&mut self, id: BlockId, block: &'g BlockNode, count: usize, entry: usize) -> Walked {
        let outer_turns = self.state.turns;
        let is_open_ended = block.length.is_some() && block.layout == BlockLayout::Lines;
        let mut round = 0;
        while round < count {
            // The first round has set the source up, and the last leaves its values known.
            if round == 1 && count >= LONG_RUN {
                round = self.table(id, block, count - 1);
            }
            if is_open_ended && self.source.goes_on(block) == Some(false) {
                return self.end_early(block, round, entry);
            }
            self.start_round(id, block, round);
            if block.is_loop() {
                self.state.turns = (outer_turns - 1)
                    .saturating_mul(count)
                    .saturating_add(count - round);
                self.rounds += usize::from(block.layout == BlockLayout::Lines && id != WHOLE);
            }
            self.ensure_affordable(block)?;
            match self.source.begin_round(id, &self.state) {
                Some(round_start) => self.round_with_retries(id, block, round_start)?,
                None => self.round(block)?,
            }
            round += 1;
        }
        if is_open_ended && self.source.goes_on(block) == Some(true) {
            Err(Violation::new(
                "",
                block.place,
                format!("there may be {count} rounds at most"),
            ))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn ensure_affordable(&self, block: &BlockNode) -> Walked {
        let allowed = self.earlier_work + allowed_work(self.state.values);
        if self.state.values > MAX_VALUES || self.rounds > MAX_VALUES {
            return Err(Violation::new(&block.name, block.place, too_large()));
        } else if self.state.work.get() > allowed.min(self.state.work_limit.get()) {
            return Err(Violation::new(
                &block.name,
                block.place,
                Undefined::TooMuchWork,
            ));
        }
        Ok(())
    }

    /// Puts the count that has turned out in place of the one that stood for it.
    fn end_early(&mut self, block: &BlockNode, rounds: usize, entry: usize) -> Walked {
        let length = block.length.unwrap_or_default();
        let fewest = self.state.span(length).map_or(0, |span| span.low);
        if (rounds as i64) < fewest {
            return Err(Violation::new(
                "",
                block.place,
                format!("there must be {fewest} rounds at least, and there are {rounds}"),
            ));
        }
        for recorded in self.input.tape.iter_mut().take(entry + 1).rev() {
            match recorded {
                TapeEntry::Block { rounds: count, .. } => *count = rounds as u32,
                TapeEntry::Value { slot, value } if *slot as usize == length => {
                    *value = rounds as i64;
                    break;
                }
                TapeEntry::Value { .. } => {}
            }
        }
        Ok(())
    }

    fn round_with_retries(
        &mut self,
        id: BlockId,
        block: &'g BlockNode,
        mut round_start: S::RoundStart,
    ) -> Walked {
        let checkpoint = self.state.checkpoint(block.depth);
        let before = (self.input.text.len(), self.input.tape.len(), self.rounds);
        let walked = loop {
            let tried = self.round(block).and_then(|()| {
                let ended = self.source.end_round(id, &mut round_start, &self.state);
                ended.map_err(|cause| Violation::new("", block.place, cause))
            });
            let Err(mut violation) = tried else {
                break Ok(());
            };
            self.state.go_back(&checkpoint);
            let state = &mut self.state;
            let is_retried = self
                .source
                .retry(id, &mut round_start, &mut violation, state);
            if !is_retried && !S::SKIPS_FAILED_ROUNDS {
                break Err(violation);
            }
            self.input.text.truncate(before.0);
            self.input.tape.truncate(before.1);
            self.rounds = before.2;
            if !is_retried {
                break Ok(());
            } else if id == WHOLE {
                self.earlier_work = self.earlier_work.max(self.state.work.get());
            }
        };
        self.state.release(&checkpoint);
        walked
    }

    fn round(&mut self, block: &'g BlockNode) -> Walked {
        let start = self.input.text.len();
        self.state.spend(block.body.len() as u64);
        for statement in &block.body {
            if self.state.is_looking_ahead {
                self.statement_ahead(statement)?;
            } else {
                self.statement(statement)?;
            }
        }
        if self.keep == Keep::Columns {
            for &slot in &block.variables {
                let (slot, value) = (slot as u32, self.state.known[slot]);
                self.record(TapeEntry::Value { slot, value });
            }
        }
        let tokens = || {
            self.input.text[start..]
                .split(u8::is_ascii_whitespace)
                .filter(|token| !token.is_empty())
        };
        let marks = block.sentinel.iter().map(String::as_bytes);
        if marks.len() > 0 && tokens().take(marks.len()).eq(marks) {
            return Err(Violation::new(
                "",
                block.place,
                "a round may not start with the end mark",
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn value(&mut self, slot: Slot, item: &Item, span: ValueRange) -> Walked {
        let state = &mut self.state;
        if state.is_looking_ahead {
            state.skip_within(slot, Interval::new(span.low.into(), span.high.into()));
            return Ok(());
        }
        let value = self
            .source
            .value(slot, span, state)
            .map_err(|cause| Violation::new(&item.name, item.place, cause))?;
        if value == UNKNOWN && state.is_looking_ahead {
            state.skip_within(slot, state.ranges[slot]);
            return Ok(());
        } else if value < span.low || value > span.high {
            return Err(Violation::new(
                &item.name,
                item.place,
                format!("{value} is out of its range"),
            ));
        }
        state.accept(slot, item, value)?;
        state.spend(1);
        state.values += usize::from(!matches!(item.role, ItemRole::Length(_)));
        if item.role == ItemRole::Printed {
            let goes_on =
                matches!(item.format, ValueFormat::Letter(_)) && state.frames[item.block].round > 0;
            if self.keep.has_text() {
                let text = &mut self.input.text;
                if state.is_in_line && !goes_on {
                    text.push(b' ');
                }
                if let Domain::Digit(long) = &item.domain
                    && !goes_on
                    && state.longs[*long].text.starts_with('-')
                {
                    text.push(b'-');
                }
                write(&item.format, value, text);
            }
            state.weight += 1;
            state.is_in_line = true;
        }
        self.record(TapeEntry::Value {
            slot: slot as u32,
            value,
        });
        Ok(())
    }

    #[inline]
    fn record(&mut self, entry: TapeEntry) {
        if self.keep.has_tape() {
            self.input.tape.push(entry);
        }
    }
}
