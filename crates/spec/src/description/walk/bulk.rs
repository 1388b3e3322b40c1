//! The walk's quicker ways through long runs of values.

use super::input::{Keep, TapeEntry, write};
use super::source::ValueSource;
use super::violation::{Violation, Walked};
use super::walker::Walk;
use crate::description::model::*;

/// How many values, or rounds of a table, are asked for at once.
const CHUNK: usize = 256;

impl<S: ValueSource> Walk<'_, '_, S> {
    /// The rounds of a block that holds one item, whose span is worked out once.
    pub fn run_of(&mut self, slot: Slot, id: BlockId, count: usize) -> Walked {
        let item = &self.state.grammar.items[slot];
        let block = &self.state.grammar.blocks[id];
        let span = self
            .state
            .span(slot)
            .map_err(|cause| Violation::new(&item.name, item.place, cause))?;
        if item.is_distinct && count as u64 - 1 > span.breadth() {
            let cause = format!(
                "{}..{} does not hold {count} distinct values",
                span.low, span.high
            );
            return Err(Violation::new(&item.name, item.place, cause));
        }
        // The first and the last go the usual way, which sees to the spaces and to what is known.
        let mut round = 0;
        // An output's values are read as they are, so they may go to its lists in bulk too.
        let is_only_listed = self.state.input.is_some()
            && self.state.retry_depth == 0
            && self.state.grammar.is_only_listed(item);
        let is_in_bulk = item.is_plain() || is_only_listed;
        let is_in_bulk = is_in_bulk && count > CHUNK / 16 && !self.state.is_searching();
        while round < count {
            self.start_round(id, block, round);
            let length = if is_in_bulk && round > 0 {
                CHUNK.min(count - 1 - round)
            } else {
                0
            };
            match length {
                0 => self.value(slot, item, span)?,
                _ => self.plain_values(slot, item, span, &mut [0; CHUNK][..length])?,
            }
            round += length.max(1);
            if length > 0 || round % CHUNK == 0 {
                self.ensure_affordable(block)?;
            }
        }
        Ok(())
    }

    fn plain_values(
        &mut self,
        slot: Slot,
        item: &Item,
        span: ValueRange,
        values: &mut [i64],
    ) -> Walked {
        let violation = |cause| Violation::new(&item.name, item.place, cause);
        let first_round = self.state.frames[item.block].round;
        let filled = self.source.fill(slot, span, &mut self.state, values);
        // A fault is explained by the values before it, and by its index.
        let round = self.state.frames[item.block].round;
        let taken = match filled {
            Ok(()) => values.len(),
            Err(_) => round - first_round,
        };
        for &group in &item.groups {
            self.state.collections[group]
                .elements
                .extend(&values[..taken]);
        }
        self.start_round(item.block, &self.state.grammar.blocks[item.block], round);
        filled.map_err(violation)?;
        // The reader of an output has checked them.
        let is_outside = |value: &&i64| !(span.low..=span.high).contains(value);
        if self.state.input.is_none()
            && let Some(value) = values.iter().find(is_outside)
        {
            return Err(violation(format!("{value} is out of its range")));
        }
        let state = &mut self.state;
        let text = &mut self.input.text;
        state.spend(values.len() as u64);
        state.weight += values.len();
        state.values += values.len();
        match (&item.format, self.keep) {
            (_, Keep::Nothing | Keep::Columns) => {}
            (ValueFormat::Letter(letters), _) => {
                text.extend(values.iter().map(|&value| letters[value as usize]))
            }
            (format, _) => values.iter().for_each(|&value| {
                text.push(b' ');
                write(format, value, text);
            }),
        }
        if self.keep.has_tape() {
            self.input
                .tape
                .extend(values.iter().map(|&value| TapeEntry::Value {
                    slot: slot as u32,
                    value,
                }));
        }
        Ok(())
    }

    /// Takes the rounds from the second to before `end` in bulk, for as long as they are sound.
    /// Returns the next round.
    pub fn table(&mut self, id: BlockId, block: &BlockNode, end: usize) -> usize {
        let (grammar, mut round) = (self.state.grammar, 1);
        let spans = |slots: Vec<Slot>| {
            slots
                .into_iter()
                .map(|slot| Some((slot, self.state.span(slot).ok()?)))
                .collect()
        };
        let columns: Vec<(Slot, ValueRange)> =
            grammar.table(id).and_then(spans).unwrap_or_default();
        let graph = grammar.graphs.iter().position(|graph| graph.block == id);
        if columns.is_empty()
            || self.keep != Keep::Text
            || graph.is_some_and(|graph| !self.state.graphs[graph].is_deferred)
        {
            return round;
        }
        let mut cells = vec![0; CHUNK * columns.len()];
        while round + CHUNK <= end && self.state.values + cells.len() <= MAX_VALUES {
            self.start_round(id, block, round);
            let is_filled = self.source.fill_rows(&columns, &self.state, &mut cells);
            let state = &mut self.state;
            let text = &mut self.input.text;
            let rows = cells.chunks_exact(columns.len());
            let is_valid = |row: &[i64]| {
                row.iter()
                    .zip(&columns)
                    .all(|(value, (_, span))| (span.low..=span.high).contains(value))
                    && graph
                        .is_none_or(|graph| state.graphs[graph].fault([row[0], row[1]]).is_none())
            };
            if !is_filled || !rows.clone().all(is_valid) {
                break;
            }
            for row in rows {
                for (&value, &(slot, _)) in row.iter().zip(&columns) {
                    write(&grammar.items[slot].format, value, text);
                    text.push(b' ');
                }
                text.pop();
                text.push(b'\n');
                graph.inspect(|&graph| state.graphs[graph].add([row[0], row[1]]));
            }
            state.spend(cells.len() as u64);
            state.weight += cells.len();
            state.values += cells.len();
            state.lines += CHUNK;
            self.rounds += CHUNK;
            round += CHUNK;
        }
        round
    }
}
