//! Evaluates `value for x in list if filter`.

use std::rc::Rc;

use super::calls::MEMBER_COST;
use super::list::{Cells, Datum, Evaluated, List, UNKNOWN};
use crate::description::model::*;
use crate::description::walk::State;

impl State<'_> {
    pub(super) fn comprehension(&self, local: LocalId, arguments: &[Expr]) -> Evaluated<List> {
        let [source, filter, value] = arguments else {
            return Err(Undefined::Unknown);
        };
        let source = self.list_so_far(source)?;
        let is_unfiltered = *filter == Expr::Number(1);
        let mut list = List::new().starting_at(if is_unfiltered { source.first } else { 1 });
        if source.is_open() {
            list.note_unknown(Interval::ANY).is_open = true;
        }
        for (position, member) in source.members().enumerate() {
            // Open regions may yet be joined, so each cannot be counted as one.
            if matches!(&member, Datum::List(member) if member.is_open()) && source.is_open() {
                continue;
            }
            self.charge(MEMBER_COST)?;
            self.note_read(|| source.cell(position));
            self.set_local(local, member);
            let is_kept = match filter.value(self) {
                Ok(0) => continue,
                Err(_) if self.has_skipped => None,
                is_kept => Some(is_kept?),
            };
            match (is_kept, self.datum(value)) {
                (Some(_), Ok(mut member)) => {
                    // A comprehension of comprehensions is a grid, which a message can draw.
                    if let (Datum::List(row), Expr::Call(Function::Each(_), _)) =
                        (&mut member, value)
                        && let Some(row) = Rc::get_mut(row).filter(|row| row.lists.is_empty())
                    {
                        row.cells = Cells::Row((list.first + list.len() as i64) as i32);
                    }
                    list.push(member)?
                }
                (Some(_), Err(why)) if !self.has_skipped => return Err(why),
                (Some(_), Err(_)) => {
                    list.numbers.push(UNKNOWN);
                    list.note_unknown(self.estimate(value));
                }
                (None, _) => list.note_unknown(self.estimate(value)).is_open = true,
            }
        }
        if !list.numbers.is_empty() && !list.lists.is_empty() {
            return Err(Undefined::Unknown);
        }
        Ok(list)
    }

    fn set_local(&self, local: LocalId, value: Datum) {
        let mut locals = self.locals.borrow_mut();
        if locals.len() <= local {
            locals.resize(local + 1, 0.into());
        }
        locals[local] = value;
    }

    /// The length or the sum of a comprehension over regions, if one region of each kind tells it.
    pub(super) fn total_by_kinds(
        &self,
        function: &Function,
        arguments: &[Expr],
    ) -> Option<Evaluated<i128>> {
        let (Function::Len | Function::Fold(Op::Add), [Expr::Call(Function::Each(local), parts)]) =
            (function, arguments)
        else {
            return None;
        };
        let [Expr::Call(Function::Regions, grid), filter, value] = &parts[..] else {
            return None;
        };
        let one = Expr::from(1);
        let value = if *function == Function::Len {
            &one
        } else {
            value
        };
        let region = Expr::Local(*local);
        if self.cells_read.is_some() || filter.may_locate(&region) || value.may_locate(&region) {
            return None;
        }
        let kinds = self.region_kinds(&grid[0])?;
        let mut kinds = kinds.firsts.members().zip(&kinds.counts);
        Some(kinds.try_fold(0, |total, (first, &count)| {
            self.charge(MEMBER_COST)?;
            self.set_local(*local, first);
            Ok(match filter.value(self)? {
                0 => total,
                _ => total + i128::from(value.integer(self)?) * i128::from(count),
            })
        }))
    }
}
