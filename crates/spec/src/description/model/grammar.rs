//! The items, blocks and rules of a description.
//!
//! An item is one value. Everything larger is a block that repeats: an array repeats a number on
//! one line, a string repeats a letter with no spaces, and a graph repeats a line of two ends.

use std::sync::Arc;

use super::expr::{BlockId, CapId, ClaimId, Expr, GraphId, GroupId, KeysId, LongId, Slot};
use super::interval::Interval;
use super::output::{ClaimStatement, Import, Label, WrittenRule};
use super::pattern::Pattern;
use crate::Place;

pub const MAX_VALUES: usize = 26_000_000;
/// The block that is the whole input. It has one round.
pub const WHOLE: BlockId = 0;
/// The most values that a member of a set can have.
pub const MAX_TUPLE: usize = 3;
/// How deeply lists may nest.
pub const MAX_LIST_DEPTH: usize = 4;

#[derive(Debug, Default)]
pub struct Grammar {
    pub items: Vec<Item>,
    /// A block comes after the one that holds it.
    pub blocks: Vec<BlockNode>,
    pub groups: Vec<ValueGroup>,
    pub graphs: Vec<Graph>,
    pub longs: Vec<Long>,
    pub caps: Vec<Cap>,
    /// For each set of keys that must differ, the block on whose entry it is emptied.
    pub key_scopes: Vec<BlockId>,
    pub written_rules: Vec<WrittenRule>,
    pub labels: Vec<Label>,
    pub claims: Vec<ClaimStatement>,
    pub imports: Vec<Import>,
    /// Those of an output, in order, each with the item that is its cell.
    pub grids: Vec<(Slot, Label)>,
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub place: Place,
    pub block: BlockId,
    pub role: ItemRole,
    pub domain: Domain,
    pub format: ValueFormat,
    /// All that it can ever be.
    pub interval: Interval,
    pub order: Option<SortOrder>,
    /// Whether its own column has no value twice.
    pub is_distinct: bool,
    pub rules: Vec<SpecRule>,
    /// The groups that its values go to.
    pub groups: Vec<GroupId>,
    pub hints: Vec<DrawHint>,
    /// Whether it decides how long the input is.
    pub is_size: bool,
    /// Whether it does nothing but count rounds that have sizes of their own.
    pub counts_cases: bool,
    /// Whether nothing else depends on it, and any value in its range will do.
    pub is_free: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemRole {
    Printed,
    Hidden,
    /// The count of this block, which the input does not state.
    Length(BlockId),
    /// An index or a `let`, which no source is asked for.
    Variable,
}

#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

#[derive(Debug)]
pub enum Domain {
    Range(Bounds),
    Union(Vec<Bounds>),
    /// The next value of a member of this set that starts with the values in these slots.
    Member(GroupId, Vec<Slot>),
    /// How many digits follow the first; for a negative number, minus how many it has.
    LongLength(LongId),
    Digit(LongId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ValueFormat {
    Integer,
    /// An integer, with a word in place of each of these.
    Named(Vec<(i64, String)>),
    /// The value is in units of the last place.
    Real {
        fewest_places: u32,
        places: u32,
    },
    /// A real of an output, with any number of decimals.
    Float,
    /// The value is a position in the list.
    Word(Vec<String>),
    Letter(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortOrder {
    Rising,
    Falling,
}

#[derive(Debug)]
pub struct SpecRule {
    pub place: Place,
    pub requirement: Requirement,
}

#[derive(Debug)]
pub enum Requirement {
    Holds(Expr),
    /// No key like this is among these so far.
    Distinct(KeysId, DistinctKey),
    /// The edge that this value ends may join the graph.
    Edge(GraphId),
    /// The values in these slots may join this set of edges.
    Admitted(GroupId, Vec<Slot>),
    Matches(Arc<Pattern>),
}

#[derive(Debug)]
pub struct DistinctKey {
    pub terms: Vec<Expr>,
    /// With this, the last term starts a range, and the key stands for every value in that.
    pub range_end: Option<Expr>,
}

/// What a later rule asks of a value, known in time to draw one that fits.
#[derive(Debug)]
pub struct DrawHint {
    pub advice: Advice,
    /// Whether every valid input follows it.
    pub is_exact: bool,
}

#[derive(Debug)]
pub enum Advice {
    AtLeast(Expr),
    AtMost(Expr),
    Stride { modulus: Expr, remainder: Expr },
    Holds(Expr),
}

#[derive(Debug)]
pub struct BlockNode {
    pub name: String,
    pub place: Place,
    pub parent: BlockId,
    pub depth: usize,
    pub layout: BlockLayout,
    pub count: Expr,
    /// The variable that numbers its rounds, and its first value.
    pub index: Option<(Slot, Expr)>,
    /// Its index or member, if that has a name.
    pub loop_variable: Option<Label>,
    /// Those that `let` or an index declares in it.
    pub variables: Vec<Slot>,
    /// The input's block that it runs in step with.
    pub follows: Option<BlockId>,
    /// The item behind `count`, if the input does not state it.
    pub length: Option<Slot>,
    /// The tokens that end it.
    pub sentinel: Vec<String>,
    pub body: Vec<Statement>,
    /// What begins anew on entering it.
    pub resets: Vec<Reset>,
    pub goals: Vec<Goal>,
    /// Whether a reader must guess hidden values for each of its rounds.
    pub has_guesses: bool,
    /// Its item, if the body is nothing else and the item's range is the same in every round.
    pub only_item: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockLayout {
    Lines,
    Spaced,
    /// Letters or digits, which make up one token.
    Joined,
    /// No loop: an `if`, whose count is 0 or 1.
    Conditional,
}

#[derive(Clone, Copy, Debug)]
pub enum Reset {
    Group(GroupId),
    /// A new row of this group starts.
    Row(GroupId),
    Keys(KeysId),
    Order(Slot),
    Graph(GraphId),
    Long(LongId),
    Pattern,
}

#[derive(Debug)]
pub enum Statement {
    Item(Slot),
    EndLine,
    Block(BlockId),
    Require(SpecRule),
    Cap(CapId),
    Let(Slot, Expr, Place),
    /// Gives a set the members of a list.
    Fill(GroupId, Expr, Place),
    /// Replaces a list, or its member at these indices.
    Assign(Slot, Vec<Expr>, Expr, Place),
    /// Sets the variable to 1 if the output claims here that there is no solution.
    Claim(ClaimId, Slot),
    Change(GroupId, Vec<Slot>, SetChange),
    /// Ends a round, whose edge now joins the graph.
    Edge(GraphId),
}

/// As a number, what it adds to the size of the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetChange {
    Put = 1,
    Take = -1,
}

/// The values of a column, a string or a set, of which only as much is kept as expressions ask for.
#[derive(Debug, Default)]
pub struct ValueGroup {
    pub fed_by: Vec<Slot>,
    /// Entering this block empties it. A set that `let` made has none.
    pub scope: Option<BlockId>,
    /// The depth of the outermost block whose rounds change it and do not start it anew.
    pub depth: usize,
    /// The loops that indices go by, outermost first.
    pub dimensions: Vec<BlockId>,
    pub keeps_elements: bool,
    pub keeps_counts: bool,
    pub keeps_gcd: bool,
    pub is_measured: bool,
    /// How many values each member has, once it is used as a set.
    pub tuple: Option<usize>,
    pub edges_of: Option<GraphId>,
    /// Whether its members are edges that are there both ways round.
    pub is_undirected: bool,
    pub stays_a_forest: bool,
}

#[derive(Debug)]
pub struct Graph {
    pub block: BlockId,
    pub vertices: Bounds,
    pub ends: [Slot; 2],
    pub traits: Traits,
    /// Where paths start, and where one must end; with no end, at every vertex.
    pub reach: Option<(Expr, Option<Expr>)>,
    pub set: Option<GroupId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub directed: bool,
    /// Whatever the edges' directions.
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
    pub tree: bool,
    /// Every vertex can be reached from every other.
    pub strong: bool,
    /// The edges lead from each index of a column to its value, which may be no vertex.
    pub parents: bool,
}

/// An integer of more than 64 bits, as a block of digits.
#[derive(Debug)]
pub struct Long {
    pub length: Slot,
    pub block: BlockId,
    pub bounds: [Expr; 2],
    /// Those of the bounds that are constants, in decimal.
    pub constants: [Option<Arc<str>>; 2],
}

/// `sum TERM <= LIMIT`
#[derive(Debug)]
pub struct Cap {
    pub term: Expr,
    pub limit: i128,
    /// What one term can be.
    pub terms: Interval,
    pub block: BlockId,
    pub place: Place,
}

/// Conditions on a whole column, with variables in place of its measures. Values for those are
/// chosen first, and the column is then built to have them.
#[derive(Debug)]
pub struct Goal {
    pub item: Slot,
    pub group: GroupId,
    pub cells: Expr,
    pub bounds: Bounds,
    pub targets: Vec<(Slot, GoalTarget)>,
    pub conditions: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GoalTarget {
    Sum,
    Min,
    Max,
    Gcd,
    Count(Expr),
}
