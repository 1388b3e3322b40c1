//! Parses the items of one line of input.

use super::builder::{Builder, Meaning, RepeatCount, Value};
use super::conditions::OpenItem;
use super::functions::function_names;
use super::numbers::{literal, single, starts_literal};
use super::tokens::{Parsed, Tokens, is_name};
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

const SHAPES: [&str; 6] = ["string", "pattern", "grid", "permutation", "tree", "graph"];

fn needs_own_line(place: Place) -> DescriptionError {
    DescriptionError::new(
        place,
        "a grid, tree or graph needs a line of its own",
        "move it to one",
    )
}

impl Builder {
    /// The items up to the end of the line.
    pub fn line(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let mut is_first = !tokens.follows(",");
        let values = tokens.list(|tokens| {
            let place = tokens.place();
            let value = self.entry(tokens)?;
            let is_alone = std::mem::take(&mut is_first) && tokens.look(0) != ",";
            (value.rows.is_none() || is_alone)
                .then_some(value)
                .ok_or_else(|| needs_own_line(place))
        })?;
        match values[0].rows {
            Some(rows) if !self.is_hidden => {
                self.grammar.blocks[rows].body.push(Statement::EndLine)
            }
            _ => self.end_line(),
        }
        Ok(())
    }

    fn entry(&mut self, tokens: &mut Tokens) -> Parsed<Value> {
        tokens.example = "n in 1..100";
        let place = tokens.place();
        let outer = self.block;
        if tokens.look(0) == "(" {
            return self.tuple(tokens);
        } else if starts_literal(tokens) {
            if tokens.touches_last() {
                let fix =
                    "write a number without commas, as 200000 or 2e5, and a space between items";
                return Err(tokens.error("this looks like a part of the number before it", fix));
            }
            let word = literal(tokens)?;
            return Ok(single(self.words("token", place, vec![word])));
        } else if !is_name(tokens.look(0)) {
            return Err(tokens.expected("an item such as `n in 1..100`"));
        }
        // Only what other lines refer to needs a name.
        let name = match tokens.look(1) {
            "(" => tokens.look(0),
            _ => tokens.name()?,
        };
        let rows = self.dimensions(tokens, name, place)?;
        let is_taken = tokens.look(0) == "from";
        let value = match tokens.look(0) {
            _ if tokens.look(1) == "(" && tokens.place() == place => {
                self.shape(tokens, name, place)?
            }
            "=" | "from" | "in" => self.described(tokens, name, place)?,
            _ => return Err(tokens.expected("`in`")),
        };
        let is_inside_array = |inner: BlockId| self.grammar.blocks[inner].parent != outer;
        if value.rows.is_some_and(is_inside_array) {
            return Err(needs_own_line(place));
        }
        let value = Value {
            rows: rows.or(value.rows),
            ..value
        };
        self.bind(name, outer, Meaning::Value(value));
        if let Some(rows) = value.rows.filter(|_| self.is_output && !self.is_hidden) {
            let group = self.group(vec![value.slot], rows);
            self.keep_elements(group);
            let grid = self.like(value.slot, Expr::Column(group));
            self.grammar
                .grids
                .push((value.slot, self.labelled(name, &grid)));
        }
        self.conditions(tokens, OpenItem { value, outer })?;
        if is_taken && let Domain::Member(set, _) = &self.grammar.items[value.slot].domain {
            self.push(Statement::Change(*set, vec![value.slot], SetChange::Take));
        }
        if tokens.eat("into") {
            self.put(tokens, &[value])?;
        }
        self.close_to(outer);
        Ok(value)
    }

    /// Opens the block of `[n]`, or those of `[n][m]`, whose first it returns.
    fn dimensions(
        &mut self,
        tokens: &mut Tokens,
        name: &str,
        place: Place,
    ) -> Parsed<Option<BlockId>> {
        let mut rows = None;
        while tokens.eat("[") {
            tokens.example = "a[n] in 1..100";
            let count = self.count(tokens, name)?;
            tokens.expect("]")?;
            if tokens.look(0) != "[" {
                self.open(name, place, BlockLayout::Spaced, count);
            } else if rows
                .replace(self.open(name, place, BlockLayout::Lines, count))
                .is_some()
            {
                return Err(tokens.error("an array has one or two counts", "put it in a `repeat`"));
            }
        }
        Ok(rows)
    }

    /// From the `in`, `from` or `=` on.
    fn described(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        let is_call = |word: &str| is_name(word) && function_names().all(|name| name != word);
        match tokens.advance() {
            "=" => self.computed(tokens, name, place),
            word if word == "from" || self.names_set(tokens) => {
                let set = self.set(tokens, 1)?;
                Ok(single(self.members(set, &[(name, place)])[0]))
            }
            _ if tokens.eat("{") => self.choice(tokens, name, place),
            _ if tokens.look(1) == "(" && is_call(tokens.look(0)) => {
                self.shape(tokens, name, place)
            }
            _ => self.range(tokens, name, place),
        }
    }

    fn shape(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        let parse = match tokens.look(0) {
            "string" => Builder::string,
            "pattern" => Builder::pattern,
            "grid" => Builder::grid,
            "permutation" => Builder::permutation,
            "tree" | "graph" => return Err(needs_own_line(place)),
            _ => return Err(tokens.expected_one_of(&SHAPES)),
        };
        tokens.next += 2;
        parse(self, tokens, name, place)
    }

    fn permutation(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.example = "permutation(n)";
        let count = match tokens.look(1) {
            "in" => self.count(tokens, name)?,
            _ => {
                let bounds = self.numbering(tokens)?;
                RepeatCount {
                    index: Some((String::new(), bounds.clone())),
                    ..bounds.size().into()
                }
            }
        };
        tokens.expect(")")?;
        let values = count
            .index
            .as_ref()
            .map_or(Bounds::new(1, 0), |index| index.1.clone());
        self.open(name, place, BlockLayout::Spaced, count);
        let value = single(self.integer(name, place, values));
        self.distinct(value, place).map(|()| value)
    }

    /// Items between parentheses, which repeat together or are one member of a set.
    fn tuple(&mut self, tokens: &mut Tokens) -> Parsed<Value> {
        tokens.example = "(x in 1..9, y in 1..9)[n]` or `(u, v) from s";
        let place = tokens.place();
        let outer = self.block;
        let start = tokens.next;
        let after = start
            + tokens
                .past_parenthesis()
                .ok_or_else(|| tokens.error("this parenthesis is not closed", "add a )"))?;
        let has_bare_names = [",", ")"].contains(&tokens.look(2)) && is_name(tokens.look(1));
        tokens.next = after;
        let is_array = tokens.look(0) == "[";
        let value = if has_bare_names {
            self.member_tuple(tokens, start)?
        } else {
            if self.dimensions(tokens, "tuple", place)?.is_some() {
                return Err(needs_own_line(place));
            }
            let end = std::mem::replace(&mut tokens.next, start + 1);
            let values = tokens.list(|tokens| self.entry(tokens))?;
            tokens.expect(")")?;
            tokens.next = end;
            if values.iter().any(|value| value.rows.is_some()) {
                return Err(needs_own_line(place));
            } else if !is_array || tokens.look(0) == "into" {
                tokens.expect("into")?;
                self.put(tokens, &values)?;
            }
            values[values.len() - 1]
        };
        self.conditions(tokens, OpenItem { value, outer })?;
        self.close_to(outer);
        Ok(value)
    }

    /// `(u, v) in s`, `from s` or `into g`. `start` is at the parenthesis.
    fn member_tuple(&mut self, tokens: &mut Tokens, start: usize) -> Parsed<Value> {
        tokens.next = start + 1;
        let names = tokens.list(|tokens| Ok((tokens.place(), tokens.name()?)))?;
        let names: Vec<(&str, Place)> = names
            .into_iter()
            .map(|(place, name)| (name, place))
            .collect();
        tokens.expect(")")?;
        if !["in", "from", "into"].contains(&tokens.look(0)) {
            return Err(tokens.expected_one_of(&["in", "from", "into"]));
        }
        let word = tokens.advance();
        let at_set = tokens.next;
        let set = self.set(tokens, names.len())?;
        let slots = match (word, self.grammar.groups[set].edges_of) {
            ("into", Some(graph)) => {
                let vertices = self.grammar.graphs[graph].vertices.clone();
                names
                    .iter()
                    .map(|&(name, place)| self.integer(name, place, vertices.clone()))
                    .collect()
            }
            ("into", None) => {
                let fix = "write it like `(x in 1..9, y in 1..9) into s`";
                return Err(DescriptionError::new(
                    names[0].1,
                    "these values need their ranges",
                    fix,
                ));
            }
            _ => self.members(set, &names),
        };
        let values: Vec<Value> = slots.iter().copied().map(single).collect();
        if word == "into" {
            tokens.next = at_set;
            self.put(tokens, &values)?;
        } else if word == "from" {
            self.push(Statement::Change(set, slots, SetChange::Take));
        }
        for ((name, _), value) in names.iter().zip(&values) {
            self.bind(name, self.block, Meaning::Value(*value));
        }
        Ok(values[values.len() - 1])
    }
}
