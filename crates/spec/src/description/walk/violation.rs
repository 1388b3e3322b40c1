//! Why a walk stops.

use crate::Place;
use crate::description::model::Undefined;

/// A rule that does not hold, and its place in the description.
#[derive(Clone, Debug)]
pub struct Violation {
    pub place: Place,
    pub cause: String,
    pub kind: ViolationKind,
}

/// An input is invalid whatever the kind. An output is wrong only if it is `Broken`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    Broken,
    /// An expression has no value, as with an index outside its array.
    Undefined,
    TooMuchWork,
}

/// A violation that has no place yet.
pub struct Cause(pub ViolationKind, pub String);

pub type Walked<T = ()> = Result<T, Box<Violation>>;

impl Cause {
    pub fn too_much(text: String) -> Cause {
        Cause(ViolationKind::TooMuchWork, text)
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Cause {
        Cause(ViolationKind::Broken, text)
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Cause {
        text.to_owned().into()
    }
}

impl From<Undefined> for Cause {
    fn from(why: Undefined) -> Cause {
        let kind = match why {
            Undefined::TooMuchWork => ViolationKind::TooMuchWork,
            _ => ViolationKind::Undefined,
        };
        Cause(kind, why.cause().to_owned())
    }
}

impl Violation {
    /// `name` is that of an item, or empty.
    #[cold]
    pub fn new(name: &str, place: Place, cause: impl Into<Cause>) -> Box<Violation> {
        let Cause(kind, mut cause) = cause.into();
        if !name.is_empty() {
            cause = format!("{name}: {cause}");
        }
        Box::new(Violation { place, cause, kind })
    }
}
