//! A list of numbers or of lists.

use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::HashMap;

use super::paths::RootedForest;
use crate::description::model::{Function, Interval, Undefined};

/// Stands for a value that a search has yet to choose. Outside a search it is a number as any other.
pub const UNKNOWN: i64 = i64::MIN;
/// A list of no more numbers than this is scanned each time.
const SHORT: usize = 16;
/// A longer one is indexed after so many scans with no change between them.
const SCANS: u8 = 4;

pub type Evaluated<T = Datum> = Result<T, Undefined>;

/// The indices of a row and a column.
pub type GridCell = [i32; 2];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum {
    Number(i128),
    List(Rc<List>),
}

/// Where in a grid the numbers of a list come from.
#[derive(Clone, Default)]
pub enum Cells {
    #[default]
    Nowhere,
    Row(i32),
    Listed(Vec<GridCell>),
}

/// What a search does not know of a list yet.
#[derive(Clone, Copy)]
pub struct Partial {
    /// What its unknown members may be.
    pub members: Interval,
    /// Whether it may gain members, anywhere among those that it has.
    pub is_open: bool,
}

/// One of `numbers` and `lists` is empty.
#[derive(Clone)]
pub struct List {
    pub numbers: Vec<i64>,
    pub lists: Vec<Rc<List>>,
    /// The index of its first member.
    pub first: i64,
    pub cells: Cells,
    pub partial: Option<Box<Partial>>,
    cache: OnceCell<Box<Cache>>,
}

#[derive(Clone, Default)]
struct Cache {
    results: RefCell<Vec<(Function, Datum)>>,
    scans: Cell<u8>,
    occurrences: OnceCell<HashMap<Datum, Occurrences>>,
    forest: OnceCell<RootedForest>,
}

#[derive(Clone, Copy, Default)]
pub struct Occurrences {
    pub count: u32,
    /// From 0.
    pub first: u32,
}

impl From<List> for Datum {
    fn from(list: List) -> Datum {
        Datum::List(Rc::new(list))
    }
}

impl From<i64> for Datum {
    fn from(number: i64) -> Datum {
        Datum::Number(number.into())
    }
}

impl FromIterator<i64> for List {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> List {
        List {
            numbers: numbers.into_iter().collect(),
            ..List::new()
        }
    }
}

impl FromIterator<Rc<List>> for List {
    fn from_iter<I: IntoIterator<Item = Rc<List>>>(lists: I) -> List {
        let mut list = List::new();
        lists.into_iter().for_each(|inner| list.push_list(inner));
        list
    }
}

impl List {
    pub fn new() -> List {
        List {
            numbers: Vec::new(),
            lists: Vec::new(),
            first: 1,
            cells: Cells::Nowhere,
            partial: None,
            cache: OnceCell::new(),
        }
    }

    pub fn starting_at(self, first: i64) -> List {
        List { first, ..self }
    }

    /// A list of `rows`, each of which knows its place.
    pub fn grid(rows: impl Iterator<Item = List>, first: i64) -> List {
        let placed = (first..).zip(rows).map(|(index, row)| List {
            cells: Cells::Row(index as i32),
            ..row
        });
        List::from_iter(placed.map(Rc::new)).starting_at(first)
    }

    pub fn len(&self) -> usize {
        self.numbers.len() + self.lists.len()
    }

    /// The steps that a pass over it takes.
    pub fn cost(&self) -> u64 {
        self.len() as u64 + self.lists.iter().map(|inner| inner.cost()).sum::<u64>()
    }

    pub fn nth(&self, position: usize) -> Datum {
        match self.numbers.get(position) {
            Some(&number) => number.into(),
            None => Datum::List(self.lists[position].clone()),
        }
    }

    pub fn members(&self) -> impl DoubleEndedIterator<Item = Datum> {
        (0..self.len()).map(|position| self.nth(position))
    }

    pub fn position(&self, index: i64) -> Result<usize, Undefined> {
        let position = usize::try_from(index.saturating_sub(self.first)).ok();
        position
            .filter(|&position| position < self.len())
            .ok_or(Undefined::OUTSIDE)
    }

    pub fn cell(&self, position: usize) -> Option<GridCell> {
        match &self.cells {
            Cells::Nowhere => None,
            Cells::Row(row) => Some([*row, (self.first + position as i64) as i32]),
            Cells::Listed(cells) => Some(cells[position]),
        }
    }

    pub fn push(&mut self, member: Datum) -> Result<(), Undefined> {
        match member {
            Datum::Number(number) => self.numbers.push(narrowed(number)?),
            Datum::List(list) => self.push_list(list),
        }
        Ok(())
    }

    fn push_list(&mut self, list: Rc<List>) {
        if let Some(partial) = &list.partial {
            self.note_unknown(partial.members);
        }
        self.lists.push(list);
    }

    /// The members at these positions, which keep their cells.
    pub fn select(&self, positions: impl Iterator<Item = usize> + Clone) -> List {
        let mut selected: List = if self.lists.is_empty() {
            positions.clone().map(|at| self.numbers[at]).collect()
        } else {
            positions.clone().map(|at| self.lists[at].clone()).collect()
        };
        if let Some(cells) = positions.map(|at| self.cell(at)).collect() {
            selected.cells = Cells::Listed(cells);
        }
        selected.partial = self.partial.clone();
        selected
    }

    /// Puts `new` at `indices`, and returns what was there.
    pub fn replace(&mut self, indices: &[i64], new: Datum) -> Result<Datum, Undefined> {
        self.cache.take();
        let position = self.position(indices[0])?;
        if indices.len() > 1 {
            return Rc::make_mut(&mut self.lists[position]).replace(&indices[1..], new);
        }
        let old = self.nth(position);
        match new {
            Datum::Number(number) => self.numbers[position] = narrowed(number)?,
            Datum::List(list) => self.lists[position] = list,
        }
        Ok(old)
    }

    pub fn is_open(&self) -> bool {
        self.partial.as_ref().is_some_and(|partial| partial.is_open)
    }

    pub fn note_unknown(&mut self, members: Interval) -> &mut Partial {
        let is_open = false;
        let partial = self
            .partial
            .get_or_insert_with(|| Box::new(Partial { members, is_open }));
        partial.members = partial.members.union(members);
        partial
    }

    fn cache(&self) -> Option<&Cache> {
        let is_worth_it = !self.lists.is_empty() || self.numbers.len() > SHORT;
        is_worth_it.then(|| &**self.cache.get_or_init(Box::default))
    }

    /// The result of `function` of this list alone, computed once.
    pub fn remembered(
        &self,
        function: &Function,
        compute: impl FnOnce() -> Result<Datum, Undefined>,
    ) -> Result<Datum, Undefined> {
        let Some(cache) = self.cache() else {
            return compute();
        };
        if let Some((_, result)) = cache.results.borrow().iter().find(|old| old.0 == *function) {
            return Ok(result.clone());
        }
        let result = compute()?;
        let entry = (function.clone(), result.clone());
        cache.results.borrow_mut().push(entry);
        Ok(result)
    }

    pub fn forest(
        &self,
        build: impl FnOnce() -> Result<RootedForest, Undefined>,
    ) -> Result<&RootedForest, Undefined> {
        let cell = &self.cache.get_or_init(Box::default).forest;
        if let Some(forest) = cell.get() {
            return Ok(forest);
        }
        let forest = build()?;
        Ok(cell.get_or_init(|| forest))
    }

    /// Also returns the steps that it took.
    pub fn occurrences(&self, wanted: &Datum) -> (Occurrences, u64) {
        let note = |found: &mut Occurrences, position: usize| {
            found.count += 1;
            found.first = position as u32;
        };
        let backwards = || (0..self.len()).rev().map(|at| (at, self.nth(at)));
        let cache = self.cache();
        if let Some(cache) = cache.filter(|cache| cache.scans.get() == SCANS) {
            let mut steps = 4;
            let index = cache.occurrences.get_or_init(|| {
                steps += 4 * self.cost();
                let mut index = HashMap::<Datum, Occurrences>::default();
                for (position, member) in backwards() {
                    note(index.entry(member).or_default(), position);
                }
                index
            });
            return (index.get(wanted).copied().unwrap_or_default(), steps);
        }
        cache.inspect(|cache| cache.scans.update(|scans| scans + 1));
        let mut found = Occurrences::default();
        for (position, _) in backwards().filter(|(_, member)| member == wanted) {
            note(&mut found, position);
        }
        (found, self.cost() / 2)
    }
}

fn narrowed(number: i128) -> Result<i64, Undefined> {
    number.try_into().map_err(|_| Undefined::TOO_WIDE)
}

// Lists compare by their members alone.
impl Ord for List {
    fn cmp(&self, other: &List) -> Ordering {
        (&self.numbers, &self.lists).cmp(&(&other.numbers, &other.lists))
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &List) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.numbers, &self.lists).hash(hasher);
    }
}
