//! Receives problems from the Competitive Companion browser extension.

mod http;

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::files;
use gridjudge_judge::units::counted;
use gridjudge_packages::import::{self, Imported, PostedProblem};
use gridjudge_packages::template::Template;
use gridjudge_runner::interrupt;

use crate::cli::Listen;
use crate::{console, wording};
use http::Refusal;

/// The extension posts to each of these. Those of the best-known editors come last.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];
const MAX_CONNECTIONS: usize = 64;
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

static CONNECTIONS: AtomicUsize = AtomicUsize::new(0);

/// Requests are read side by side, so that a stalled one holds up no other, and then written to
/// disk one at a time.
pub fn listen(args: Listen) -> Result<u8> {
    // So that Ctrl-C cannot cut a folder short.
    interrupt::install()?;
    let folder = files::name_of(&args.dir);
    std::fs::create_dir_all(&args.dir)
        .with_context(|| format!("cannot make the folder {folder}"))?;
    let monitor = console::monitor();
    // A mistake shows now, and not when the contest starts.
    Template::of(&args.dir, &monitor)?;
    let listeners = bind(args.port)?;
    let port = listeners[0].local_addr()?.port();
    let (sender, requests) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .for_each(|stream| accept(stream, sender.clone()))
        });
    }
    console::print(&format!(
        "listening on 127.0.0.1:{port}; problems go to {folder}\n"
    ))?;
    let mut received: HashMap<String, u64> = HashMap::new();
    let mut lost = 0;
    loop {
        ensure!(!interrupt::requested(), "interrupted");
        let Ok((stream, posted)) = requests.recv_timeout(INTERRUPT_POLL) else {
            continue;
        };
        let template = Template::of(&args.dir, &monitor).unwrap_or_else(|error| {
            console::warning(&wording::error(&error));
            Template::default()
        });
        match import::write(&args.dir, &posted, &template) {
            Ok(imported) => {
                console::print(&summary(&imported))?;
                http::answer(&stream, Ok(()));
            }
            Err(error) => {
                lost += 1;
                refuse(&stream, Refusal(500, wording::error(&error)));
            }
        }
        let count = received.entry(posted.batch.id.clone()).or_default();
        *count += 1;
        if args.once && *count >= posted.batch.size {
            ensure!(lost == 0, "{} could not be saved", counted(lost, "problem"));
            return Ok(0);
        }
    }
}

fn summary(imported: &Imported) -> String {
    let folder = &imported.folder;
    let name = files::name_of(folder.strip_prefix(".").unwrap_or(folder));
    let mut line = format!("{name}: {}", counted(imported.tests, "test"));
    if imported.kept > 0 {
        line += &format!(
            "; kept {} that had changed",
            counted(imported.kept, "existing file")
        );
    }
    for key in &imported.unnamed {
        line += &format!("; set {key} yourself: no plain file name was sent");
    }
    line + "\n"
}

/// A browser may take `localhost` for either address, so a port is free only if both are.
fn bind(port: Option<u16>) -> Result<Vec<TcpListener>> {
    let try_next = |error: &io::Error| error.kind() == ErrorKind::AddrInUse && port.is_none();
    for &candidate in port.as_ref().map_or(&PORTS[..], std::slice::from_ref) {
        let first = match TcpListener::bind((Ipv4Addr::LOCALHOST, candidate)) {
            Err(error) if try_next(&error) => continue,
            bound => bound.with_context(|| format!("cannot listen on port {candidate}"))?,
        };
        let second = TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port()));
        if !second.as_ref().is_err_and(try_next) {
            return Ok([first].into_iter().chain(second).collect());
        }
    }
    bail!("every port that the extension tries is in use; add one in its options and pass --port")
}

fn accept(stream: TcpStream, sender: Sender<(TcpStream, PostedProblem)>) {
    if CONNECTIONS.load(Ordering::Relaxed) >= MAX_CONNECTIONS {
        return http::answer(&stream, Err(Refusal(503, "too many connections".into())));
    }
    CONNECTIONS.fetch_add(1, Ordering::Relaxed);
    thread::spawn(move || {
        match http::read_body(&stream)
            .and_then(|body| PostedProblem::parse(&body).map_err(|why| Refusal(400, why)))
        {
            Ok(posted) => drop(sender.send((stream, posted))),
            Err(refusal) => {
                refuse(&stream, refusal);
                http::drain(&stream);
            }
        }
        CONNECTIONS.fetch_sub(1, Ordering::Relaxed);
    });
}

fn refuse(stream: &TcpStream, refusal: Refusal) {
    console::say(&format!("refused a request: {}", refusal.1));
    http::answer(stream, Err(refusal));
}
