//! An input description, with its text at hand so that its errors can point at a line.

use anyhow::{Error, Result, anyhow, bail};
use gridjudge_spec::description::{Spec, ValidationError};
use gridjudge_spec::text::printable;
use gridjudge_spec::{DescriptionError, Place};

use crate::excerpt;
use crate::statement::{Doubt, Extraction};

pub struct Description {
    pub spec: Spec,
    /// Why an input that fits it may yet be invalid. One that the user wrote or kept has none.
    pub doubts: Vec<Doubt>,
    /// The inputs that none of the doubts can affect, where that can be told.
    pub undoubted: Option<Spec>,
    /// The name of its file.
    name: String,
    text: String,
    line_width: usize,
}

impl Description {
    pub fn parse(name: String, text: String, line_width: usize) -> Result<Description> {
        match Spec::parse(&text) {
            Ok(spec) => Ok(Description {
                spec,
                doubts: Vec::new(),
                undoubted: None,
                name,
                text,
                line_width,
            }),
            Err(error) => Err(explain(&error, &name, &text, line_width)),
        }
    }

    /// Fails if it refuses a sample, as it is then known to be wrong.
    pub fn from_statement(name: &str, read: Extraction, line_width: usize) -> Result<Description> {
        let name = format!("the description from {name}");
        if let Some(refused) = read.refused_samples().next() {
            bail!("{name} is not used, as {refused}");
        }
        Ok(Description {
            doubts: read.doubts,
            undoubted: read.within_samples.and_then(|text| Spec::parse(&text).ok()),
            ..Description::parse(name, read.text, line_width)?
        })
    }

    pub fn mistake(&self, error: &DescriptionError) -> Error {
        explain(error, &self.name, &self.text, self.line_width)
    }

    /// The line of `input` that does not fit, and the line of the description that it breaks.
    pub fn validation_error(&self, invalid: ValidationError, input: &[u8]) -> Error {
        let gridjudge_spec::CheckError::Input(error) = &invalid.failure else {
            return invalid.failure.into();
        };
        let found = excerpt::around(input, error.place, 0, self.line_width);
        let mut message = format!("{}\n{found}", invalid.failure);
        if let Some(rule) = invalid.rule {
            let whole_line = Place { column: 0, ..rule };
            let line = excerpt::around(self.text.as_bytes(), whole_line, 0, self.line_width);
            message += &format!("\n{}:\n{line}", self.name);
        }
        InvalidInput(message).into()
    }
}

pub(crate) fn explain(
    error: &DescriptionError,
    name: &str,
    text: &str,
    line_width: usize,
) -> Error {
    let line = excerpt::around(text.as_bytes(), error.place, 0, line_width);
    anyhow!("{name}, {error}\n{line}\nhelp: {}", printable(&error.fix))
}

/// An input that a description or a validator program refuses.
#[derive(Debug)]
pub struct InvalidInput(pub String);

impl std::fmt::Display for InvalidInput {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidInput {}
