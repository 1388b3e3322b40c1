//! The command line that starts a program's server instead of the program.

use super::protocol::LIBRARY_PATH;
use crate::launch::Launch;
use crate::warmth::ServerKind;
use crate::{Job, Language, Warmth};
use std::ffi::OsString;

const PYTHON_SERVER: &str = include_str!("../../../servers/server.py");

/// Turns the launch of a job into that of its server, or says why there is none.
pub(super) fn for_server(
    launch: &mut Launch,
    job: &Job,
    kind: &ServerKind,
    level: Warmth,
) -> Result<(), String> {
    let mode = match (level, job.program.language) {
        (Warmth::Persistent, Some(Language::Rust)) => "r",
        (Warmth::Persistent, _) => "p",
        _ => "f",
    };
    let mode = ("GRIDJUDGE_WARM", mode.into());
    let own_args = launch.args.len() - job.args.len();
    match kind {
        ServerKind::Linked => launch.env.push(mode),
        ServerKind::Python => {
            if std::env::var_os("LD_PRELOAD").is_some_and(|libraries| !libraries.is_empty()) {
                return Err("LD_PRELOAD is set".to_owned());
            }
            launch.args.truncate(own_args);
            let script_at = own_args - 1;
            (launch.args).splice(script_at..script_at, ["-c".into(), PYTHON_SERVER.into()]);
            (launch.env).extend([mode, ("LD_PRELOAD", LIBRARY_PATH.into())]);
        }
        ServerKind::Java(classes) => {
            let classes = (**classes).clone()?;
            launch.add_own_file(&classes);
            launch.args.truncate(own_args);
            let names_code = |word: &OsString| word == "-cp" || word == "-jar";
            let at = launch.args.iter().rposition(names_code).unwrap_or(0);
            let server = ["-cp".into(), classes.into(), "gridjudge.Server".into()];
            launch.args.splice(at..=at, server);
        }
    }
    Ok(())
}
