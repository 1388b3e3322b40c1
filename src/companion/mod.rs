//! Receives problems from the Competitive Companion browser extension.

mod http;
mod import;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::cli::Listen;
use crate::{console, files};
use http::Refusal;
use import::Posted;

/// The extension posts to each of these. Those of the best-known editors come last.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];
const MAX_CONNECTIONS: usize = 64;

static CONNECTIONS: AtomicUsize = AtomicUsize::new(0);

/// Requests are read side by side, so that a stalled one holds up no other, and then written to
/// disk one at a time.
pub fn listen(args: Listen) -> Result<u8> {
    let folder = files::name_of(&args.dir);
    std::fs::create_dir_all(&args.dir)
        .with_context(|| format!("cannot make the folder {folder}"))?;
    let listener = bind(args.port)?;
    let port = listener.local_addr()?.port();
    let (sender, requests) = mpsc::channel();
    // A browser may take `localhost` for either address.
    for listener in [
        Some(listener),
        TcpListener::bind((Ipv6Addr::LOCALHOST, port)).ok(),
    ]
    .into_iter()
    .flatten()
    {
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
    for (stream, posted) in requests {
        match import::write(&args.dir, &posted) {
            Ok(summary) => {
                console::print(&format!("{summary}\n"))?;
                http::answer(&stream, Ok(()));
            }
            Err(error) => refuse(&stream, Refusal(500, format!("{error:#}"))),
        }
        let count = received.entry(posted.batch.id.clone()).or_default();
        *count += 1;
        if args.once && *count >= posted.batch.size {
            break;
        }
    }
    Ok(0)
}

fn bind(port: Option<u16>) -> Result<TcpListener> {
    for &candidate in port.as_ref().map_or(&PORTS[..], std::slice::from_ref) {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, candidate)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && port.is_none() => {}
            bound => return bound.with_context(|| format!("cannot listen on port {candidate}")),
        }
    }
    bail!("every port that the extension tries is in use; add one in its options and pass --port")
}

fn accept(stream: TcpStream, sender: Sender<(TcpStream, Posted)>) {
    if CONNECTIONS.load(Ordering::Relaxed) >= MAX_CONNECTIONS {
        return http::answer(&stream, Err(Refusal(503, "too many connections".into())));
    }
    CONNECTIONS.fetch_add(1, Ordering::Relaxed);
    thread::spawn(move || {
        match http::read_body(&stream)
            .and_then(|body| Posted::parse(&body).map_err(|why| Refusal(400, why)))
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
    console::note(&format!("refused a request: {}", refusal.1));
    http::answer(stream, Err(refusal));
}
