//! Parses one item of a line: `n in 1..9`, `a[n] in 0..n sorted`, `tree(n)` and so on.

use itertools::Itertools;

use super::expression::Expr;
use super::scope::{Scope, is_name};
use super::syntax::{Bounds, GraphTraits, Item, Kind};
use super::tokens::{Parsed, Tokens};

pub fn item(tokens: &mut Tokens, scope: Scope) -> Parsed<Item> {
    let (name, line) = (tokens.look(0).to_owned(), tokens.line);
    if !is_name(&name) {
        return Err(tokens.expected("an item such as `n in 1..100`, or repeat, if, require or sum"));
    }
    if name.chars().count() > 24 {
        return Err(tokens.error("a name may have 24 characters at most"));
    }
    // Only what other lines refer to needs a name.
    let kind = if tokens.look(1) == "(" {
        shape(tokens, scope)?
    } else if tokens.look(1) == "[" {
        array(tokens, scope)?
    } else {
        tokens.advance();
        tokens.expect("in")?;
        let is_function = ["len", "sum", "min", "max"].contains(&tokens.look(0));
        match is_name(tokens.look(0)) && tokens.look(1) == "(" && !is_function {
            true => shape(tokens, scope)?,
            false => Kind::Integer(bounds(tokens, scope)?),
        }
    };
    Ok(Item {
        name,
        kind,
        line,
        is_size: false,
    })
}

fn bounds(tokens: &mut Tokens, scope: Scope) -> Parsed<Bounds> {
    let low = scope.arithmetic(tokens)?;
    if !tokens.eat("..=") {
        tokens.expect("..")?;
    }
    let high = scope.arithmetic(tokens)?;
    Ok(Bounds { low, high })
}

fn array(tokens: &mut Tokens, scope: Scope) -> Parsed<Kind> {
    tokens.advance();
    tokens.expect("[")?;
    let length = scope.arithmetic(tokens)?;
    tokens.expect("]")?;
    tokens.expect("in")?;
    let values = bounds(tokens, scope)?;
    let (mut sorted, mut distinct) = (false, false);
    while is_name(tokens.look(0)) {
        match tokens.look(0) {
            "sorted" => sorted = true,
            "distinct" => distinct = true,
            _ => return Err(tokens.expected("sorted or distinct")),
        }
        tokens.advance();
    }
    Ok(Kind::Array {
        length,
        values,
        sorted,
        distinct,
    })
}

fn shape(tokens: &mut Tokens, scope: Scope) -> Parsed<Kind> {
    let name = tokens.look(0);
    if !["string", "grid", "permutation", "tree", "graph"].contains(&name) {
        return Err(tokens.expected("string, grid, permutation, tree or graph"));
    }
    tokens.advance();
    tokens.expect("(")?;
    let first = scope.arithmetic(tokens)?;
    let mut second = |separator| {
        tokens.expect(separator)?;
        scope.arithmetic(tokens)
    };
    let exactly = |length: Expr| Bounds {
        low: length.clone(),
        high: length,
    };
    match name {
        "permutation" => tokens.expect(")").map(|()| Kind::Permutation(first)),
        "grid" => {
            let length = exactly(second(",")?);
            letters(Some(first), length, tokens)
        }
        "graph" => {
            let edges = second(",")?;
            graph(first, Some(edges), tokens, scope)
        }
        "tree" => graph(first, None, tokens, scope),
        _ if tokens.eat("..") => {
            let (low, high) = (first, scope.arithmetic(tokens)?);
            letters(None, Bounds { low, high }, tokens)
        }
        _ => letters(None, exactly(first), tokens),
    }
}

fn letters(rows: Option<Expr>, length: Bounds, tokens: &mut Tokens) -> Parsed<Kind> {
    tokens.expect(",")?;
    let quoted = tokens.look(0).strip_prefix('"');
    let mut rest = quoted.map_or(&[][..], |text| &text.as_bytes()[..text.len() - 1]);
    let mut alphabet = Vec::new();
    while let Some((&first, others)) = rest.split_first() {
        let (last, others) = match others {
            [b'-', last, others @ ..] if is_range(first, *last) => (*last, others),
            _ => (first, others),
        };
        alphabet.extend(first..=last);
        rest = others;
    }
    if alphabet.is_empty() || !alphabet.iter().all(u8::is_ascii_graphic) {
        return Err(tokens.expected("an alphabet of visible ASCII such as \"a-z\" or \".#\""));
    }
    tokens.advance();
    tokens.expect(")")?;
    Ok(Kind::Letters {
        rows,
        length,
        alphabet: alphabet.into_iter().unique().collect(),
    })
}

/// Between signs, as in `+-*`, a hyphen stands for itself.
fn is_range(first: u8, last: u8) -> bool {
    first < last && first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric()
}

fn graph(vertices: Expr, edges: Option<Expr>, tokens: &mut Tokens, scope: Scope) -> Parsed<Kind> {
    tokens.expect(")")?;
    let is_tree = edges.is_none();
    let mut weights = None;
    let mut traits = GraphTraits {
        connected: is_tree,
        ..GraphTraits::default()
    };
    while is_name(tokens.look(0)) {
        if tokens.eat("weights") {
            weights = Some(bounds(tokens, scope)?);
            continue;
        }
        match tokens.look(0) {
            _ if is_tree => return Err(tokens.expected("weights")),
            "directed" => traits.directed = true,
            "connected" => traits.connected = true,
            "acyclic" => (traits.acyclic, traits.directed) = (true, true),
            "loops" => traits.loops = true,
            "multi" => traits.multi = true,
            _ => {
                return Err(
                    tokens.expected("directed, connected, acyclic, loops, multi or weights")
                );
            }
        }
        tokens.advance();
    }
    if traits.acyclic && traits.loops {
        return Err(tokens.error("an acyclic graph can have no loops"));
    }
    let one_fewer = || Expr::apply(i128::checked_sub, vertices.clone(), Expr::Number(1));
    Ok(Kind::Graph {
        edges: edges.unwrap_or_else(one_fewer),
        vertices,
        weights,
        traits,
    })
}
