//! A YAML map whose errors name the file and the key.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use gridjudge_judge::{build_spec, excerpt, files};
use gridjudge_runner::reads;
use gridjudge_spec::text::quote;
use yaml_serde::Value;

#[derive(Clone, Default)]
pub struct Yaml {
    /// The file, and any keys that lead here.
    place: String,
    values: BTreeMap<String, Value>,
}

/// The formats' own tools read YAML 1.1, where `200_000` is a number unless `source` quotes it.
fn join_digit_groups(value: &mut Value, source: &str) {
    match value {
        Value::Sequence(list) => list.iter_mut().for_each(|it| join_digit_groups(it, source)),
        Value::Mapping(map) => map
            .values_mut()
            .for_each(|it| join_digit_groups(it, source)),
        Value::String(text) if text.contains('_') && !text.starts_with('_') => {
            let joined = text.replace('_', "");
            let is_quoted = |mark| source.contains(&format!("{mark}{text}{mark}"));
            if joined.parse().is_ok_and(f64::is_finite) && !is_quoted('"') && !is_quoted('\'') {
                *text = joined;
            }
        }
        _ => {}
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

impl Yaml {
    /// Empty if there is no such file. `root` is left out of its name.
    pub fn read(root: &Path, path: &Path, constants: &BTreeMap<String, String>) -> Result<Yaml> {
        let place = files::name_of(path.strip_prefix(root).unwrap_or(path));
        if !path.exists() {
            return Ok(Yaml {
                place,
                ..Yaml::default()
            });
        }
        reads::note(path);
        let text = build_spec::substituted(files::read_text(path)?.as_bytes(), constants);
        let text = String::from_utf8(text)?;
        let mut value: Value = yaml_serde::from_str(&text)
            .map_err(|error| anyhow!("{place}: {}", excerpt::one_line(&error.to_string())))?;
        let _ = value.apply_merge();
        join_digit_groups(&mut value, &text);
        Yaml::of(place, &value)
    }

    fn of(place: String, value: &Value) -> Result<Yaml> {
        let values = match value {
            Value::Null => BTreeMap::new(),
            Value::Mapping(map) => map
                .iter()
                .filter(|it| !it.1.is_null())
                .filter_map(|(key, value)| Some((scalar(key)?, value.clone())))
                .collect(),
            _ => bail!("{place}: expected keys and values"),
        };
        Ok(Yaml { place, values })
    }

    /// With the keys of `outer` that it lacks.
    pub fn over(mut self, outer: &Yaml, is_inherited: impl Fn(&str) -> bool) -> Yaml {
        for (key, value) in outer.values.iter().filter(|it| is_inherited(it.0)) {
            self.values
                .entry(key.clone())
                .or_insert_with(|| value.clone());
        }
        self
    }

    pub fn mistake(&self, key: &str, what: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}: {}: {what}", self.place, excerpt::one_line(key))
    }

    pub fn unsupported(&self, key: &str, value: &str) -> anyhow::Error {
        self.mistake(key, format!("{} is not supported", quote(value.as_bytes())))
    }

    /// `known` has the keys with spaces between them.
    pub fn unknown_keys(&self, known: &str) -> impl Iterator<Item = &str> {
        self.keys()
            .filter(move |key| !known.split(' ').any(|it| it == *key))
    }

    pub fn unknown(&self, key: &str) -> anyhow::Error {
        self.mistake(key, "this key is not known, and could change a verdict")
    }

    /// For a map all of whose keys bear on judging.
    pub fn refuse_unknown_keys(&self, known: &str) -> Result<()> {
        match self.unknown_keys(known).next() {
            Some(key) => Err(self.unknown(key)),
            None => Ok(()),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub fn has_map(&self, key: &str) -> bool {
        self.values.get(key).is_some_and(Value::is_mapping)
    }

    pub fn map(&self, key: &str) -> Result<Yaml> {
        Yaml::of(
            format!("{}: {}", self.place, excerpt::one_line(key)),
            self.values.get(key).unwrap_or(&Value::Null),
        )
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.values
            .get(key)
            .map(|value| scalar(value).ok_or_else(|| self.mistake(key, "expected one value")))
            .transpose()
    }

    /// A list, or a text that is split at its spaces.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        match self.values.get(key) {
            Some(Value::Sequence(list)) => list
                .iter()
                .map(|it| scalar(it).ok_or_else(|| self.mistake(key, "expected a list of words")))
                .collect(),
            _ => Ok(self
                .text(key)?
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect()),
        }
    }

    pub fn numbers(&self, key: &str) -> Result<Vec<f64>> {
        let number = |word: &String| {
            word.parse()
                .ok()
                .filter(|it: &f64| !it.is_nan())
                .ok_or_else(|| self.mistake(key, "expected a number"))
        };
        self.words(key)?.iter().map(number).collect()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        match self.numbers(key)?[..] {
            [] => Ok(None),
            [number] if number.is_finite() => Ok(Some(number)),
            _ => Err(self.mistake(key, "expected one number")),
        }
    }

    /// In any spelling of YAML 1.1.
    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        let Some(text) = self.text(key)? else {
            return Ok(None);
        };
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(Some(true)),
            "false" | "no" | "off" => Ok(Some(false)),
            _ => Err(self.unsupported(key, &text)),
        }
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }
}
