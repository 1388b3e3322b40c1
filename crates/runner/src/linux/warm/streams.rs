//! The files and pipes that a server keeps for all its runs.

use super::protocol::ServerReply;
use crate::Output;
use crate::error::{Context, Error};
use crate::excerpt::StderrExcerpt;
use crate::linux::protocol::poll;
use crate::linux::supervise::read_some;
use crate::output::nameless_file;
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{Mode, OFlags, fcntl_setfl};
use rustix::pipe::{PipeFlags, pipe_with};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Duration;

/// Output below this size is handed over as bytes, and any other as a file.
const SMALL_OUTPUT: usize = 64 << 10;

/// Those of standard input and output, as in a fresh run. Standard error is always a pipe.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StreamKind {
    Files,
    /// Of these we hold the ends for reading, which do not block.
    Pipes,
}

pub(super) struct Streams {
    kind: StreamKind,
    stdin: File,
    stdout: File,
    stderr: OwnedFd,
    arguments: File,
    last_arguments: Vec<OsString>,
    requests: File,
    /// Held so that asking a dead server raises no SIGPIPE.
    _requests_read: OwnedFd,
    replies: File,
}

/// The result of waiting for a server's reply.
pub(super) enum ServerEvent {
    Nothing,
    ServerReply(ServerReply),
    /// The server has died, or its reply is malformed.
    End,
}

impl Streams {
    /// Also returns the server's ends, in the order of its descriptors.
    pub fn new(
        kind: StreamKind,
        output_bytes: u64,
        folder: &Path,
    ) -> Result<(Streams, Vec<OwnedFd>), Error> {
        let (stdin, arguments) = (nameless_file(0, folder)?, nameless_file(0, folder)?);
        let stdout = nameless_file(output_bytes, folder)?;
        let connect = || {
            let pipe = || pipe_with(PipeFlags::CLOEXEC);
            let (stderr, requests, replies) = (pipe()?, pipe()?, pipe()?);
            fcntl_setfl(&stderr.0, OFlags::NONBLOCK)?;
            let (their_stdin, their_stdout, stdin, stdout) = match kind {
                StreamKind::Files => {
                    let theirs = (stdin.try_clone()?.into(), stdout.try_clone()?.into());
                    (theirs.0, theirs.1, stdin, stdout)
                }
                StreamKind::Pipes => {
                    let (input, output) = (pipe()?.0, pipe()?);
                    let stdin = reopen(&input, OFlags::RDONLY)?;
                    (input, output.1, stdin, reopen(&output.0, OFlags::RDONLY)?)
                }
            };
            let theirs = vec![
                their_stdin,
                their_stdout,
                stderr.1,
                arguments.try_clone()?.into(),
                requests.0.try_clone()?,
                replies.1,
            ];
            let ours = Streams {
                kind,
                stdin,
                stdout,
                stderr: stderr.0,
                arguments,
                last_arguments: Vec::new(),
                requests: requests.1.into(),
                _requests_read: requests.0,
                replies: replies.0.into(),
            };
            io::Result::Ok((ours, theirs))
        };
        connect().context("connect a warm process")
    }

    pub fn request(&mut self, input: &[u8], arguments: &[OsString]) -> io::Result<()> {
        if arguments != self.last_arguments {
            let ended = arguments
                .iter()
                .flat_map(|it| [it.as_encoded_bytes(), b"\0"]);
            replace(&self.arguments, &Vec::from_iter(ended).concat())?;
            arguments.clone_into(&mut self.last_arguments);
        }
        match self.kind {
            StreamKind::Files => replace(&self.stdin, input).and_then(|()| self.stdin.rewind())?,
            // What the last run left unread. This ends in an error, as the pipe does not block.
            StreamKind::Pipes => drop(io::copy(&mut self.stdin, &mut io::sink())),
        }
        self.requests.write_all(&[0])
    }

    /// A new end for writing to its input. Closing that ends the input of this run alone.
    pub fn input_pipe(&self) -> io::Result<File> {
        reopen(&self.stdin, OFlags::WRONLY)
    }

    pub fn output_pipe(&self) -> io::Result<File> {
        self.stdout.try_clone()
    }

    /// What [`Streams::listen`] waits on.
    pub fn news(&self) -> [BorrowedFd<'_>; 2] {
        [self.replies.as_fd(), self.stderr.as_fd()]
    }

    /// Waits up to `timeout` for a reply, or for something on standard error.
    pub fn listen(
        &mut self,
        timeout: Duration,
        stderr: &mut StderrExcerpt,
    ) -> io::Result<ServerEvent> {
        // Looked at in this order, so that all that was written before a reply is seen with it.
        let mut files = (self.news()).map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        poll(&mut files, Some(timeout))?;
        let [replied, complained] = files.map(|file| !file.revents().is_empty());
        // Four reads empty a full pipe. Bounded, since a stray process could write for ever.
        for _ in 0..64 {
            if !complained || !read_some(&self.stderr, stderr) {
                break;
            }
        }
        if !replied {
            return Ok(ServerEvent::Nothing);
        }
        Ok(ServerReply::read(&mut self.replies).map_or(ServerEvent::End, ServerEvent::ServerReply))
    }

    pub fn written(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// What a run wrote. The file is left empty for the next.
    pub fn take_output(&mut self, folder: &Path) -> Result<Output, Error> {
        const ACTION: &str = "read the output";
        let mut buffer = [MaybeUninit::uninit(); SMALL_OUTPUT];
        let (head, rest) = rustix::io::pread(&self.stdout, &mut buffer, 0).context(ACTION)?;
        let output = if rest.is_empty() {
            let mut copy = nameless_file(self.written().context(ACTION)?, folder)?;
            let copied =
                (self.stdout.rewind()).and_then(|()| io::copy(&mut self.stdout, &mut copy));
            copied.context(ACTION)?;
            Output::new(copy)?
        } else {
            Output::of_bytes(head.to_vec())
        };
        (self.stdout.set_len(0).and_then(|()| self.stdout.rewind())).context(ACTION)?;
        Ok(output)
    }

    /// Undoes `O_APPEND` and the like, which a forked run may have set for all.
    pub fn reset_flags(&self) -> io::Result<()> {
        if self.kind == StreamKind::Files {
            fcntl_setfl(&self.stdin, OFlags::empty())?;
            fcntl_setfl(&self.stdout, OFlags::empty())?;
        }
        Ok(())
    }
}

fn replace(file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all_at(bytes, 0)?;
    file.set_len(bytes.len() as u64)
}

/// An end of the same pipe with flags of its own, which does not block.
fn reopen(pipe: &impl AsRawFd, access: OFlags) -> io::Result<File> {
    let path = format!("/proc/self/fd/{}", pipe.as_raw_fd());
    let flags = access | OFlags::NONBLOCK | OFlags::CLOEXEC;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}
