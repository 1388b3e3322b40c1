//! Finds the sequences in a list: `k, a_1, a_2, …, a_k` is a name and a sequence.

use itertools::Itertools;

use crate::math::{Math, MathOp};

#[derive(Clone, Debug, PartialEq)]
pub enum RowCell {
    One(Math),
    Sequence(Sequence),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    /// Several, if they take turns: `x_1 y_1 … x_n y_n`.
    pub names: Vec<String>,
    /// The subscripts that stay the same, such as a row's.
    pub outer: Vec<Math>,
    pub first: Math,
    pub last: Math,
}

impl Sequence {
    /// `a_i` for `a_1, …, a_n`, and `a_{i,j}` for a row.
    pub fn general_terms(&self) -> impl Iterator<Item = Math> {
        let mut subscripts = self.outer.clone();
        subscripts.push(Math::name(if self.outer.is_empty() { "i" } else { "j" }));
        let names = self.names.iter();
        names.map(move |name| Math::Name(name.clone(), subscripts.clone()))
    }
}

impl RowCell {
    pub fn name(&self) -> Option<&str> {
        match self {
            RowCell::One(term) => term.as_name().map(|(base, _)| base),
            RowCell::Sequence(sequence) => sequence.names.first().map(String::as_str),
        }
    }
}

pub fn gather(terms: &[Math]) -> Option<Vec<RowCell>> {
    let one_each = |terms: &[Math]| terms.iter().cloned().map(RowCell::One).collect_vec();
    let Some(dots) = terms
        .iter()
        .position(|term| *term == Math::Dots)
        .filter(|_| terms.len() > 1)
    else {
        return Some(one_each(terms));
    };
    let base = |at: usize| {
        terms
            .get(at)?
            .as_name()
            .filter(|(_, subscripts)| !subscripts.is_empty())
            .map(|(base, _)| base)
    };
    let period = (1..=dots)
        .find(|&period| base(dots - period).is_some() && base(dots - period) == base(dots + 1))?;
    let names = (dots - period..dots)
        .map(base)
        .collect::<Option<Vec<_>>>()?;
    let is_member = |at: &usize| {
        terms[*at] == Math::Dots || base(*at).is_some_and(|base| names.contains(&base))
    };
    let start = (0..dots).rev().take_while(is_member).last()?;
    let end = (dots..terms.len()).take_while(is_member).last()?;
    let mut first = terms[start].as_name()?.1.to_vec();
    let mut last = terms[end].as_name()?.1.to_vec();
    if let (Some(split_first), Some(split_last)) = (run_together(&first), run_together(&last)) {
        (first, last) = (split_first, split_last);
    }
    let last = last.pop()?;
    let first_index = first.pop()?;
    let names = names.into_iter().map(str::to_owned).collect();
    let sequence = Sequence {
        names,
        outer: first,
        first: first_index,
        last,
    };
    Some(
        [
            one_each(&terms[..start]),
            vec![RowCell::Sequence(sequence)],
            gather(&terms[end + 1..])?,
        ]
        .concat(),
    )
}

/// Two subscripts with no comma between them, as in `a_{11}`, `a_{1W}` and `a_{HW}`.
fn run_together(subscripts: &[Math]) -> Option<Vec<Math>> {
    match subscripts {
        [Math::Number(both @ 11..=99)] => {
            Some(vec![Math::Number(both / 10), Math::Number(both % 10)])
        }
        [Math::Binary(MathOp::Multiply, row, column)] => {
            Some(vec![(**row).clone(), (**column).clone()])
        }
        [Math::Name(both, inner)] if both.len() == 2 => Some(vec![
            Math::name(&both[..1]),
            Math::Name(both[1..].to_owned(), inner.clone()),
        ]),
        _ => None,
    }
}
