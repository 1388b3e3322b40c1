//! Lets the samples settle what the wording of a layout leaves open.

use itertools::Itertools;

use super::sample_reader::{SampleLines, lines, observe};
use crate::math::{Math, VarId};
use crate::model::{IndexRange, LineItem, Model, Part, VariableKind, values};
use crate::pattern::regex;

const MAX_REPAIRS: usize = 3;

/// The layout as the samples bear it out, with what they show of each variable.
pub fn fit(model: &Model, samples: &[&str]) -> Option<Model> {
    fit_lines(
        model,
        &samples.iter().map(|sample| lines(sample)).collect_vec(),
        MAX_REPAIRS,
        0,
    )
}

/// Repairs go forward: each is to a variable from `from` on.
pub(super) fn fit_lines(
    model: &Model,
    samples: &[SampleLines],
    repairs: usize,
    from: VarId,
) -> Option<Model> {
    let mismatch = match observe(model, samples) {
        Ok(seen) => {
            let mut model = model.clone();
            for (variable, seen) in model.variables.iter_mut().zip(seen) {
                if seen
                    .values()
                    .any(|value| !regex!(r"^-?(?:0|[1-9]\d*)(?:\.\d+)?$").is_match(value))
                {
                    variable.kind = VariableKind::Text;
                } else if seen.values().any(|value| value.contains('.')) && !variable.is_text() {
                    variable.kind = VariableKind::Real;
                }
                variable.seen = seen;
            }
            let is_counted = model.variables.iter().all(|variable| {
                variable
                    .count
                    .as_ref()
                    .is_none_or(|count| count.last != Math::Dots)
            });
            return is_counted.then_some(model);
        }
        Err(mismatch) => mismatch,
    };
    let repairs = repairs.checked_sub(1)?;
    let id = *mismatch.variables.last().filter(|id| **id >= from)?;
    other_readings(model, id, mismatch.variables.len())
        .iter()
        .find_map(|other| fit_lines(other, samples, repairs, id + 1))
}

/// Other ways to read the last variable of a line that has `width` of them.
fn other_readings(model: &Model, id: VarId, width: usize) -> Vec<Model> {
    let variable = &model.variables[id];
    let changed = |change: &dyn Fn(&mut Model)| {
        let mut model = model.clone();
        change(&mut model);
        model
    };
    let rounds = model
        .column(id)
        .filter(|_| variable.count.is_none())
        .or(model.blocks[variable.block].count.as_ref());
    let counted = || {
        let singles = (0..id).rev().filter(|other| {
            model.is_visible(*other, id)
                && !model.variables[*other].is_text()
                && !model.counts_cases(*other)
        });
        singles
            .map(|size| {
                changed(&|model| {
                    model.variables[id].count = Some(IndexRange::of(Math::Value(size)))
                })
            })
            .collect_vec()
    };
    let single = || changed(&|model| model.variables[id].count = None);
    let mut readings = Vec::new();
    match &variable.count {
        Some(count) if count.last == Math::Dots => {
            readings.push(single());
            readings.extend(counted());
        }
        Some(count) if model.item_of(id).len() == 1 => {
            // "The next n lines contain n numbers" may mean one on each.
            if rounds.is_some_and(|rounds| rounds.size() == count.size()) && !variable.is_row {
                readings.push(single());
            }
            // Cells with no spaces between them are a string.
            readings.push(changed(&|model| {
                let variable = &mut model.variables[id];
                (variable.count, variable.kind) = (None, VariableKind::Text);
                variable.fix(count.size());
            }));
        }
        Some(_) => {}
        // Characters with spaces between them are an array.
        None => readings.extend(
            variable
                .fixed()
                .filter(|_| variable.is_text())
                .map(|length| {
                    changed(&|model| {
                        let variable = &mut model.variables[id];
                        variable.count = Some(IndexRange::of(length.clone()));
                        variable.lower = vec![Math::Number(1)];
                        variable.upper = vec![Math::Number(1)];
                    })
                }),
        ),
    }
    readings.extend(run_together(model, id, width));
    readings.extend(one_to_a_line(model, id, width));
    readings.extend(broken_before(model, id, width));
    readings
}

/// `s_1s_2s_3` is one string.
fn run_together(model: &Model, last: VarId, width: usize) -> Option<Model> {
    let first = last + 1 - width;
    let cells = &model.variables[first..=last];
    let are_alike = width > 1
        && cells
            .iter()
            .all(|cell| cell.count.is_none() && cell.name == cells[0].name && cell.tag.len() == 1);
    let mut model = Some(model.clone()).filter(|_| are_alike)?;
    for part in &mut model.blocks[cells[0].block].parts {
        if let Part::Line(items) = part
            && values(items).contains(&last)
        {
            items.truncate(1);
        }
    }
    let string = &mut model.variables[first];
    (string.kind, string.tag) = (VariableKind::Text, Vec::new());
    string.fix(Math::Number(width as i128));
    for cell in model.variables[first + 1..=last].iter_mut() {
        cell.name.clear();
    }
    Some(model)
}

/// The line of `id` broken before it, or after each item.
fn broken_before(model: &Model, id: VarId, width: usize) -> Option<Model> {
    let everywhere = width > 1 && model.variables[id].count.is_none();
    let mut model = model.clone();
    let parts = &mut model.blocks[model.variables[id].block].parts;
    let (at, items) = parts.iter().enumerate().find_map(|(at, part)| match part {
        Part::Line(items) if items.len() > 1 && values(items).contains(&id) => {
            Some((at, items.clone()))
        }
        _ => None,
    })?;
    let width = if everywhere { 1 } else { items.len() - 1 };
    parts.splice(
        at..=at,
        items.chunks(width).map(|items| Part::Line(items.to_vec())),
    );
    Some(model)
}

/// "The next two lines contain a and b" may mean one on each.
fn one_to_a_line(model: &Model, id: VarId, width: usize) -> Option<Model> {
    let block = model.variables[id].block;
    let rounds = model.blocks[block].count.as_ref()?.size().constant()?;
    let mut model = model.clone();
    let [Part::Line(items)] = &model.blocks[block].parts[..] else {
        return None;
    };
    let lines = items
        .iter()
        .map(|item: &LineItem| Part::Line(vec![item.clone()]))
        .collect_vec();
    let parent = model.blocks[block].parent;
    let at = model.blocks[parent]
        .parts
        .iter()
        .position(|part| matches!(part, Part::Block(inner) if *inner == block))?;
    model.blocks[parent].parts.splice(at..=at, lines);
    model.blocks[block].parts.clear();
    for (id, variable) in model
        .variables
        .iter_mut()
        .enumerate()
        .filter(|(_, variable)| variable.block == block)
    {
        (variable.block, variable.line) = (parent, id);
    }
    (rounds == width as i128 && width > 1).then_some(model)
}
