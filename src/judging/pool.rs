//! Worker threads, whose results do not depend on how many there are.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use gridjudge_runner::Runner;

/// What one thread keeps from job to job.
#[derive(Default)]
pub struct Worker {
    runner: Option<Runner>,
    /// For the output of a solution that runs in this process.
    pub spare_buffer: Vec<u8>,
}

impl Worker {
    pub fn runner(&mut self) -> Result<&mut Runner> {
        let runner = self.runner.take().map_or_else(Runner::new, Ok)?;
        Ok(self.runner.insert(runner))
    }
}

pub struct Pool(Vec<Worker>);

impl Pool {
    pub fn new(jobs: usize) -> Pool {
        Pool((0..jobs).map(|_| Worker::default()).collect())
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
            let threads: Vec<_> = self
                .0
                .iter_mut()
                .map(|w| scope.spawn(|| serve(w)))
                .collect();
            let ends = threads.into_iter().map(|thread| thread.join());
            let found =
                ends.filter_map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            found.min_by_key(|found| found.0)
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
        assert_eq!(Pool::new(4).find_first(0.., work).unwrap(), Some((3, 3)));
    }
}
