//! Turns a file into text. This comes before any parsing, because the second byte of a GBK or
//! Shift_JIS character can look like `\` or `]`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::GoNote;
use crate::message::excerpt;

/// The text, and a note if its encoding was a guess or did not quite fit.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<GoNote>) {
    let label = charset_label(bytes);
    let named = label.as_deref().and_then(encoding_named);
    let encoding = named.filter(|named| fits(named, bytes));
    // A byte order mark overrides either.
    let (text, used, damaged) = encoding.unwrap_or_else(|| detect(bytes)).decode(bytes);

    let is_plain = used == UTF_8 && bytes.is_ascii();
    let note = if is_plain || named == Some(used) || Encoding::for_bom(bytes).is_some() {
        damaged.then(|| GoNote::DamagedText(used.name()))
    } else if let Some(label) = label {
        Some(GoNote::EncodingOverruled {
            declared: excerpt(&label),
            used: used.name(),
        })
    } else {
        Some(GoNote::EncodingGuessed(used.name()))
    };
    // SGF has four kinds of line break, and old DOS editors end files with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n");
    (text.replace("\n\r", "\n").replace('\r', "\n"), note)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // chardetng leaves out UTF-16, in which most of a record's characters have a zero byte.
    let pairs = || bytes.chunks_exact(2).take(256);
    for (encoding, high) in [(UTF_16LE, 1), (UTF_16BE, 0)] {
        let is_latin = |pair: &&[u8]| pair[high] == 0 && pair[1 - high] != 0;
        if 2 * pairs().filter(is_latin).count() > pairs().len() {
            return encoding;
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Editors save a record in another encoding and leave `CA` as it was, which then names nothing.
/// A few bad bytes are no sign of that: Fox cuts names off in the middle of a character.
fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return encoding == UTF_8;
    }
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    if encoding == UTF_8 {
        let long = text.chars().filter(|c| c.len_utf8() > 2).count();
        return 2 * text.matches(char::REPLACEMENT_CHARACTER).count() <= long;
    }
    // One bad byte makes chardetng give up on every multi-byte encoding.
    !damaged || detect(bytes).is_single_byte()
}

/// The value of `CA`.
fn charset_label(bytes: &[u8]) -> Option<String> {
    let is_start = |window: &[u8]| window.ends_with(b"CA[") && !window[0].is_ascii_uppercase();
    let value = &bytes[bytes.windows(4).position(is_start)? + 4..];
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    (length > 0).then(|| String::from_utf8_lossy(&value[..length]).into_owned())
}

fn encoding_named(label: &str) -> Option<&'static Encoding> {
    // Windows' names, which the web's list lacks.
    let label = match label.trim().to_ascii_lowercase().as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        _ => label,
    };
    // A label that could be read as ASCII is wrong if it says UTF-16.
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
