//! A copy of this executable that does one job for the cache, and may outlive the harness.
//!
//! It runs only a compiler, on directives that have just compiled, under the usual limits. It stays
//! in the harness's process group, so that Ctrl-C ends it too. Only Linux has one.

use crate::Error;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Hash, Serialize, Deserialize)]
pub(super) struct HeaderRequest {
    pub compiler: PathBuf,
    pub flags: Vec<String>,
    pub is_confined: bool,
    pub directives: String,
}

type Work = fn(HeaderRequest) -> Result<(), Error>;

#[cfg(target_os = "linux")]
pub(super) use linux::{serve, start};

#[cfg(not(target_os = "linux"))]
pub(super) fn start(_cache: &Path, _request: &HeaderRequest) {}

#[cfg(not(target_os = "linux"))]
pub(super) fn serve(_work: Work) {}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};
    use std::sync::atomic::{AtomicBool, Ordering};

    const PROCESS_NAME: &str = "gridjudge-precompile";
    /// With less room on the disk, the job's files might crowd out the user's.
    const SPARE_BYTES: u64 = 1 << 30;

    /// Whether a copy would be caught by [`serve`], rather than run the caller's `main`.
    static IS_SERVED: AtomicBool = AtomicBool::new(false);

    /// Starts the copy. The job is never needed, so failing to is no error.
    pub fn start(cache: &Path, request: &HeaderRequest) {
        let room = rustix::fs::statvfs(cache).map_or(0, |disk| disk.f_bavail * disk.f_frsize);
        if !IS_SERVED.load(Ordering::SeqCst) || room < SPARE_BYTES {
            return;
        }
        let Ok(request) = serde_json::to_string(request) else {
            return;
        };
        let copy = Command::new("/proc/self/exe")
            .arg0(PROCESS_NAME)
            .arg(request)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        if let Ok(mut copy) = copy {
            let _ = std::thread::Builder::new().spawn(move || copy.wait());
        }
    }

    /// In the copy, does the work and exits. Anywhere else, returns at once.
    pub fn serve(work: Work) {
        IS_SERVED.store(true, Ordering::SeqCst);
        let mut args = std::env::args_os();
        if args.next().is_none_or(|name| name != PROCESS_NAME) {
            return;
        }
        // SAFETY: this is the start of `main`, so nothing owns a descriptor or handles a signal.
        unsafe {
            // Whoever waits on a pipe or a lock that the harness inherited must not wait for us.
            libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, 0);
            // An editor closes its terminal as soon as the command has ended.
            libc::signal(libc::SIGHUP, libc::SIG_IGN);
        }
        let _ = rustix::process::nice(10);
        let request = serde_json::from_slice(args.next().unwrap_or_default().as_encoded_bytes());
        let is_done = request.is_ok_and(|request| work(request).is_ok());
        std::process::exit((!is_done).into());
    }
}
