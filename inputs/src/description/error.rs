//! A mistake in a description.

use crate::Place;

/// A mistake in a description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {cause}", place.line)]
#[non_exhaustive]
pub struct DescriptionError {
    pub place: Place,
    pub cause: String,
}
