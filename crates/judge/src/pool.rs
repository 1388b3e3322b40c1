//! Worker threads, whose results do not depend on how many there are.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use gridjudge_runner::{Job, Outcome, Runner};

use crate::monitor::Monitor;

/// How a worker starts programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaunchMode {
    /// In a new process, with time and memory measured for the report.
    Measured,
    /// In a new process that starts a little faster, with only a rough figure for memory.
    Quick,
    /// As `Quick`, but programs are kept alive between runs where they can be.
    Warm,
}

impl LaunchMode {
    pub(crate) fn measures(self) -> bool {
        self == LaunchMode::Measured
    }
}

/// What one thread keeps from job to job.
pub struct Worker {
    runner: Option<Runner>,
    pub monitor: Monitor,
    pub launch_mode: LaunchMode,
    /// For the output of a solution that runs in this process.
    pub(crate) spare_buffer: Vec<u8>,
}

impl Worker {
    pub fn new(monitor: &Monitor, launch_mode: LaunchMode) -> Worker {
        Worker {
            runner: None,
            monitor: monitor.clone(),
            launch_mode,
            spare_buffer: Vec::new(),
        }
    }

    pub(crate) fn runner(&mut self) -> Result<&mut Runner> {
        self.monitor.ensure_not_cancelled()?;
        let runner = self.runner.take().map_or_else(Runner::new, Ok)?;
        Ok(self.runner.insert(runner))
    }

    pub fn run(&mut self, job: &Job) -> Result<Outcome> {
        Ok(self.runner()?.run(job)?)
    }

    /// Does `work` with every run in a new process.
    pub fn in_new_processes<T>(&mut self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let usual = self.launch_mode;
        if usual == LaunchMode::Warm {
            self.launch_mode = LaunchMode::Quick;
        }
        let done = work(self);
        self.launch_mode = usual;
        done
    }

    /// A folder that is removed with the worker.
    pub(crate) fn files_dir(&mut self) -> Result<PathBuf> {
        Ok(self.runner()?.files_dir().to_owned())
    }

    /// Writes a file for a program to read, and returns its path.
    pub fn hand_over(&mut self, name: &str, mut contents: impl Read) -> Result<PathBuf> {
        let path = self.files_dir()?.join(name);
        // Writing over the last one costs far less than a new file, or than emptying it on ext4.
        let is_plain = |file: fs::Metadata| file.is_file() && !file.permissions().readonly();
        if !path.symlink_metadata().is_ok_and(is_plain) {
            let _ = fs::remove_file(&path);
        }
        let mut write = || {
            let mut options = File::options();
            let mut file = options
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            let length = io::copy(&mut contents, &mut file)?;
            file.set_len(length)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A thread pool: one `Worker` for each program that may run at once.
pub struct Pool(Vec<Worker>);

impl Pool {
    pub fn new(jobs: usize, monitor: &Monitor, launch_mode: LaunchMode) -> Pool {
        Pool(
            (0..jobs)
                .map(|_| Worker::new(monitor, launch_mode))
                .collect(),
        )
    }

    pub fn monitor(&self) -> Monitor {
        self.0[0].monitor.clone()
    }

    pub fn jobs(&self) -> usize {
        self.0.len()
    }

    pub fn launch_mode(&self) -> LaunchMode {
        self.0[0].launch_mode
    }

    /// For work that must not run beside any other.
    pub fn one_worker(&mut self) -> &mut Worker {
        &mut self.0[0]
    }

    /// The earliest item for which `work` finds something or fails, with its position.
    ///
    /// Items are handed out in order and every one that is started is finished, so nothing before
    /// the winner can have been missed.
    pub fn find_first<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) -> Result<Option<R>> + Sync,
    ) -> Result<Option<(usize, R)>> {
        let queue = Mutex::new(items.enumerate().fuse());
        let stop = AtomicBool::new(false);
        let serve = |worker: &mut Worker| {
            // However this thread ends, a panic included, the others take no more.
            let _stop_others = SetOnDrop(&stop);
            while !stop.load(Ordering::Relaxed) {
                let (index, item) = queue.lock().ok()?.next()?;
                if let Some(found) = work(worker, item).transpose() {
                    return Some((index, found));
                }
            }
            None
        };
        let earliest = std::thread::scope(|scope| {
            let (own, others) = self.0.split_first_mut()?;
            // Where the system grants fewer threads, the rest do the work.
            let spawn = |worker| {
                std::thread::Builder::new()
                    .spawn_scoped(scope, || serve(worker))
                    .ok()
            };
            let threads: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let own = serve(own);
            let ends = threads.into_iter().map(|thread| thread.join());
            let found =
                ends.filter_map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            found.chain(own).min_by_key(|found| found.0)
        });
        earliest
            .map(|(index, found)| Ok((index, found?)))
            .transpose()
    }

    /// Every item's result, in order.
    pub fn map<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (sender, results) = std::sync::mpsc::channel();
        self.find_first(items.enumerate(), move |worker, (index, item)| {
            let _ = sender.send((index, work(worker, item)?));
            Ok(None::<()>)
        })?;
        let mut results: Vec<_> = results.into_iter().collect();
        results.sort_by_key(|result| result.0);
        Ok(results.into_iter().map(|result| result.1).collect())
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_find_wins_even_if_it_comes_in_last() {
        let later_one_found = std::sync::Barrier::new(2);
        let work = |_: &mut Worker, item: u32| {
            if item == 3 || item == 9 {
                later_one_found.wait();
                return Ok(Some(item));
            }
            Ok(None)
        };
        let mut pool = Pool::new(4, &Monitor::silent(), LaunchMode::Quick);
        assert_eq!(pool.find_first(0.., work).unwrap(), Some((3, 3)));
    }
}
