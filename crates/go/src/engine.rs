//! Asks a program that speaks the Go Text Protocol which stones are dead.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::message::excerpt;
use crate::point_set::PointSet;
use crate::{Colour, GoBoard};

/// Far more than all the answers about one game, and a bound on a program that never stops talking.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;
/// How long a wait goes on before the caller is asked again whether to stop.
const STOP_POLL: Duration = Duration::from_millis(10);

/// A GTP engine. It is started for each game and killed, with its children, before the count returns.
#[derive(Clone, Debug)]
pub struct Engine {
    /// The program and its arguments, quoted as in a shell but not run by one: `gnugo --mode gtp`.
    pub command: String,
    /// The wall time allowed for one game, from start to last answer.
    pub timeout: Duration,
    /// Is asked all the while whether to give up.
    pub must_stop: fn() -> bool,
}

impl Engine {
    pub(crate) fn dead_stones(&self, board: &GoBoard, komi: f64) -> Result<PointSet> {
        let name = excerpt(&self.command);
        let with_name = |error| anyhow!("engine `{name}`: {error:#}");
        self.ask(board, komi).map_err(with_name)
    }

    fn ask(&self, board: &GoBoard, komi: f64) -> Result<PointSet> {
        ensure!(
            board.width() == board.height() && board.width() <= 25,
            "GTP takes only square boards of up to 25 lines"
        );
        let mut engine = EngineProcess::start(self)?;
        engine.ask(&format!("boardsize {}", board.width()))?;
        engine.ask("clear_board")?;
        engine.ask(&format!("komi {komi}"))?;
        // Every chain of the final position has a liberty, so its stones can be played in any order.
        // Unlike the game's moves, that works for set-up stones and whatever the engine's ko rule.
        for (colour, letter) in [(Colour::Black, 'B'), (Colour::White, 'W')] {
            for stone in board.stones(colour).iter() {
                engine.ask(&format!("play {letter} {}", board.coordinate(stone)))?;
            }
        }
        let request = "final_status_list dead";
        let stone = |word: &str| match board.point_at(word) {
            Some(point) if board.stone(point).is_some() => Ok(point),
            _ => Err(nonsense(request, word)),
        };
        engine.ask(request)?.split_whitespace().map(stone).collect()
    }
}

fn nonsense(request: &str, answer: &str) -> Error {
    let answer = excerpt(answer);
    anyhow!("its answer to `{request}` makes no sense: `{answer}`; is it in GTP mode?")
}

struct EngineProcess<'a> {
    engine: &'a Engine,
    child: Child,
    lines: Receiver<String>,
    started: Instant,
}

impl<'a> EngineProcess<'a> {
    fn start(engine: &'a Engine) -> Result<Self> {
        let words = split(&engine.command);
        let Some((program, arguments)) = words.split_first() else {
            bail!("the command is empty or has an unclosed quote");
        };
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        die_with_parent(&mut command);

        let (sender, lines) = mpsc::channel();
        let child = command.spawn().context("cannot start it")?;
        let mut process = Self {
            engine,
            child,
            lines,
            started: Instant::now(),
        };
        let output = process.child.stdout.take().expect("stdout was piped");
        // A pipe cannot be read with a time-out, but a channel can.
        let forward = move || {
            let mut lines = BufReader::new(output.take(MAX_OUTPUT_BYTES))
                .split(b'\n')
                .map_while(Result::ok);
            lines.try_for_each(|line| sender.send(preprocess(&line)))
        };
        thread::Builder::new()
            .spawn(forward)
            .context("cannot start it")?;
        Ok(process)
    }

    /// Sends a request and returns the text of a successful answer.
    fn ask(&mut self, request: &str) -> Result<String> {
        // The requests about one game are too short to fill a pipe, so this cannot block. If it
        // fails the engine is gone, and its last words below say more than the error does.
        if let Some(input) = &mut self.child.stdin {
            input.write_all(format!("{request}\n").as_bytes()).ok();
        }
        let mut first = String::new();
        while first.trim().is_empty() {
            first = self.line(request)?;
        }
        // No id is sent, but one that follows the sign is no part of the text.
        let after = |sign| {
            let rest = first.trim_start().strip_prefix(sign)?;
            Some(rest.trim_start_matches(|c: char| c.is_ascii_digit()))
        };
        match (after('='), after('?')) {
            (Some(text), _) => self.rest_of_answer(text, request),
            (_, Some(reason)) => bail!("it refused `{request}`: {}", excerpt(reason)),
            _ => Err(nonsense(request, &first)),
        }
    }

    /// Only an empty line ends an answer; one of spaces does not.
    fn rest_of_answer(&self, start: &str, request: &str) -> Result<String> {
        let mut answer = start.to_owned();
        loop {
            match self.line(request)?.as_str() {
                "" => return Ok(answer),
                line => answer.extend([" ", line]),
            }
        }
    }

    fn line(&self, request: &str) -> Result<String> {
        let Engine { timeout, .. } = self.engine;
        while !(self.engine.must_stop)() {
            let left = timeout.saturating_sub(self.started.elapsed());
            match self.lines.recv_timeout(left.min(STOP_POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => ensure!(
                    left > STOP_POLL,
                    "no answer to `{request}` within the time-out of {} s; is it in GTP mode?",
                    timeout.as_secs_f64()
                ),
                Err(_) => bail!("it stopped before answering `{request}`"),
            }
        }
        bail!("it was interrupted")
    }
}

#[cfg(not(windows))]
fn split(command_line: &str) -> Vec<String> {
    shlex::split(command_line).unwrap_or_default()
}

/// A file's path is one word, since many programs are in `Program Files`.
#[cfg(windows)]
fn split(command_line: &str) -> Vec<String> {
    if std::path::Path::new(command_line).is_file() {
        vec![command_line.to_owned()]
    } else {
        winsplit::split(command_line)
    }
}

/// GTP has a controller turn tabs into spaces and drop other control characters, CR among them.
/// Comments exist only in requests.
fn preprocess(line: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(line).replace('\t', " ");
    text.retain(|c| !c.is_ascii_control());
    text
}

impl Drop for EngineProcess<'_> {
    fn drop(&mut self) {
        // The whole group, since engines are often started by a script. The child is not yet
        // reaped, so its id cannot belong to anyone else. These calls fail only if it is gone.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Ctrl-C does not reach another process group, and no destructor runs when it ends this process.
#[cfg(target_os = "linux")]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;

    // SAFETY: between fork and exec this makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}
