//! An input as columns: for each item, its value in each round of its block.

use std::ops::Range;

use super::input::{SpecInput, TapeEntry};
use crate::description::model::{BlockId, Grammar, Slot, WHOLE};

#[derive(Clone)]
pub struct Values<'g> {
    pub grammar: &'g Grammar,
    /// By item. Rounds are numbered through the whole input.
    pub columns: Vec<Vec<i64>>,
    /// By block: for each round of its parent, the first of its own, and then how many it has.
    starts: Vec<Vec<usize>>,
}

impl<'g> Values<'g> {
    pub fn of(grammar: &'g Grammar, input: &SpecInput) -> Self {
        let mut columns = vec![Vec::new(); grammar.items.len()];
        let mut starts = vec![vec![0]; grammar.blocks.len()];
        for entry in &input.tape {
            match *entry {
                TapeEntry::Value { slot, value } => columns[slot as usize].push(value),
                TapeEntry::Block { block, rounds } => {
                    let starts = &mut starts[block as usize];
                    starts.push(starts[starts.len() - 1] + rounds as usize);
                }
            }
        }
        Values {
            grammar,
            columns,
            starts,
        }
    }

    /// How often `block` is entered. A *run* is its rounds from one entry.
    pub fn runs(&self, block: BlockId) -> usize {
        self.starts[block].len() - 1
    }

    pub fn run(&self, block: BlockId, run: usize) -> Range<usize> {
        self.starts[block][run]..self.starts[block][run + 1]
    }

    /// The rounds of `inner` that lie within one round of `outer`, which holds it or is it.
    pub fn within(&self, outer: BlockId, round: usize, inner: BlockId) -> Range<usize> {
        if inner == outer || inner == WHOLE {
            return round..round + 1;
        }
        let runs = self.within(outer, round, self.grammar.blocks[inner].parent);
        self.starts[inner][runs.start]..self.starts[inner][runs.end]
    }

    /// The round of `outer` in which a round of `inner` lies.
    pub fn around(&self, inner: BlockId, round: usize, outer: BlockId) -> usize {
        let inner = self
            .grammar
            .outwards(inner)
            .take_while(|&block| block != outer && block != WHOLE);
        inner.fold(round, |round, block| {
            self.starts[block].partition_point(|&start| start <= round) - 1
        })
    }

    /// The items that have a value anywhere.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<'_, 'g> {
        (0..self.columns.len()).filter(|&slot| !self.columns[slot].is_empty())
    }

    /// Gives each run of `block` the old rounds that `pick` lists for it, with all that is in them.
    pub fn select(
        &mut self,
        block: BlockId,
        mut pick: impl FnMut(usize, Range<usize>) -> Vec<usize>,
    ) {
        let mut picked = Vec::new();
        let mut starts = vec![0];
        for run in 0..self.runs(block) {
            picked.extend(pick(run, self.run(block, run)));
            starts.push(picked.len());
        }
        self.starts[block] = starts;
        self.keep_rounds(block, &picked);
    }

    fn keep_rounds(&mut self, block: BlockId, rounds: &[usize]) {
        for (column, item) in self.columns.iter_mut().zip(&self.grammar.items) {
            if item.block == block && !column.is_empty() {
                *column = rounds.iter().map(|&round| column[round]).collect();
            }
        }
        let grammar = self.grammar;
        for child in
            (block + 1..grammar.blocks.len()).filter(|&child| grammar.blocks[child].parent == block)
        {
            let mut picked = Vec::new();
            let mut starts = vec![0];
            for &round in rounds {
                picked.extend(self.run(child, round));
                starts.push(picked.len());
            }
            self.starts[child] = starts;
            self.keep_rounds(child, &picked);
        }
    }

    /// Takes out the `removed` rounds of `block`, which are in rising order. Its count follows, if
    /// that is an item other than `except`.
    pub fn remove(&mut self, block: BlockId, removed: &[usize], except: Option<Slot>) {
        let counter = self.grammar.blocks[block].count.as_shifted_slot();
        if let Some(counter) =
            counter.filter(|&counter| Some(counter) != except && !self.columns[counter].is_empty())
        {
            for &round in removed {
                let at = self.around(block, round, self.grammar.items[counter].block);
                self.columns[counter][at] = self.columns[counter][at].saturating_sub(1);
            }
        }
        if let Some(&last) = removed.last() {
            let mut is_removed = vec![false; last + 1];
            for &round in removed {
                is_removed[round] = true;
            }
            let stays = |&round: &usize| is_removed.get(round) != Some(&true);
            self.select(block, |_, rounds| rounds.filter(stays).collect());
        }
    }
}
