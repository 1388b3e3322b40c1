//! The helper process's life: serve requests until the harness is gone, then clean up.

use super::protocol::{Channel, Reply, Request, poll};
use super::spawn::Spawner;
use super::supervise::supervise;
use rustix::event::{PollFd, PollFlags};
use rustix::process::{getpid, set_child_subreaper};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::Path;

pub(super) fn main(scratch: &Path) -> ! {
    let socket = io::stdin();
    // The variable could also have been set by hand, and then the folder is not ours to remove.
    if rustix::net::sockopt::socket_type(&socket) != Ok(rustix::net::SocketType::SEQPACKET) {
        eprintln!(
            "error: {} is for internal use; unset it",
            super::HELPER_VARIABLE
        );
        std::process::exit(3);
    }
    // Serving always ends in an error, and the usual one is that the harness has hung up.
    let _ = serve(socket.as_fd());
    let _ = crate::scratch::remove(scratch);
    std::process::exit(0)
}

fn serve(socket: BorrowedFd) -> io::Result<()> {
    let mut channel = Channel::new(socket.try_clone_to_owned()?);
    let signals = Signals::catch()?;
    set_child_subreaper(Some(getpid()))?;
    let _ = rustix::thread::set_name(c"gridjudge-help");
    let mut spawner = Spawner::new()?;
    loop {
        let mut files = [
            PollFd::new(&channel, PollFlags::IN),
            PollFd::new(&signals.quit, PollFlags::IN),
        ];
        poll(&mut files, None)?;
        if !files[1].revents().is_empty() {
            return Ok(());
        }
        if let (Request::Run(task), streams) = channel.receive()? {
            let reply: Reply = <[OwnedFd; 2]>::try_from(streams)
                .map_err(|_| io::Error::from_raw_os_error(libc::EMFILE))
                .and_then(|streams| supervise(&task, streams, &mut spawner, &signals, &channel))
                .map_err(|error| error.raw_os_error().unwrap_or(libc::EIO));
            channel.send(&reply, &[])?;
        }
    }
}

/// Signals as files that can be polled.
pub(super) struct Signals {
    /// Readable when a child has ended.
    pub child: OwnedFd,
    /// Readable, for good, once the helper has been told to quit.
    pub quit: OwnedFd,
}

impl Signals {
    fn catch() -> io::Result<Signals> {
        // An ignored signal stays ignored across `exec`, and programs must start with none.
        for signal in 1..32 {
            // SAFETY: the default action involves no code of ours.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(Signals {
            child: signal_file(&[libc::SIGCHLD])?,
            quit: signal_file(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT])?,
        })
    }
}

fn signal_file(signals: &[libc::c_int]) -> io::Result<OwnedFd> {
    // SAFETY: the set is a live local that `sigemptyset` initialises, and the descriptor is new.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_BLOCK, &set, std::ptr::null_mut());
        match libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
            -1 => Err(io::Error::last_os_error()),
            file => Ok(OwnedFd::from_raw_fd(file)),
        }
    }
}
