//! Writes the lines and blocks of a description.

use itertools::Itertools;

use super::terms::{self, names};
use super::writer::{Writer, uses_index};
use crate::math::{Math, VarId};
use crate::model::{BlockIndex, Model, Part, ROOT, values};

pub fn description(model: &Model) -> String {
    let names = names(model);
    let free = ["i", "j", "k", "ii", "jj"]
        .into_iter()
        .map(str::to_owned)
        .filter(|index| !names.contains(index));
    let indices = free
        .chain(["at_".to_owned(), "at__".to_owned()])
        .next_array()
        .unwrap_or_default();
    let mut writer = Writer {
        model,
        names,
        indices,
        text: String::new(),
    };
    writer.parts(ROOT, 0);
    let terms = writer.terms(None);
    let caps = model
        .caps
        .iter()
        .map(|(term, limit)| format!("sum {} <= {}", terms.show(term), terms.show(limit)));
    for cap in caps.unique().collect_vec() {
        writer.line(0, &cap);
    }
    writer.text
}

impl Writer<'_> {
    fn parts(&mut self, block: BlockIndex, depth: usize) {
        for part in &self.model.blocks[block].parts {
            for (at, items) in part.lines().iter().enumerate() {
                let word = match (part.lines().len(), at) {
                    (1, _) => "",
                    (_, 0) => "either ",
                    _ => "or ",
                };
                let line = format!(
                    "{word}{}{}",
                    items.iter().map(|item| self.item(item)).join(", "),
                    self.guesses(values(items))
                );
                self.line(depth, &line);
            }
            let own = part.lines().iter().flat_map(|items| values(items));
            let mut finished = own
                .filter(|id| {
                    self.model.variables[*id].count.is_some() || self.model.column(*id).is_none()
                })
                .collect_vec();
            if let Part::Block(inner) = *part {
                self.block(inner, depth);
                finished.extend(
                    self.singles(inner)
                        .into_iter()
                        .filter(|_| !self.model.blocks[inner].is_cases),
                );
            }
            for requirement in finished
                .into_iter()
                .flat_map(|id| self.model.variables[id].requirements.iter().dedup())
            {
                self.line(
                    depth,
                    &format!("require {}", self.terms(None).show(requirement)),
                );
            }
        }
    }

    fn singles(&self, block: BlockIndex) -> Vec<VarId> {
        self.model
            .ids()
            .filter(|id| {
                self.model.variables[*id].block == block
                    && self.model.variables[*id].count.is_none()
            })
            .collect()
    }

    fn block(&mut self, id: BlockIndex, depth: usize) {
        let Some(count) = &self.model.blocks[id].count else {
            return;
        };
        let is_picked = count.first != Math::Number(1)
            && self.singles(id).into_iter().any(|id| self.is_picked(id));
        let index = (self.is_indexed(id) || is_picked).then(|| self.indices[0].clone());
        let rounds = self.count(count, index.as_deref());
        let header = self
            .graph(id)
            .filter(|_| index.is_none())
            .or_else(|| self.table(id, &rounds));
        let header = header.unwrap_or_else(|| format!("repeat {rounds}:"));
        self.line(depth, &header);
        if header.ends_with(':') {
            self.parts(id, depth + 1);
        }
        for keyword in self.model.blocks[id].needed_kinds.iter().unique() {
            let keyword = self.terms(None).show(&Math::Text(keyword.clone()));
            self.line(depth, &format!("require count(kind, {keyword}) >= 1"));
        }
    }

    /// A block that is only the rows of a grid or of a table of numbers, on one line.
    fn table(&self, block: BlockIndex, rounds: &str) -> Option<String> {
        let [Part::Line(items)] = &self.model.blocks[block].parts[..] else {
            return None;
        };
        let id = values(items).exactly_one().ok().filter(|_| {
            items.len() == 1 && !self.model.blocks[block].is_cases && !self.is_indexed(block)
        })?;
        let variable = &self.model.variables[id];
        let name = &self.names[id];
        let width = match &variable.count {
            Some(count) => count.size(),
            None if variable.is_text() && variable.choices.is_empty() => variable.fixed()?.clone(),
            None => return None,
        };
        let (mut height, mut width) = (rounds.to_owned(), self.terms(None).show(&width));
        let mut conditions = self.conditions(id);
        let is_capped = self
            .model
            .caps
            .iter()
            .any(|(term, _)| term.variables().contains(&id));
        let is_of_rows = !conditions.is_empty()
            || uses_index(variable)
            || is_capped
            || !variable.places.is_empty()
            || variable.count.is_some() && !variable.requirements.is_empty();
        if variable
            .conditions
            .iter()
            .any(|condition| !condition.names().is_empty())
        {
            height = format!("i in 1..{height}");
            width = format!("j in 1..{width}");
        } else if is_of_rows && !variable.has_distinct_cells {
            return None;
        }
        if variable.has_distinct_cells {
            conditions += " distinct";
        }
        let table = if variable.count.is_some() {
            format!("{name}[{height}][{width}] in {}", self.domain(id))
        } else {
            let letters = terms::alphabet(&variable.alphabet);
            format!("{name} in grid({height}, {width}, \"{letters}\")")
        };
        Some(table + &conditions + &self.guesses([id].into_iter()))
    }
}
