//! Evaluates the expressions that are lists, or are about lists.

use std::rc::Rc;

use itertools::Itertools;
use num_bigint::{BigInt, Sign};

use super::list::{Cells, Datum, Evaluated, List, UNKNOWN};
use super::paths::{EdgeList, RootedForest};
use super::sequences::{fold, is_substring, translated};
use crate::description::model::*;
use crate::description::walk::State;

/// The steps that a new list takes, and each of its members. They also bound the memory.
const LIST_COST: u64 = 12;
pub const MEMBER_COST: u64 = 4;

impl State<'_> {
    pub fn datum(&self, expr: &Expr) -> Evaluated {
        match expr {
            Expr::List(slot) => {
                let list = self.lists.get(*slot).and_then(Option::clone);
                list.map(Datum::List).ok_or(Undefined::Unknown)
            }
            Expr::Local(id) => {
                let local = self.locals.borrow().get(*id).cloned();
                self.if_known(local.ok_or(Undefined::Unknown)?)
            }
            Expr::Column(group) => self.column(*group).map(Datum::List),
            Expr::Input(import) => self.import(*import),
            Expr::Call(function, arguments) if *function != Function::Number => {
                self.call(function, arguments)
            }
            Expr::If(parts) if parts[0].value(self)? != 0 => self.datum(&parts[1]),
            Expr::If(parts) => self.datum(&parts[2]),
            _ => expr.value(self).map(Datum::Number),
        }
    }

    pub fn datum_as_number(&self, expr: &Expr) -> Evaluated<i128> {
        match self.datum(expr) {
            Ok(Datum::Number(number)) => Ok(number),
            // More bits would not help: a list holds numbers of 64.
            Ok(Datum::List(_)) | Err(Undefined::Overflow) => Err(Undefined::TOO_WIDE),
            Err(why) => Err(why),
        }
    }

    /// The value of `whole`, which is `list[index]`. Most rules spend their time here.
    #[inline]
    pub fn number_at(&self, whole: &Expr, list: &Expr, index: &Expr) -> Evaluated<i128> {
        match self.stored(list)? {
            Some(list) => Ok(list.numbers[self.position(list, index)?].into()),
            None => self.datum_as_number(whole),
        }
    }

    /// The list, if it is there to be borrowed.
    fn stored(&self, list: &Expr) -> Evaluated<Option<&List>> {
        Ok(match list {
            Expr::List(slot) => self.lists.get(*slot).and_then(Option::as_deref),
            Expr::Column(group) => self.collections[*group].list.get().map(Rc::as_ref),
            Expr::Call(Function::Index, parts) => match self.stored(&parts[0])? {
                Some(rows) => Some(&rows.lists[self.position(rows, &parts[1])?]),
                None => None,
            },
            _ => None,
        })
    }

    #[inline]
    fn position(&self, list: &List, index: &Expr) -> Evaluated<usize> {
        match index.integer(self) {
            Err(Undefined::Overflow) => Err(Undefined::OUTSIDE),
            index => list.position(index?),
        }
    }

    fn if_known(&self, datum: Datum) -> Evaluated {
        if self.has_skipped && datum == UNKNOWN.into() {
            return Err(Undefined::Unknown);
        }
        Ok(datum)
    }

    /// A list, of which a search may not know all yet.
    pub fn list_so_far(&self, expr: &Expr) -> Evaluated<Rc<List>> {
        match self.datum(expr)? {
            Datum::List(list) => Ok(list),
            Datum::Number(_) => Err(Undefined::Unknown),
        }
    }

    /// One whose members are in their final places, though not all may be known.
    fn closed_list(&self, expr: &Expr) -> Evaluated<Rc<List>> {
        let list = self.list_so_far(expr)?;
        if list.is_open() {
            return Err(Undefined::Unknown);
        }
        Ok(list)
    }

    /// One that is known and read in full.
    pub fn list(&self, expr: &Expr) -> Evaluated<Rc<List>> {
        let list = self.list_so_far(expr)?;
        if list.partial.is_some() {
            return Err(Undefined::Unknown);
        }
        self.note_read(|| (0..list.len()).map_while(|position| list.cell(position)));
        Ok(list)
    }

    fn member(&self, list: &List, position: usize) -> Evaluated {
        self.note_read(|| list.cell(position));
        self.if_known(list.nth(position))
    }

    fn call(&self, function: &Function, arguments: &[Expr]) -> Evaluated {
        let integer = |at: usize| arguments[at].integer(self);
        let truth = |truth: bool| Datum::from(i64::from(truth));
        if let Some(total) = self.total_by_kinds(function, arguments) {
            return total.map(Datum::Number);
        }
        let list = match function {
            Function::Index => {
                let list = self.closed_list(&arguments[0])?;
                return self.member(&list, list.position(integer(1)?)?);
            }
            Function::Nth => {
                let list = self.list_so_far(&arguments[0])?;
                return self.member(&list, list.position(list.first + integer(1)?)?);
            }
            Function::Len | Function::Height | Function::Width => {
                let list = self.closed_list(&arguments[0])?;
                self.note_read(|| (0..list.len()).map_while(|position| list.cell(position)));
                return list.remembered(function, || self.size(function, &list));
            }
            Function::RegionKinds => {
                return match self.region_kinds(&arguments[0]) {
                    Some(kinds) => Ok(Datum::List(kinds.firsts.clone())),
                    None => self.call(&Function::Regions, arguments),
                };
            }
            Function::Flatten | Function::Regions | Function::Columns => {
                let list = self.list_so_far(&arguments[0])?;
                return list.remembered(function, || self.rearranged(function, &list));
            }
            Function::Fold(_)
            | Function::Sorted
            | Function::Reversed
            | Function::Unique
            | Function::Undirected
            | Function::Cells
            | Function::Translate(_) => {
                let list = match (function, self.datum(&arguments[0])?) {
                    (Function::Translate(table), Datum::Number(letter)) => {
                        return Ok(translated(table, letter as i64)?.into());
                    }
                    (_, Datum::List(list)) if list.partial.is_none() => list,
                    _ => return Err(Undefined::Unknown),
                };
                self.note_read(|| (0..list.len()).map_while(|position| list.cell(position)));
                return list.remembered(function, || self.derived(function, &list));
            }
            Function::Count | Function::Find => {
                let list = self.list(&arguments[0])?;
                let wanted = self.datum(&arguments[1])?;
                if matches!(&wanted, Datum::List(wanted) if wanted.partial.is_some()) {
                    return Err(Undefined::Unknown);
                }
                let (found, steps) = list.occurrences(&wanted);
                self.charge(steps)?;
                return Ok(Datum::from(match (function, found.count) {
                    (Function::Count, count) => count.into(),
                    (_, 0) => list.first - 1,
                    _ => list.first + i64::from(found.first),
                }));
            }
            Function::Compare | Function::Subsequence | Function::Substring => {
                let (a, b) = (self.list(&arguments[0])?, self.list(&arguments[1])?);
                self.charge((a.cost() + b.cost()) / 2)?;
                return Ok(match function {
                    Function::Compare => (a.cmp(&b) as i64).into(),
                    Function::Subsequence => truth(a.is_subsequence_of(&b)),
                    _ => truth(is_substring(&a.numbers, &b.numbers)),
                });
            }
            Function::Distance => {
                let edges = self.list(&arguments[0])?;
                let forest = edges.forest(|| {
                    self.charge(8 * edges.cost())?;
                    RootedForest::new(&edges)
                })?;
                self.charge(20)?;
                return Ok(Datum::Number(forest.distance(integer(1)?, integer(2)?)));
            }
            Function::Number => return Err(Undefined::Overflow),
            Function::Each(local) => self.comprehension(*local, arguments)?,
            Function::Literal => {
                let mut list = List::new();
                for argument in arguments {
                    list.push(self.datum(argument)?)?;
                }
                list
            }
            Function::Range => {
                let (first, last) = (integer(0)?, integer(1)?);
                if last.saturating_sub(first) >= MAX_VALUES as i64 {
                    return Err(Undefined::TooMuchWork);
                }
                List::from_iter(first..=last).starting_at(first)
            }
            Function::Slice => {
                let list = self.closed_list(&arguments[0])?;
                let (first, last) = (integer(1)?, integer(2)?);
                if first > last {
                    List::new()
                } else {
                    list.select(list.position(first)?..=list.position(last)?)
                }
            }
            Function::Digits => {
                let number = arguments[0].long_value(self)?;
                self.charge(number.bits() * number.bits() / 4096)?;
                let (_, digits) = number.to_radix_be(self.base(&arguments[1])?);
                digits.into_iter().map(i64::from).collect()
            }
            Function::Components | Function::Distances { .. } => {
                let edges = self.list(&arguments[1])?;
                self.charge(4 * edges.cost())?;
                let graph = EdgeList::new(&edges, 1, integer(0)?)?;
                match function {
                    Function::Distances { is_directed } => {
                        graph.distances(integer(2)?, *is_directed)?
                    }
                    _ => graph.components(),
                }
            }
        };
        self.new_list(list)
    }

    fn new_list(&self, list: List) -> Evaluated {
        self.charge(LIST_COST + MEMBER_COST * list.len() as u64)?;
        Ok(list.into())
    }

    pub fn size(&self, function: &Function, list: &List) -> Evaluated {
        let size = match function {
            Function::Len => list.len(),
            _ if list.numbers.contains(&UNKNOWN) && list.cell(0).is_none() => {
                return Err(Undefined::Unknown);
            }
            _ => {
                self.charge(list.len() as u64)?;
                list.extent(usize::from(*function == Function::Width))?
            }
        };
        Ok((size as i64).into())
    }

    /// For the functions of a list of lists that a search can apply before it knows every value.
    fn rearranged(&self, function: &Function, list: &List) -> Evaluated {
        let has_open_part = list.is_open() || list.lists.iter().any(|part| part.is_open());
        if !list.numbers.is_empty() || has_open_part && *function != Function::Flatten {
            return Err(Undefined::Unknown);
        }
        self.charge(2 * list.cost())?;
        self.new_list(match function {
            Function::Flatten => list.flattened()?,
            Function::Columns => list.columns()?,
            _ => list.regions()?,
        })
    }

    /// For the functions of one whole list.
    fn derived(&self, function: &Function, list: &List) -> Evaluated {
        self.charge(list.cost())?;
        let positions = 0..list.len();
        self.new_list(match function {
            Function::Fold(op) => {
                return fold(*op, list.numbers.iter().copied()).map(Datum::Number);
            }
            Function::Sorted => {
                let mut sorted = list.select(positions);
                sorted.cells = Cells::Nowhere;
                self.charge(list.cost() * u64::from(list.len().max(1).ilog2()) / 4)?;
                sorted.numbers.sort_unstable();
                sorted.lists.sort_unstable();
                sorted
            }
            Function::Reversed => list.select(positions.rev()),
            Function::Unique => {
                self.charge(4 * list.cost())?;
                let mut seen = foldhash::HashSet::default();
                let firsts = positions.filter(|&at| seen.insert(list.nth(at)));
                list.select(firsts.collect_vec().into_iter())
            }
            Function::Undirected => list.undirected(),
            Function::Translate(table) => list.translated(table)?,
            _ => {
                let cells = positions.map(|position| {
                    let cell = list.cell(position)?;
                    Some(Rc::new(List::from_iter(cell.map(i64::from))))
                });
                let cells: Option<List> = cells.collect();
                cells.ok_or(Undefined::Because("this is no part of a grid"))?
            }
        })
    }

    fn base(&self, base: &Expr) -> Evaluated<u32> {
        match base.integer(self)? {
            base @ 2..=256 => Ok(base as u32),
            _ => Err(Undefined::Because("a base must be from 2 to 256")),
        }
    }

    pub fn spelled_number(&self, digits: &Expr, base: &Expr) -> Evaluated<BigInt> {
        let digits = self.list(digits)?;
        self.charge(digits.cost() + digits.cost().pow(2) / 20_000)?;
        let bytes = digits.numbers.iter().map(|&digit| u8::try_from(digit).ok());
        let base = self.base(base)?;
        let bytes: Option<Vec<u8>> = bytes.collect();
        bytes
            .and_then(|bytes| BigInt::from_radix_be(Sign::Plus, &bytes, base))
            .ok_or(Undefined::Because("a digit here is not below its base"))
    }
}
