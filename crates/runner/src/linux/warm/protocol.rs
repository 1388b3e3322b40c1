//! What the runner and a server say to each other. The servers are in `servers/`.
//!
//! Beside its standard streams a server has, from descriptor 197 on: a file with the arguments of the
//! next run, each ended by a NUL; a pipe on which each byte asks for a run; a pipe for replies; and,
//! for Python, the native server as a library. It replies once when it is ready, and once a run.

use std::io::Read;
use std::time::Duration;

pub(super) const LIBRARY_PATH: &str = "/proc/self/fd/200";
pub(super) const MAX_ARGUMENT_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Default)]
pub(super) struct ServerUsage {
    pub cpu: Duration,
    pub peak_bytes: u64,
}

pub(super) enum ServerReply {
    /// With the time and memory that start-up used.
    Ready(ServerUsage),
    Exited {
        status: i32,
        used_files: bool,
        usage: ServerUsage,
    },
    /// Only a new process can tell how this run ends. The server is ready for the next.
    Inconclusive,
    /// The program does something that this server cannot undo.
    Fallback(String),
}

impl ServerReply {
    /// Reads one reply and no more, since a keeper's can follow its worker's at once. A reply is
    /// one write: four bytes (kind, status, whether files were used, the reason's length),
    /// microseconds and kilobytes in four little-endian bytes each, and then the reason.
    pub fn read(pipe: &mut impl Read) -> Option<ServerReply> {
        let mut head = [[0; 4]; 3];
        pipe.read_exact(head.as_flattened_mut()).ok()?;
        let [[kind, status, used_files, length], microseconds, kilobytes] = head;
        let mut reason = vec![0; length.into()];
        pipe.read_exact(&mut reason).ok()?;
        let usage = ServerUsage {
            cpu: Duration::from_micros(u32::from_le_bytes(microseconds).into()),
            peak_bytes: u64::from(u32::from_le_bytes(kilobytes)) << 10,
        };
        Some(match kind {
            0 => ServerReply::Ready(usage),
            1 => ServerReply::Exited {
                status: status.into(),
                used_files: used_files != 0,
                usage,
            },
            2 => ServerReply::Inconclusive,
            3 => ServerReply::Fallback(String::from_utf8_lossy(&reason).into_owned()),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_ends_before_the_next_reply() {
        let fallback = [&[3, 0, 0, 5][..], &[0; 8], b"timer"].concat();
        let inconclusive = [2, 1, 1, 0, 9, 9, 9, 9, 9, 9, 9, 9];
        let pipe = &mut fallback.as_slice().chain(&inconclusive[..]);
        let replies = [(); 3].map(|()| ServerReply::read(pipe));
        assert!(matches!(&replies[0], Some(ServerReply::Fallback(reason)) if reason == "timer"));
        assert!(matches!(replies[1], Some(ServerReply::Inconclusive)));
        assert!(replies[2].is_none());
    }
}
