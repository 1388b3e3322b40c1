//! The `gridjudge` command as users run it. One binary, so that it is linked once.

// Many tests are for Unix alone, and leave their imports behind.
#![cfg_attr(not(unix), allow(unused))]

mod bench;
#[cfg(target_os = "linux")]
mod causes;
mod check;
mod contest;
mod corpus;
mod export;
mod folders;
mod fuzz;
mod fuzz_described;
mod fuzz_folders;
mod fuzz_quality;
mod fuzz_sanitized;
mod fuzz_shapes;
mod go;
mod helpers;
mod independence;
#[cfg(unix)]
mod inherited;
mod judge;
mod listen;
mod other_tools;
mod output_spec;
mod packages;
mod pictures;
#[cfg(unix)]
mod sessions;
mod snapshots;
mod solutions;
mod submit;
mod support;
mod systems;
mod testdata;
mod usage;
#[cfg(unix)]
mod verdicts;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod warm;
#[cfg(unix)]
mod watch;
