//! Carries progress and notes out to the caller, and the request to stop in.

use std::io::{self, Read};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::note::Note;

/// What shows a run's notes and progress.
pub trait Observer: Send + Sync {
    fn note(&self, _: Note) {}

    /// Returns what counts the stage's progress. The stage ends when that is dropped.
    fn begin(&self, _doing: &str, _total: Option<u64>, _: Unit) -> Counter {
        Box::new(|_| {})
    }

    /// No program is started once this has returned true.
    fn is_cancelled(&self) -> bool {
        false
    }
}

pub type Counter = Box<dyn Fn(u64) + Send + Sync>;

#[derive(Clone, Copy)]
pub enum Unit {
    Items,
    Bytes,
    Nothing,
}

#[derive(Clone)]
pub struct Monitor {
    pub observer: Arc<dyn Observer>,
    /// How many columns an excerpt may take.
    pub line_width: usize,
}

impl Monitor {
    /// For a look ahead, whose notes would be out of place.
    pub fn silent() -> Monitor {
        struct Nobody;
        impl Observer for Nobody {}
        Monitor {
            observer: Arc::new(Nobody),
            line_width: 100,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled()
    }

    pub fn ensure_not_cancelled(&self) -> Result<()> {
        ensure!(!self.is_cancelled(), "interrupted");
        Ok(())
    }

    pub fn note(&self, note: impl Into<Note>) {
        self.observer.note(note.into());
    }

    pub fn stage(&self, doing: &str, total: Option<u64>, unit: Unit) -> Stage {
        Stage {
            monitor: self.clone(),
            counter: self.observer.begin(doing, total, unit),
        }
    }
}

/// A stretch of work, which ends when this is dropped.
pub struct Stage {
    monitor: Monitor,
    counter: Counter,
}

impl Stage {
    pub fn advance(&self, by: u64) {
        (self.counter)(by);
    }

    /// Counts the bytes that are read, and stops a long read when the run is cancelled.
    pub fn watch<R: Read>(self, source: R) -> impl Read {
        Watched {
            stage: self,
            source,
        }
    }
}

struct Watched<R> {
    stage: Stage,
    source: R,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stage
            .monitor
            .ensure_not_cancelled()
            .map_err(io::Error::other)?;
        let length = self.source.read(buffer)?;
        self.stage.advance(length as u64);
        Ok(length)
    }
}
