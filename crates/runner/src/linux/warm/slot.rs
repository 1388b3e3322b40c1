//! A runner's cache entry for one program: its server, and whether a warm run is worth trying.

use super::command;
use super::margin::Margin;
use super::protocol::ServerUsage;
use super::server::{Server, WarmFailure};
use super::streams::StreamKind;
use crate::launch::{Launch, SystemLimits};
use crate::scratch::{self, Scratch};
use crate::warmth::{SERVER_LIBRARY, ServerKind, WarmState};
use crate::{Confinement, Ending, Job, Outcome, Side, Warmth};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// A warm run is *wasted* if it gave no outcome and the fresh run then ended normally. This many
/// good warm runs cancel one wasted run.
const RUNS_PER_WASTE: u32 = 20;
/// A program falls back with this many wasted runs not cancelled.
const MAX_WASTED: u32 = 3;
/// Python draws its hash seed as it starts, and the order of a set of strings follows from that. So
/// its server is restarted at these runs, and whenever it has lived `STARTS_PER_LIFE` times as long
/// as it took to start.
const RENEWED_AT: [u64; 3] = [16, 128, 1024];
const STARTS_PER_LIFE: u32 = 16;

/// What a server is started with, and cannot change.
#[derive(PartialEq)]
pub(super) struct ServerSettings {
    memory_bytes: u64,
    output_bytes: u64,
    stack_cap: Option<u64>,
    confinement: Option<Arc<Confinement>>,
    /// The C library has fixed `argc` before a linked server gets control.
    argument_count: Option<usize>,
    /// Its part in an interaction, in which its standard streams are pipes.
    side: Option<Side>,
}

impl ServerSettings {
    pub fn of(job: &Job, side: Option<Side>) -> ServerSettings {
        let is_linked = matches!(job.program.warm_state.server, Some(ServerKind::Linked));
        ServerSettings {
            memory_bytes: job.limits.memory_bytes,
            output_bytes: job.limits.output_bytes,
            stack_cap: job.program.stack_cap,
            confinement: job.program.confinement.clone(),
            argument_count: is_linked.then_some(job.args.len()),
            side,
        }
    }
}

/// What a server needs from its runner.
pub(super) struct RunnerContext {
    /// Where scratch folders go.
    pub parent: PathBuf,
    pub system_limits: SystemLimits,
    pub files_dir: PathBuf,
}

pub(super) struct Slot {
    pub warm_state: Arc<WarmState>,
    pub settings: ServerSettings,
    pub level: Warmth,
    pub server: Option<Server>,
    /// The margin of the last run tried, and what starting its server took.
    margin: Option<(Margin, ServerUsage)>,
    /// The last run was tried warm, and gave no outcome.
    warm_run_failed: bool,
    /// The last run came near a limit, so the next probably will.
    was_near_limit: bool,
    /// Rises by `RUNS_PER_WASTE` for a wasted warm run, and falls by 1 for a good one.
    waste: u32,
    runs: u64,
    /// For Python: when to restart the server.
    restart_at: Option<Instant>,
}

impl Slot {
    pub fn new(job: &Job, side: Option<Side>, level: Warmth) -> Slot {
        Slot {
            warm_state: job.program.warm_state.clone(),
            settings: ServerSettings::of(job, side),
            level,
            server: None,
            margin: None,
            warm_run_failed: false,
            was_near_limit: false,
            waste: 0,
            runs: 0,
            restart_at: None,
        }
    }

    pub fn run(
        &mut self,
        job: &Job,
        snapshot: Option<&Path>,
        context: &RunnerContext,
    ) -> Option<Outcome> {
        let launch = self.prepare(job, snapshot, context)?;
        match self.server.as_mut()?.run(job, &launch) {
            Ok(mut outcome) => {
                self.note_success();
                outcome.warmth = self.level;
                Some(outcome)
            }
            Err(failure) => {
                self.note_failure(failure);
                None
            }
        }
    }

    /// Starts the server if need be. `None` if a warm run is not worth trying.
    pub fn prepare<'a>(
        &mut self,
        job: &Job<'a>,
        snapshot: Option<&Path>,
        context: &RunnerContext,
    ) -> Option<Launch<'a>> {
        if self.was_near_limit {
            return None;
        }
        self.runs += 1;
        let is_over = |end| RENEWED_AT.contains(&self.runs) || Instant::now() > end;
        if self.restart_at.is_some_and(is_over) {
            self.server = None;
        }
        if self.server.is_none() {
            let started = Instant::now();
            match self.start(job, snapshot, context) {
                Ok(server) => self.server = server,
                Err(_) if crate::interrupt::is_stopping() => {}
                Err(reason) => self.warm_state.fall_back(self.level, &reason),
            }
            self.restart_at = matches!(self.warm_state.server, Some(ServerKind::Python))
                .then(|| Instant::now() + started.elapsed() * STARTS_PER_LIFE);
        }
        let server = self.server.as_mut()?;
        let launch = Launch::new(job, server.folder(), context.system_limits).ok()?;
        let margin = Margin::of(&launch, server.start);
        self.margin = Some((margin, server.start));
        (!margin.time.is_zero()).then_some(launch)
    }

    pub fn note_success(&mut self) {
        self.waste = self.waste.saturating_sub(1);
    }

    pub fn note_failure(&mut self, failure: WarmFailure) {
        match failure {
            WarmFailure::Inconclusive => self.warm_run_failed = true,
            WarmFailure::Lost => (self.warm_run_failed, self.server) = (true, None),
            WarmFailure::Fallback(reason) => {
                self.warm_state.fall_back(self.level, &reason);
                self.server = None;
            }
        }
    }

    /// Learns from the fresh run that took the place of a warm one.
    pub fn note_fresh(&mut self, outcome: &Outcome) {
        self.was_near_limit =
            (self.margin).is_some_and(|(margin, start)| margin.is_approached_by(outcome, start));
        // A JVM exits with 0 after an exception in any thread but the main one.
        let was_plain = outcome.ending == Ending::Exited(0)
            && !outcome.stderr.contains("Exception in thread")
            && !self.was_near_limit;
        if std::mem::take(&mut self.warm_run_failed) && was_plain {
            self.waste += RUNS_PER_WASTE;
            if self.waste > RUNS_PER_WASTE * (MAX_WASTED - 1) {
                let reason =
                    "its warm runs keep crashing or nearing a limit, and fresh ones do not";
                self.warm_state.fall_back(self.level, reason);
            }
        }
    }

    /// `None` if the script has just been edited: the fresh run will make a snapshot of it.
    fn start(
        &self,
        job: &Job,
        snapshot: Option<&Path>,
        context: &RunnerContext,
    ) -> Result<Option<Server>, String> {
        let Some(kind) = &self.warm_state.server else {
            return Ok(None);
        };
        let origin = job.program.origin.as_ref();
        let is_edited = || snapshot.is_none() && origin.is_some_and(|o| !o.is_intact());
        if is_edited() {
            return Ok(None);
        }
        let scratch = Scratch::new_in(&context.parent).map_err(|error| error.to_string())?;
        let Ok(mut launch) = Launch::new(job, &scratch.work[0], context.system_limits) else {
            return Ok(None);
        };
        launch.confine(job, &scratch.work[0], &context.files_dir);
        if let (Some(origin), Some(snapshot)) = (origin, snapshot) {
            launch.redirect(&origin.path, snapshot);
        }
        scratch::add_working_files(job, &scratch.work[0]).map_err(|error| error.to_string())?;
        command::for_server(&mut launch, job, kind, self.level)?;
        let kind_of_streams = match self.settings.side {
            Some(_) => StreamKind::Pipes,
            None => StreamKind::Files,
        };
        let library = match kind {
            ServerKind::Python => SERVER_LIBRARY,
            _ => &[],
        };
        let server = Server::start(&launch, scratch, library, kind_of_streams);
        if is_edited() {
            Ok(None)
        } else {
            server.map(Some)
        }
    }
}
