//! Splits a C++ source into its leading directives, which can be precompiled, and the rest.
//!
//! Both parts are compiled away from the source's folder, and must mean what they meant there.
//! Whatever makes that doubtful ends the preamble, or leaves the source whole.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Saying these twice changes nothing. Any other pragma ends the preamble.
const REPEATABLE_PRAGMAS: [&str; 7] = [
    "GCC optimize",
    "GCC target",
    "GCC diagnostic ignored",
    "comment",
    "warning",
    "region",
    "endregion",
];
/// `#pragma GCC optimize` changes these, and `reset_options` does not put them all back.
const OPTIMIZER_MACROS: &str = "__OPTIMIZE__ __OPTIMIZE_SIZE__ __FAST_MATH__ __SUPPORT_SNAN__ \
    __NO_MATH_ERRNO__ __FINITE_MATH_ONLY__ __RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ \
    __NO_TRAPPING_MATH__ __ASSOCIATIVE_MATH__ __ROUNDING_MATH__";
/// These would tell of the copy that is compiled.
const ABOUT_THE_FILE: [&str; 2] = ["__BASE_FILE__", "__TIMESTAMP__"];

#[derive(Clone, Default)]
pub(super) struct Preamble {
    /// Without the comments between them, so that sources from one template share it.
    pub directives: String,
    pub includes_own_file: bool,
    /// GCC does not save all the state of a pragma, so the rest starts by repeating them.
    pragmas: String,
    /// The bytes of the source that it stands for.
    length: usize,
}

/// A source, and the folders that its quoted includes are looked for in first.
pub(super) struct Splitter<'a> {
    pub text: &'a [u8],
    pub folders: Vec<PathBuf>,
}

impl Splitter<'_> {
    /// It ends with the last include of a library, so that an edit of the macros below keeps it.
    /// Failing that, it ends with the first of the user's own files, which is then their template.
    pub fn preamble(&self) -> Option<Preamble> {
        let (mut read, mut found) = (Preamble::default(), None);
        let (mut depth, mut may_end) = (0u32, false);
        let mut rest = self.text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(self.text);
        while let Some((line, after)) = next_line(rest) {
            rest = after;
            let Some(moved) = self.with_full_paths(line) else {
                break;
            };
            read.directives += &format!("{moved}\n");
            match directive(line) {
                Some(("include", name)) if name.starts_with(['<', '"']) => {
                    let is_own = moved != line;
                    read.includes_own_file |= is_own;
                    may_end |= !is_own || found.is_none();
                }
                Some(("if" | "ifdef" | "ifndef", _)) => depth += 1,
                Some(("endif", _)) => depth = depth.checked_sub(1)?,
                Some(("define" | "undef" | "elif" | "else" | "error", _)) => {}
                Some(("pragma", words)) if is_repeatable(words) => read.repeat_if_active(line),
                None if is_using_directive(line) => {}
                _ => break,
            }
            if may_end && depth == 0 {
                read.length = self.text.len() - rest.len();
                (found, may_end) = (Some(read.clone()), false);
            }
        }
        found.map(Preamble::with_pragmas_undone)
    }

    /// What follows the preamble, as a file whose lines are reported as those of `name`.
    pub fn rest(&self, preamble: &Preamble, name: &Path) -> Option<Vec<u8>> {
        let whole = String::from_utf8_lossy(self.text);
        let has_lone_return = whole.replace("\r\n", "").contains('\r');
        if has_lone_return || ABOUT_THE_FILE.iter().any(|word| whole.contains(word)) {
            return None;
        }
        let (head, tail) = self.text.split_at(preamble.length);
        let first_line = head.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let name = quotable(name)?.replace('\\', r"\\");
        let mut rest = format!("{}#line {first_line} \"{name}\"\n", preamble.pragmas).into_bytes();
        for line in tail.split_inclusive(|&byte| byte == b'\n') {
            let text = String::from_utf8_lossy(line);
            match self.with_full_paths(&text)? {
                moved if moved == text => rest.extend(line),
                // The line may be part of a raw string.
                _ if whole.contains("R\"") => return None,
                moved => rest.extend(moved.bytes()),
            }
        }
        Some(rest)
    }

    /// For each line of the preamble, the number of the one line of the source that reads the same.
    pub fn source_lines(&self, preamble: &Preamble) -> Vec<Option<usize>> {
        let head = String::from_utf8_lossy(&self.text[..preamble.length]);
        let mut numbers = HashMap::new();
        for (number, line) in (1..).zip(head.lines()) {
            let entry = numbers.entry(line.trim());
            entry.and_modify(|it| *it = None).or_insert(Some(number));
        }
        let number_of = |line: &str| *numbers.get(line.trim())?;
        preamble.directives.lines().map(number_of).collect()
    }

    /// Names in full each file that a directive would find beside the source. `None` if there is no
    /// telling which file it means.
    fn with_full_paths(&self, line: &str) -> Option<String> {
        if !line.contains('#') || !line.contains("include") || line.trim_start().starts_with("//") {
            return Some(line.to_owned());
        }
        let (name, words) = directive(line).unwrap_or_default();
        let mut asked = Vec::from_iter(line.split("__has_include").skip(1));
        asked.retain(|words| words.trim_start().starts_with('('));
        asked.extend((name == "include").then_some(words));
        let is_spelt_out = |words: &&str| {
            let file = words.trim_start_matches([' ', '(']);
            file.starts_with(['<', '"']) || file.trim() == "__FILE__"
        };
        if !asked.iter().all(is_spelt_out) {
            return None;
        }
        let mut pieces = Vec::from_iter(line.split('"').map(str::to_owned));
        for quoted in pieces.iter_mut().skip(1).step_by(2) {
            let mut places = self.folders.iter().map(|folder| folder.join(&quoted));
            match places.find(|place| place.is_file()) {
                Some(file) if matches!(name, "include" | "if" | "elif") => {
                    *quoted = quotable(&file)?.to_owned();
                }
                Some(_) => return None,
                None => {}
            }
        }
        Some(pieces.join("\""))
    }
}

impl Preamble {
    pub fn has_pragmas(&self) -> bool {
        !self.pragmas.is_empty()
    }

    /// Most versions of GCC preprocess a whole source before they obey a pragma, so the source never
    /// sees macros such as `__AVX2__`. A header is saved after that, and would pass them on.
    fn with_pragmas_undone(mut self) -> Preamble {
        if self.has_pragmas() {
            self.directives += "#pragma GCC reset_options\n";
            for name in OPTIMIZER_MACROS.split_whitespace() {
                self.directives += &format!("#pragma push_macro(\"{name}\")\n");
                (self.pragmas).insert_str(0, &format!("#pragma pop_macro(\"{name}\")\n"));
            }
        }
        self
    }

    /// A macro tells the rest whether the conditions around the pragma held.
    fn repeat_if_active(&mut self, pragma: &str) {
        let marker = format!("GRIDJUDGE_PRAGMA_{}", self.pragmas.len());
        self.directives += &format!("#define {marker}\n");
        self.pragmas += &format!("#ifdef {marker}\n{pragma}\n#endif\n");
    }
}

/// The next line that is no comment, with its continuations, and what follows it.
fn next_line(mut text: &[u8]) -> Option<(&str, &[u8])> {
    loop {
        text = text.trim_ascii_start();
        if let Some(comment) = text.strip_prefix(b"/*") {
            let ends = |pair: &[u8]| pair == b"*/" || pair == b"*\\";
            let end = comment.windows(2).position(ends)?;
            text = comment[end..].strip_prefix(b"*/")?;
            continue;
        }
        let mut length = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            length += line.len();
            if !line.trim_ascii_end().ends_with(b"\\") {
                break;
            }
        }
        let (line, rest) = text.split_at(length);
        if line.starts_with(b"//") {
            text = rest;
            continue;
        }
        let line = str::from_utf8(line).ok()?.trim_end();
        let opens_comment = line
            .rfind("/*")
            .is_some_and(|at| !line[at + 2..].contains("*/"));
        let may_go_on = opens_comment || line.contains("R\"") || line.contains("??/");
        return (!line.is_empty() && !may_go_on).then_some((line, rest));
    }
}

/// Its name, and what follows that.
fn directive(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix('#')?.trim_start();
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let words = line.trim_start_matches(is_in_name);
    Some((&line[..line.len() - words.len()], words.trim_start()))
}

fn is_repeatable(pragma: &str) -> bool {
    let mut kinds = REPEATABLE_PRAGMAS.iter();
    kinds.any(|kind| pragma.starts_with(kind))
}

/// Templates often have one between their includes.
fn is_using_directive(line: &str) -> bool {
    let name = line.strip_prefix("using namespace ");
    name.and_then(|name| name.strip_suffix(';'))
        .is_some_and(|name| !name.contains([';', '/']))
}

fn quotable(path: &Path) -> Option<&str> {
    path.to_str()
        .filter(|text| !text.contains(['"', '\n', '\r']))
}
