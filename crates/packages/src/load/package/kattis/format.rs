//! Which version of the format a package is in, and which kind of problem it is.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_judge::files;

use crate::load::package::yaml::Yaml;

const NEWER_VERSIONS: [&str; 5] = [
    "2025-09",
    "2025-09-draft",
    "2023-07",
    "2023-07-draft",
    "draft",
];

/// The default is for the `submissions/` of a folder that is no Kattis package.
#[derive(Clone, Copy, Default)]
pub struct KattisFormat {
    pub is_legacy: bool,
    pub ignores_odd_names: bool,
    pub has_scores: bool,
    pub is_interactive: bool,
    pub is_multi_pass: bool,
    pub has_custom_validation: bool,
}

impl KattisFormat {
    pub fn read(yaml: &Yaml, version: &str) -> Result<KattisFormat> {
        let is_legacy = version == "legacy" || version == "legacy-icpc";
        if !is_legacy && !NEWER_VERSIONS.contains(&version) {
            return Err(yaml.unsupported("problem_format_version", version));
        }
        let mut format = KattisFormat {
            is_legacy,
            ignores_odd_names: !is_legacy,
            ..KattisFormat::default()
        };
        for key in ["type", "validation"] {
            for word in yaml.words(key)?.join(" ").split_whitespace() {
                match word {
                    "scoring" => format.has_scores = true,
                    "interactive" => format.is_interactive = true,
                    "multi-pass" => format.is_multi_pass = true,
                    "custom" => format.has_custom_validation = true,
                    "pass-fail" | "default" | "score" => {}
                    _ => return Err(yaml.unsupported(key, word)),
                }
            }
        }
        Ok(format)
    }

    /// Whether a test is one run, whose whole output goes to the checker.
    pub fn is_batch(self) -> bool {
        !self.is_interactive && !self.is_multi_pass
    }

    /// What counts of a folder's contents. The rest is noted in `skipped`, as it may be a slip.
    pub fn entries_in(self, folder: &Path, skipped: &mut Vec<String>) -> Vec<PathBuf> {
        let mut entries = files::entries_in(folder);
        if self.ignores_odd_names {
            for path in entries.extract_if(.., |path| !has_allowed_name(path)) {
                let parent = folder.parent().unwrap_or(folder);
                let name = files::name_of(path.strip_prefix(parent).unwrap_or(&path));
                skipped.push(format!("{name}, whose name the format does not allow"));
            }
        }
        entries
    }
}

fn has_allowed_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    !name.starts_with(b"-") && name.iter().all(is_allowed)
}
