//! An output that many threads can read, and how to share it out.

use std::fs::File;
use std::io;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

/// What all threads together may hold.
const MEMORY: usize = 48 << 20;

/// [`OutputFile::check_lines`] gives up at a longer one.
const SHORT_LINE: u64 = 64;

/// Cached, since asking reads several files on Linux.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

pub struct OutputFile<'a> {
    pub file: &'a File,
    pub length: u64,
    /// Is told how many bytes were just dealt with, and says whether to go on.
    pub progress: &'a (dyn Fn(u64) -> bool + Sync),
    pub threads: usize,
    /// About how much a thread works on at a time.
    pub block_bytes: usize,
}

impl<'a> OutputFile<'a> {
    /// `None` unless `file` is a regular one.
    pub fn new(file: &'a File, progress: &'a (dyn Fn(u64) -> bool + Sync)) -> Option<Self> {
        Some(OutputFile {
            file,
            length: file.metadata().ok().filter(|about| about.is_file())?.len(),
            progress,
            threads: *CORES,
            // It stays in the second-level cache between being read and being checked. It is no
            // multiple of a page: some AMD processors copy slowly between like offsets in two pages.
            block_bytes: 500_000,
        })
    }

    /// Fills `buffer` from `offset`.
    pub fn read(&self, offset: u64, buffer: &mut [u8]) -> Option<()> {
        read_exact_at(self.file, buffer, offset).ok()
    }

    /// Where `word` ends, if it stands at `offset`.
    pub fn after(&self, offset: u64, word: &[u8]) -> Option<u64> {
        let mut found = vec![0; word.len()];
        self.read(offset, &mut found)?;
        (found == word).then_some(offset + word.len() as u64)
    }

    /// Shares out a file of short lines. `check` gets some whole lines, with a newline before each
    /// and after the last, and a state from `start` that holds about `memory`. Returns the states.
    pub fn check_lines<S: Send>(
        &self,
        (start, memory): (impl Fn() -> S + Sync, usize),
        check: impl Fn(&mut S, &[u8]) -> bool + Sync,
    ) -> Option<Vec<S>> {
        let block = self.block_bytes as u64;
        let check_piece = |(buffer, state): &mut (Vec<u8>, S), piece: u64| {
            // The lines that start in the piece. The first line is given a newline too.
            let own = piece * block..self.length.min((piece + 1) * block);
            let (from, to) = (own.start.saturating_sub(1), own.end + SHORT_LINE);
            let skipped = usize::from(piece == 0);
            buffer.resize(skipped + (to.min(self.length) - from) as usize, b'\n');
            self.read(from, &mut buffer[skipped..])?;
            let newline_from = |at: usize| Some(at + memchr::memchr(b'\n', &buffer[at..])?);
            let lines = newline_from(0)?..=newline_from((own.end - own.start) as usize)?;
            check(state, &buffer[lines]).then_some(own.end - own.start)
        };
        let (pieces, fresh) = (self.length.div_ceil(block), || (Vec::new(), start()));
        let states = self.check_pieces(pieces, self.block_bytes + memory, fresh, check_piece)?;
        Some(states.into_iter().map(|(_, state)| state).collect())
    }

    /// Has `check` look at each of `pieces`, on as many threads as fit when each holds `memory`.
    /// It returns the piece's bytes, or `None` to stop them all. A piece is never skipped while
    /// a later one is looked at. Returns each thread's state.
    pub fn check_pieces<S: Send>(
        &self,
        pieces: u64,
        memory: usize,
        start: impl Fn() -> S + Sync,
        check: impl Fn(&mut S, u64) -> Option<u64> + Sync,
    ) -> Option<Vec<S>> {
        let next = AtomicU64::new(0);
        let stopped = AtomicBool::new(false);
        let work = || {
            let mut state = start();
            while !stopped.load(Relaxed)
                && let piece = next.fetch_add(1, Relaxed)
                && piece < pieces
            {
                if !check(&mut state, piece).is_some_and(self.progress) {
                    stopped.store(true, Relaxed);
                }
            }
            state
        };
        let threads = (self.threads.min(MEMORY / memory) as u64).min(pieces);
        let states = thread::scope(|scope| {
            // If a thread cannot be had, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let own = Some(work());
            let others = others.into_iter().map(|other| other.join().ok());
            others.chain([own]).collect::<Option<_>>()
        });
        states.filter(|_| !stopped.into_inner())
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Elsewhere a read at an offset moves the cursor, which the caller still needs.
#[cfg(not(unix))]
fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
