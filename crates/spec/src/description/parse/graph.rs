//! Parses a tree or a graph.

use itertools::Itertools;

use super::builder::{Builder, Meaning};
use super::conditions::OpenItem;
use super::numbers::single;
use super::tokens::{Parsed, Tokens, is_name};
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

const WORDS: [&str; 7] = [
    "directed",
    "connected",
    "acyclic",
    "loops",
    "multi",
    "reaching",
    "weights",
];

/// A graph whose block is open, and whose line is yet to come.
pub struct GraphHeader<'a> {
    name: &'a str,
    place: Place,
    graph: Graph,
    weights: Option<Bounds>,
}

pub fn starts_graph(tokens: &Tokens) -> bool {
    let at = if tokens.look(1) == "in" { 2 } else { 0 };
    ["tree", "graph"].contains(&tokens.look(at)) && tokens.look(at + 1) == "("
}

impl Builder {
    pub fn open_graph<'a>(&mut self, tokens: &mut Tokens<'a>) -> Parsed<GraphHeader<'a>> {
        let place = tokens.place();
        let name = tokens.name()?;
        let keyword = if tokens.eat("in") {
            tokens.advance()
        } else {
            name
        };
        let tree = keyword == "tree";
        tokens.example = if tree {
            "tree(n) weights 1..100"
        } else {
            "graph(n, m) directed weights 1..100"
        };
        tokens.expect("(")?;
        let vertices = self.numbering(tokens)?;
        let edges = if tree {
            vertices
                .high
                .clone()
                .with(Op::Sub, vertices.low.clone())
                .into()
        } else {
            tokens.expect(",").and_then(|()| self.count(tokens, name))?
        };
        if edges.length.is_some() {
            return Err(DescriptionError::new(
                place,
                "the input must state how many edges there are",
                "use a `repeat` instead",
            ));
        }
        tokens.expect(")")?;
        let graph = Graph {
            block: self.grammar.blocks.len(),
            vertices,
            ends: [0; 2],
            traits: Traits {
                tree,
                connected: tree,
                ..Traits::default()
            },
            reach: None,
            set: None,
        };
        let mut header = GraphHeader {
            name,
            place,
            graph,
            weights: None,
        };
        while is_name(tokens.look(0)) && !["where", "distinct"].contains(&tokens.look(0)) {
            self.graph_word(tokens, &mut header)?;
        }
        let traits = header.graph.traits;
        if (traits.acyclic || tree) && traits.loops || tree && traits.multi {
            let cause = if tree {
                "a tree has no loops and no edge twice"
            } else {
                "an acyclic graph can have no loops"
            };
            return Err(tokens.error(cause, "leave that word out"));
        } else if tokens.look(0) == "," {
            let fix = "for more columns end the line with a colon, and spell out `u in 1..n, v in 1..n, ...` below";
            return Err(DescriptionError::new(
                place,
                "a grid, tree or graph needs a line of its own",
                fix,
            ));
        }
        self.open(name, place, BlockLayout::Lines, edges);
        Ok(header)
    }

    fn graph_word(&mut self, tokens: &mut Tokens, header: &mut GraphHeader) -> Parsed<()> {
        if !WORDS.contains(&tokens.look(0)) {
            return Err(tokens.expected_one_of(&WORDS));
        }
        let traits = &mut header.graph.traits;
        match tokens.advance() {
            "directed" => traits.directed = true,
            "connected" => traits.connected = true,
            "acyclic" => (traits.acyclic, traits.directed) = (true, true),
            "loops" => traits.loops = true,
            "multi" => traits.multi = true,
            "weights" => header.weights = Some(self.bounds(tokens)?),
            _ => {
                tokens.example = "graph(n, m) directed reaching n from 1";
                let end = (!tokens.eat("all"))
                    .then(|| self.whole(tokens))
                    .transpose()?;
                tokens.expect("from")?;
                traits.strong = end.is_none() && tokens.eat("all");
                let start = if traits.strong {
                    header.graph.vertices.low.clone()
                } else {
                    self.whole(tokens)?
                };
                header.graph.reach = Some((start, end));
            }
        }
        Ok(())
    }

    /// `u v`, or `u v w`, and the conditions on those.
    pub fn usual_edge(&mut self, tokens: &mut Tokens, header: &mut GraphHeader) -> Parsed<()> {
        let columns = [
            Some(header.graph.vertices.clone()),
            Some(header.graph.vertices.clone()),
            header.weights.take(),
        ];
        let mut value = single(0);
        for (name, bounds) in ["u", "v", "w"]
            .into_iter()
            .zip(columns.into_iter().flatten())
        {
            value = single(self.integer(header.name, header.place, bounds));
            self.bind(name, self.block, Meaning::Value(value));
        }
        self.conditions(
            tokens,
            OpenItem {
                value,
                outer: self.block,
            },
        )?;
        self.end_line();
        Ok(())
    }

    pub fn close_graph(&mut self, header: GraphHeader) -> Parsed<()> {
        let (mut graph, place) = (header.graph, header.place);
        let block = &self.grammar.blocks[graph.block];
        let is_integer = |slot: &Slot| self.grammar.items[*slot].format == ValueFormat::Integer;
        let ends = block.items().filter(is_integer).next_array();
        let (Some(ends), None) = (ends, header.weights) else {
            let cause =
                "a graph's block starts with the two ends of an edge, and holds its weights";
            return Err(DescriptionError::new(
                place,
                cause,
                "write it like `u in 1..n, v in 1..n, w in 1..100`",
            ));
        };
        graph.ends = ends;
        let outer = block.parent;
        let graph = self.add_graph(graph);
        self.close_to(outer);
        self.bind(header.name, outer, Meaning::Graph(graph));
        Ok(())
    }
}
