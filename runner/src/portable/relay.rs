//! An interaction on threads: each direction has a reader that never stops and a writer that may.

use super::process::{Drain, Pauses, Process, lock};
use crate::Side;
use crate::error::{Context, Error};
use crate::launch::Launch;
use crate::report::{Exchange, Report};
use crate::transcript::Transcript;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

/// How long a side's end of output is held back, so that its exit is seen before its peer's.
const END_OF_OUTPUT_DELAY: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Log {
    transcript: Transcript,
    failure: Option<io::Error>,
}

pub(super) fn interact(launches: &[Launch; 2], sent: &[File; 2]) -> Result<Exchange, Error> {
    let log = Arc::new(Mutex::new(Log::default()));
    let direction = |side: Side| -> Result<_, Error> {
        let (source, stdout) = io::pipe().context("create a pipe")?;
        let (peer_stdin, sink) = io::pipe().context("create a pipe")?;
        let copy = sent[side as usize].try_clone().context("share a file")?;
        let limit = launches[side as usize].limits.output_bytes;
        Ok((
            stdout,
            peer_stdin,
            forward(side, source, sink, copy, limit, log.clone())?,
        ))
    };
    let (solution_out, interactor_in, from_solution) = direction(Side::Solution)?;
    let (interactor_out, solution_in, from_interactor) = direction(Side::Interactor)?;
    let mut interactor = Process::start(&launches[1], interactor_in.into(), interactor_out.into())?;
    let mut solution = Process::start(&launches[0], solution_in.into(), solution_out.into())?;

    let [solution_time, interactor_time] = launches.each_ref().map(|launch| launch.limits.time);
    // The interactor's clock starts when the solution's runs out, so that it outlasts a deadlock.
    let allowances = [solution_time, solution_time.saturating_add(interactor_time)];
    let mut reports: [Option<Report>; 2] = [None, None];
    let mut first_to_end = None;
    let mut pauses = Pauses::new();
    let [solution, mut interactor] = loop {
        for (index, process) in [&mut solution, &mut interactor].into_iter().enumerate() {
            if reports[index].is_none()
                && let Some(stop) =
                    process.poll(&launches[index], &sent[index], allowances[index])?
            {
                first_to_end.get_or_insert(Side::BOTH[index]);
                reports[index] = Some(process.finish(stop));
            }
        }
        match reports {
            [Some(solution), Some(interactor)] => break [solution, interactor],
            _ => pauses.sleep(),
        }
    };
    interactor.cpu = interactor.wall.saturating_sub(solution.wall);

    from_solution.wait();
    from_interactor.wait();
    let Log {
        transcript,
        failure,
    } = std::mem::take(&mut *lock(&log));
    failure.map_or(Ok(()), Err).context("store the output")?;
    Ok(Exchange {
        reports: [solution, interactor],
        first_to_end: first_to_end.unwrap_or(Side::Solution),
        transcript: transcript.into_lines(),
    })
}

fn forward(
    side: Side,
    source: PipeReader,
    mut sink: PipeWriter,
    mut copy: File,
    limit: u64,
    log: Arc<Mutex<Log>>,
) -> Result<Drain, Error> {
    let (queue, chunks) = mpsc::channel::<Vec<u8>>();
    let write = move || {
        // A write fails only when the peer has left, and then the rest is of no use to it.
        if chunks
            .iter()
            .try_for_each(|chunk| sink.write_all(&chunk))
            .is_ok()
        {
            std::thread::sleep(END_OF_OUTPUT_DELAY);
        }
    };
    std::thread::Builder::new()
        .spawn(write)
        .context("start a thread")?;
    let mut total = 0;
    Drain::start(source, move |bytes| {
        if total > limit {
            return;
        }
        total += bytes.len() as u64;
        let mut log = lock(&log);
        log.transcript.record(side, bytes);
        if let Err(error) = copy.write_all(bytes) {
            log.failure = Some(error);
        }
        let _ = queue.send(bytes.to_vec());
    })
}
