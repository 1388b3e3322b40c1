//! An output that can be read any number of times.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_runner::Output;

use crate::files;
use crate::units::MB;

const MAX_PIPED: u64 = 256 * MB;

pub enum Captured {
    Bytes(Vec<u8>),
    Stored(Output),
    /// As the user saved it, perhaps in UTF-16.
    File(PathBuf),
}

/// Puts off a failure to open until the first read.
struct Unreadable(String);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other(self.0.clone()))
    }
}

impl Captured {
    /// A regular file is read where it is. Anything else can be read only once, so it is kept.
    pub fn of_path(path: &Path) -> Result<Captured> {
        if path.is_file() && !files::is_stdin(path) {
            return files::open(path).map(|_| Captured::File(path.to_owned()));
        }
        let mut text = Vec::new();
        gridjudge_checker::text::decoded(&files::read(path, MAX_PIPED)?[..])?
            .read_to_end(&mut text)?;
        Ok(Captured::Bytes(text))
    }

    pub fn len(&self) -> u64 {
        match self {
            Captured::Bytes(bytes) => bytes.len() as u64,
            Captured::Stored(output) => output.len(),
            Captured::File(path) => path.metadata().map_or(0, |file| file.len()),
        }
    }

    pub fn reader(&self) -> Box<dyn BufRead + '_> {
        match self {
            Captured::Bytes(bytes) => Box::new(&bytes[..]),
            Captured::File(path) => files::open_text(path)
                .unwrap_or_else(|error| Box::new(BufReader::new(Unreadable(format!("{error:#}"))))),
            Captured::Stored(output) => {
                let capacity = output.len().clamp(1, 1 << 17) as usize;
                Box::new(BufReader::with_capacity(capacity, output.reader()))
            }
        }
    }

    /// At most `limit` bytes from the start.
    pub fn start(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader().take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
