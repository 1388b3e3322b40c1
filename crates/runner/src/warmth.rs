//! A program's run mode (new process, fork server or persistent), shared by all its runners.

use crate::choice::Choice;
use std::fmt;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// The native server, to link into a program. Empty on a system that it is not written for.
pub(crate) const SERVER_OBJECT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/server.o"));
/// The same, to preload into an interpreter.
pub(crate) const SERVER_LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/server.so"));

/// How [`crate::Runner::run_warm`] starts a run, from the slowest way to the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Warmth {
    /// In a new process, as [`crate::Runner::run`] does.
    Fresh,
    /// Fork server: in a fork of a process that has finished starting up.
    Forked,
    /// Persistent mode: in the process of the previous run, with all state restored.
    Persistent,
}

/// A program's move to a slower mode, and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fallback {
    /// The level from then on.
    pub to: Warmth,
    /// A clause about the program, such as "it starts other processes".
    pub reason: String,
}

/// The folder with the Java server's classes, compiled when first needed, or why there is none.
pub(crate) type JavaServer =
    LazyLock<Compiled, Box<dyn FnOnce() -> Compiled + Send + std::panic::UnwindSafe>>;
type Compiled = Result<PathBuf, String>;

/// Which server runs the program repeatedly.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum ServerKind {
    /// [`SERVER_OBJECT`] is part of the executable.
    Linked,
    /// The script is the last of the program's arguments.
    Python,
    /// The program's arguments end in `-cp`, the classes and the main one, or in `-jar` and a jar.
    Java(JavaServer),
}

/// A program's server, and the fallbacks that it has taken.
pub(crate) struct WarmState {
    pub server: Option<ServerKind>,
    steps: Mutex<Vec<Fallback>>,
}

impl WarmState {
    /// For a program of a kind that is never kept warm.
    pub fn none() -> WarmState {
        WarmState {
            server: None,
            steps: Mutex::default(),
        }
    }

    pub fn new(server: ServerKind) -> WarmState {
        WarmState {
            server: Choice::is_linux().then_some(server),
            steps: Mutex::default(),
        }
    }

    /// Starts in the slower mode `to`.
    pub fn at(self, to: Warmth, reason: &str) -> WarmState {
        let reason = reason.to_owned();
        // Where no program is kept warm, there is no fallback to report.
        (self.steps()).extend(Choice::is_linux().then_some(Fallback { to, reason }));
        self
    }

    pub fn steps(&self) -> MutexGuard<'_, Vec<Fallback>> {
        self.steps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn level(&self) -> Warmth {
        self.level_after(&self.steps())
    }

    fn level_after(&self, steps: &[Fallback]) -> Warmth {
        match self.server {
            None => Warmth::Fresh,
            Some(_) => steps.last().map_or(Warmth::Persistent, |step| step.to),
        }
    }

    /// Does nothing if another runner has already left `from`.
    pub fn fall_back(&self, from: Warmth, reason: &str) {
        let to = match (from, &self.server) {
            (Warmth::Persistent, Some(ServerKind::Linked | ServerKind::Python)) => Warmth::Forked,
            _ => Warmth::Fresh,
        };
        let mut steps = self.steps();
        if to < self.level_after(&steps) {
            let reason = reason.to_owned();
            steps.push(Fallback { to, reason });
        }
    }
}

impl fmt::Debug for WarmState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.level().fmt(formatter)
    }
}
