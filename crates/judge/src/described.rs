//! An input description, with its text at hand so that its errors can point at a line.

use anyhow::{Error, Result, anyhow, bail};
use gridjudge_spec::description::{Spec, ValidationError};
use gridjudge_spec::text::printable;
use gridjudge_spec::{DescriptionError, Place};

use crate::excerpt::{self, Excerpt};
use crate::statement::{Doubt, Extraction};

pub struct Description {
    pub spec: Spec,
    /// Why an input that fits it may yet be invalid. One that the user wrote or kept has none.
    pub doubts: Vec<Doubt>,
    /// The inputs that none of the doubts can affect, where that can be told.
    pub undoubted: Option<Spec>,
    pub file: SpecFile,
}

/// The text of a description, at whose lines its errors point.
pub struct SpecFile {
    pub name: String,
    pub text: String,
    pub line_width: usize,
}

impl SpecFile {
    fn line_at(&self, place: Place) -> Excerpt {
        excerpt::around(self.text.as_bytes(), place, 0, self.line_width)
    }

    pub fn mistake(&self, error: &DescriptionError) -> Error {
        let (line, fix) = (self.line_at(error.place), printable(&error.fix));
        anyhow!("{}, {error}\n{line}\nhelp: {fix}", self.name)
    }
}

impl Description {
    pub fn parse(file: SpecFile) -> Result<Description> {
        Ok(Description {
            spec: Spec::parse(&file.text).map_err(|error| file.mistake(&error))?,
            doubts: Vec::new(),
            undoubted: None,
            file,
        })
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
            ..Description::parse(SpecFile {
                name,
                text: read.text,
                line_width,
            })?
        })
    }

    /// The line of `input` that does not fit, and the line of the description that it breaks.
    pub fn validation_error(&self, invalid: ValidationError, input: &[u8]) -> Error {
        let gridjudge_spec::CheckError::Input(error) = &invalid.failure else {
            return invalid.failure.into();
        };
        let found = excerpt::around(input, error.place, 0, self.file.line_width);
        let mut message = format!("{}\n{found}", invalid.failure);
        if let Some(rule) = invalid.rule {
            let line = self.file.line_at(Place { column: 0, ..rule });
            message += &format!("\n{}:\n{line}", self.file.name);
        }
        InvalidInput(message).into()
    }
}

/// An input that a description or a validator program refuses.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidInput(pub String);
