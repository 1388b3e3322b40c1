//! The builds that find bugs which a normal build gets away with.
//!
//! No sanitizer reports a read of uninitialised memory, which in a new process is mostly zero. So
//! both builds fill it with junk, negative in the first and positive in the second: an unset
//! maximum survives the one, and an unset minimum the other.
//!
//! The checked iterators of GCC's library are in a build of their own. With them a binary search
//! or a heap operation takes linear time, so that build suits only small inputs.

use super::recipe::words;
use super::source::Source;
use crate::Language;
use crate::warmth::SERVER_OBJECT;
use std::fs;
use std::path::{Path, PathBuf};

/// Which checks are built into a C, C++ or Rust program. Other languages ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Build {
    /// As the judge builds it.
    #[default]
    Normal,
    /// The address and undefined-behaviour sanitizers and the standard library's assertions, which
    /// end the program at the first fault and print its source line. For Rust, its overflow checks.
    Sanitized,
    /// Unoptimised C or C++, with the address sanitizer, checked iterators and the other junk.
    SecondSanitized,
}

pub(super) const RUST_CHECKS: &str = "-C overflow-checks=on -C debug-assertions=on";

const COMMON: &str = "-g -fsanitize=address -fno-omit-frame-pointer \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE";
/// The assertions catch an index into a vector's spare capacity, where the memory itself is valid.
/// A program's own allocator seldom aligns its blocks, and the judges' processors do not mind.
/// An unset `bool` is often only copied; where it matters, its junk shows in the output.
const FIRST: &str = "-fsanitize=undefined -fno-sanitize=alignment,bool,enum \
    -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
const CHECKED_ITERATORS: &str = "_GLIBCXX_DEBUG";
/// How deep a source's own headers are followed.
const INCLUDE_DEPTH: u32 = 3;

impl Build {
    /// For C or C++. `can_fill_locals` is false for a compiler that is too old for it.
    pub(super) fn flags(self, source: &Source, can_fill_locals: bool) -> Vec<String> {
        let mut flags = words(COMMON);
        match self {
            Build::Normal => return Vec::new(),
            Build::Sanitized => {
                flags.extend(words(FIRST));
                if can_fill_locals {
                    flags.push("-ftrivial-auto-var-init=pattern".to_owned());
                }
            }
            Build::SecondSanitized => {
                // Every variable then lies on the stack, which `servers/native/junk.h` fills.
                flags.push("-O0".to_owned());
                if !names_debug_macro(&source.text(), source.folder(), INCLUDE_DEPTH) {
                    flags.push(format!("-D{CHECKED_ITERATORS}"));
                }
                if !SERVER_OBJECT.is_empty() {
                    flags.push("-Wl,--wrap=main".to_owned());
                }
            }
        }
        if source.language == Language::Cpp {
            // The sanitizer's sized `operator delete` would get the blocks of a program's own `new`.
            flags.push("-fno-sized-deallocation".to_owned());
        }
        flags
    }

    /// The byte that new heap blocks are filled with.
    pub(crate) fn heap_junk(self) -> u8 {
        match self {
            Build::SecondSanitized => 0x41,
            _ => 0xbe,
        }
    }
}

/// Whether a source or one of its quoted headers does. It then either defines the macro itself, or
/// takes it as the switch for its debugging output, which must stay off.
fn names_debug_macro(text: &str, folder: &Path, depth: u32) -> bool {
    let includes = text.lines().filter(|line| line.contains("include"));
    let mut headers = includes.filter_map(|line| Some(folder.join(line.split('"').nth(1)?)));
    let header_names_it = |header: PathBuf| {
        let bytes = header.is_file().then(|| fs::read(&header).ok()).flatten();
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        names_debug_macro(&text, header.parent().unwrap_or(folder), depth - 1)
    };
    text.contains(CHECKED_ITERATORS) || depth > 0 && headers.any(header_names_it)
}
