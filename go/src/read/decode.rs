//! Finds a file's encoding. This comes before any parsing, because the second byte of a GBK or
//! Shift_JIS character can look like `\` or `]`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Note;
use crate::error::excerpt;

/// The text, and a note if its encoding was a guess or did not quite fit.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<Note>) {
    let (encoding, note) = choose(bytes);
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    let note = note.or(damaged.then(|| Note::DamagedText(encoding.name())));
    // Old Macs end lines with CR alone, and old DOS editors end files with Ctrl-Z.
    let text = text
        .trim_end_matches(['\0', '\x1a'])
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    (text, note)
}

fn choose(bytes: &[u8]) -> (&'static Encoding, Option<Note>) {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding, None);
    }
    if let Some(encoding) = utf16_without_bom(bytes) {
        return (encoding, Some(Note::EncodingGuessed(encoding.name())));
    }
    if bytes.is_ascii() {
        return (UTF_8, None);
    }
    let label = declared_label(bytes);
    let declared = label.as_deref().and_then(encoding_named);
    let used = match declared {
        // Editors convert a file to UTF-8 and leave CA alone; other text is hardly ever valid UTF-8.
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        Some(encoding) if encoding != UTF_8 && !encoding.decode_without_bom_handling(bytes).1 => {
            encoding
        }
        Some(encoding) if encoding == UTF_8 && is_mostly_utf8(bytes) => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            let guess = detector.guess(None, Utf8Detection::Deny);
            // One bad byte makes the detector give up on the right multi-byte encoding.
            declared
                .filter(|&encoding| encoding != UTF_8 && guess.is_single_byte())
                .unwrap_or(guess)
        }
    };
    let note = match label {
        _ if declared == Some(used) => None,
        Some(label) => Some(Note::EncodingOverruled {
            declared: excerpt(&label),
            used: used.name(),
        }),
        None => Some(Note::EncodingGuessed(used.name())),
    };
    (used, note)
}

/// Records are mostly ASCII, so in UTF-16 every other byte is zero.
fn utf16_without_bom(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(256);
    let mostly_zero = |at: usize| {
        pairs()
            .filter(|pair| pair[at] == 0 && pair[1 - at] != 0)
            .count()
            * 2
            > pairs().len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|&(at, _)| mostly_zero(at))
        .map(|(_, encoding)| encoding)
}

fn declared_label(bytes: &[u8]) -> Option<String> {
    let is_start = |window: &[u8]| window.ends_with(b"CA[") && !window[0].is_ascii_uppercase();
    let value = &bytes[bytes.windows(4).position(is_start)? + 4..];
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    (length > 0).then(|| String::from_utf8_lossy(&value[..length]).into_owned())
}

fn encoding_named(label: &str) -> Option<&'static Encoding> {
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

/// Fox cuts names off in the middle of a character.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= broken
}
