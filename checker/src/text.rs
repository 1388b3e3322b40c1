//! Text as people save it, and short safe quotations of it.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Large enough to make system calls rare, small enough to stay in the second-level cache.
const BUFFER: usize = 1 << 17;
const QUOTE_CHARS: usize = 24;

/// A buffered reader of `source` that turns UTF-16 into UTF-8. A byte order mark is kept.
pub fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let utf16 = matches!(start[..], [0xFF, 0xFE] | [0xFE, 0xFF]);
    let source = Cursor::new(start).chain(source);
    Ok(if utf16 {
        let decoder = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source);
        Box::new(BufReader::new("\u{feff}".as_bytes().chain(decoder)))
    } else {
        Box::new(BufReader::with_capacity(BUFFER, source))
    })
}

/// A file's contents as a judge would store them: UTF-8, no byte order mark, LF line ends.
pub fn cleaned(source: impl Read) -> io::Result<Vec<u8>> {
    let mut clean = Vec::new();
    clean_into(source, &mut clean)?;
    Ok(clean)
}

/// Writes what [`cleaned`] returns, in large pieces, and holds only one of them at a time.
pub fn clean_into(source: impl Read, sink: &mut impl Write) -> io::Result<()> {
    let decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    let mut source = BufReader::with_capacity(BUFFER, decoder);
    let mut clean = Vec::new();
    let mut last = b'\n';
    loop {
        let chunk = match source.fill_buf() {
            Ok([]) => break,
            Ok(chunk) => chunk,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Err(cause) => return Err(cause),
        };
        clean.clear();
        // A return that ended the last piece was held back, until it was known what follows.
        if last == b'\r' && chunk[0] != b'\n' {
            clean.push(b'\r');
        }
        append_without_returns(chunk, &mut clean);
        sink.write_all(&clean)?;
        let length = chunk.len();
        last = chunk[length - 1];
        source.consume(length);
    }
    sink.write_all(if last == b'\n' { b"" } else { b"\n" })
}

/// Leaves out each carriage return that ends a line or the `chunk`.
fn append_without_returns(chunk: &[u8], clean: &mut Vec<u8>) {
    let mut start = 0;
    for index in memchr::memchr_iter(b'\r', chunk) {
        if matches!(chunk.get(index + 1), None | Some(b'\n')) {
            clean.extend_from_slice(&chunk[start..index]);
            start = index + 1;
        }
    }
    clean.extend_from_slice(&chunk[start..]);
}

/// `bytes` without the start of a character that their end cuts short.
pub(crate) fn without_cut_character(bytes: &[u8]) -> &[u8] {
    let is_cut = |&start: &usize| {
        let error = str::from_utf8(&bytes[start..]).err();
        error.is_some_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    let cut = (bytes.len().saturating_sub(3)..bytes.len()).find(is_cut);
    &bytes[..cut.unwrap_or(bytes.len())]
}

/// `text` with every character that is invisible, or could steer a terminal, written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// The start of `bytes`, printable and in quotation marks.
pub fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * QUOTE_CHARS + 4)]);
    let start: String = text.chars().take(QUOTE_CHARS).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", printable(&start))
}

/// `count` and `noun`, with an s where one is due.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_clean_to_the_same_text() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            let units = "\u{feff}1 2\r\n棋\r\n".encode_utf16();
            units.flat_map(to_bytes).collect()
        };
        let forms = [
            "1 2\n棋".into(),
            "\u{feff}1 2\r\n棋\r\n".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for form in forms {
            assert_eq!(cleaned(&form[..]).unwrap(), "1 2\n棋\n".as_bytes());
        }
        assert_eq!(cleaned(&b""[..]).unwrap(), b"");
    }

    #[test]
    fn cleaning_is_the_same_wherever_the_pieces_end() {
        let text = b"\xef\xbb\xbfa\r\r\n\xff\rb\r\n\r\n\r\r";
        for cut in 0..=text.len() {
            let clean = cleaned(text[..cut].chain(&text[cut..])).unwrap();
            assert_eq!(clean, b"a\r\n\xff\rb\n\n\r\n", "cut at {cut}");
        }
    }

    #[test]
    fn quotations_are_short_and_inert() {
        assert_eq!(quote(b"a\x1b[2J'"), r#""a\u{1b}[2J'""#);
        assert_eq!(
            quote("2\u{a0}\u{202e}棋".as_bytes()),
            r#""2\u{a0}\u{202e}棋""#
        );
        assert_eq!(quote(&[b'x'; 24]), format!("\"{}\"", "x".repeat(24)));
        let long = "🁣".repeat(25);
        assert_eq!(quote(long.as_bytes()), format!("\"{}...\"", "🁣".repeat(24)));
    }
}
