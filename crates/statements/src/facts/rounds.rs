//! Relations between different rounds of a block, or different elements of an array.

use itertools::Itertools;

use super::recorder::Recorder;
use crate::formula::Chain;
use crate::math::{Math, MathOp, VarId};
use crate::model::Part;
use crate::names::resolve_count;

impl Recorder<'_> {
    /// The indices in the subscripts of each name that has some.
    fn indices<'e>(&self, expr: &'e Math) -> Vec<Vec<(&'e str, &'e [Math])>> {
        let is_index = |name: &(&str, &[Math])| {
            matches!(name.0, "i" | "j") || self.scope.is_index(self.model, *name)
        };
        let indices = expr.names().into_iter().map(|(_, subscripts)| {
            subscripts
                .iter()
                .flat_map(Math::names)
                .filter(is_index)
                .collect_vec()
        });
        indices
            .filter(|indices| !indices.is_empty())
            .dedup()
            .collect()
    }

    /// Whether a relation compares one round with any other, as `a_i ≠ a_j` does.
    pub fn compares_rounds(&self, left: &Math, right: &Math) -> bool {
        let ours = self.indices(left);
        let theirs = self.indices(right);
        let is_same_depth = ours.iter().chain(&theirs).map(Vec::len).all_equal();
        !ours.is_empty() && !theirs.is_empty() && ours != theirs && is_same_depth
    }

    /// "x_i ≠ x_j or y_i ≠ y_j"
    pub fn unlike_rounds_in_any(&mut self, chains: &[Chain]) -> Option<()> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for chain in chains {
            let sides = chain.sides(MathOp::Unequal)?;
            left.extend_from_slice(sides.0.members());
            right.extend_from_slice(sides.1.members());
        }
        let (left, right) = (Math::Tuple(left), Math::Tuple(right));
        self.compares_rounds(&left, &right)
            .then(|| self.unlike_rounds(&left, &right))?
    }

    /// Records `left ≠ right`, which are of different rounds.
    pub fn unlike_rounds(&mut self, left: &Math, right: &Math) -> Option<()> {
        let [ours, theirs] = [left, right].map(|side| {
            let bases = |member: &Math| member.names().iter().map(|name| name.0).join(" ");
            side.members().iter().map(bases).collect_vec()
        });
        let [own_ids, other_ids] = [left, right].map(|side| {
            let name = side.members()[0].as_name();
            name.map_or(Vec::new(), |name| self.scope.candidates(self.model, name))
        });
        // In `a_{i,j} ≠ a_{i,k}` only the last index differs, and then each row is distinct.
        let [own_indices, other_indices] = [left, right].map(|side| self.indices(side).remove(0));
        let rows = ..own_indices.len() - 1;
        let is_one_row = own_indices[rows] == other_indices[rows];
        let is_any_cell = own_indices
            .iter()
            .all(|index| !other_indices.contains(index));
        let is_swapped = ours.len() == 2 && ours.iter().eq(theirs.iter().rev()) && ours != theirs;
        let are_written_out =
            own_ids.len() > 1 && own_ids.iter().all(|id| self.model.column(*id).is_none());
        match (left.members(), &own_ids[..], &other_ids[..]) {
            ([_], ..) if are_written_out && ours == theirs => self.all_differ(&own_ids),
            ([_], [id], _) if !is_one_row && is_any_cell && ours == theirs => {
                self.distinct_table(*id)
            }
            _ if !is_one_row => None,
            (pair @ [_, _], ..) if is_swapped || ours == theirs && matches!(left, Math::Set(_)) => {
                self.distinct(&["min", "max"].map(|end| Math::Call(end, pair.to_vec())))
            }
            (terms, ..) if ours == theirs => self.distinct(terms),
            ([_], [one], [other]) => self.disjoint(*one.min(other), *one.max(other)),
            _ => None,
        }
    }

    /// No value occurs twice among all that these variables have.
    pub fn all_differ(&mut self, ids: &[VarId]) -> Option<()> {
        let last = ids.iter().copied().max()?;
        if ids.iter().any(|id| self.model.is_table(*id)) {
            return None;
        }
        if ids
            .iter()
            .all(|id| self.model.column(*id).is_some() && self.model.is_visible(*id, last))
        {
            let all = Math::Set(ids.iter().copied().map(Math::Value).collect());
            self.model.variables[last].distinct_with.push(all);
            return Some(());
        }
        for &id in ids {
            self.model.variables[id].distinct |= self.model.column(id).is_some();
        }
        for [&earlier, &later] in ids.iter().sorted().array_combinations() {
            if self.model.column(earlier).is_some() {
                self.disjoint(earlier, later)?;
            } else {
                self.relation(&Math::Value(earlier), MathOp::Unequal, &Math::Value(later))?;
            }
        }
        Some(())
    }

    pub fn distinct_table(&mut self, id: VarId) -> Option<()> {
        let block = &self.model.blocks[self.model.variables[id].block];
        let is_alone = matches!(&block.parts[..], [Part::Line(items)] if items.len() == 1);
        (is_alone && self.model.is_table(id))
            .then(|| self.model.variables[id].has_distinct_cells = true)
    }

    /// No value of `later` is in the column of `earlier`, which is finished by then.
    fn disjoint(&mut self, earlier: VarId, later: VarId) -> Option<()> {
        let absent = Math::Call("count", vec![Math::Value(earlier), Math::Value(later)])
            .with(MathOp::Equal, Math::Number(0));
        (!self.model.variables[earlier].is_text() && !self.model.is_visible(earlier, later))
            .then(|| self.model.variables[later].conditions.push(absent))
    }

    /// No two rounds, or elements, have the same tuple of `terms`.
    pub fn distinct(&mut self, terms: &[Math]) -> Option<()> {
        for tuple in self.scope.bind(self.model, &Math::Tuple(terms.to_vec()))? {
            let last = tuple.variables().into_iter().max()?;
            self.model.column(last)?;
            let is_in_step = tuple
                .variables()
                .iter()
                .all(|id| *id == last || self.model.is_visible(*id, last));
            match tuple.members() {
                [Math::Value(id)] => self.model.variables[*id].distinct = true,
                terms if is_in_step => self.model.variables[last]
                    .distinct_with
                    .push(Math::Tuple(terms.to_vec())),
                _ => return None,
            }
        }
        Some(())
    }

    /// A fact about some cells of a table: `a_{i,j} = a_{j,i}`, `a_{i,i} = 0` or `a_{1,j} = 0`.
    /// It keeps the names i and j, which the table is then written with.
    pub fn cells(&mut self, left: &Math, op: MathOp, right: &Math) -> Option<()> {
        let (base, [row, column]) = left.as_name()? else {
            return None;
        };
        let [i, j] = ["i", "j"].map(Math::name);
        let [id] = self
            .scope
            .candidates(self.model, (base, &[i.clone(), j.clone()]))[..]
        else {
            return None;
        };
        let cell = |row: &Math, column: &Math| {
            Math::Element(id, Box::new(Math::Tuple(vec![row.clone(), column.clone()])))
        };
        let mirrored = Math::Name(base.to_owned(), vec![column.clone(), row.clone()]);
        let variable = &self.model.variables[id];
        let value = match right {
            _ if *right == mirrored && op == MathOp::Equal => cell(&j, &i),
            Math::Number(digit) if variable.is_text() => Math::Text(digit.to_string()),
            Math::Number(_) | Math::Text(_) if op == MathOp::Equal || op == MathOp::Unequal => {
                right.clone()
            }
            _ => return None,
        };
        let is_elsewhere = match (*row == i, *column == j) {
            _ if !variable.is_text() && !self.model.is_table(id) => return None,
            (true, true) if *right == mirrored => j.clone().with(MathOp::AtLeast, i.clone()),
            (true, false) if column == row => i.clone().with(MathOp::Unequal, j.clone()),
            (true, false) => j
                .clone()
                .with(MathOp::Unequal, resolve_count(self.model, column)?),
            (false, true) => i
                .clone()
                .with(MathOp::Unequal, resolve_count(self.model, row)?),
            _ => return None,
        };
        let variable = &mut self.model.variables[id];
        if column == row {
            variable.diagonal = value.constant();
        }
        variable
            .conditions
            .push(is_elsewhere.with(MathOp::Or, cell(&i, &j).with(op, value)));
        Some(())
    }
}
