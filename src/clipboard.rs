//! The system's clipboard, through its own programs. On Linux the text lasts only as long as the
//! program that offers it, and those stay behind for that.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use gridjudge_runner::inspect::is_installed;

const UNREACHABLE: &str =
    "cannot reach a clipboard: it takes a desktop, and on Linux wl-copy, xclip or xsel";
const TOOLS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

fn give(tool: &[&str], text: &[u8]) -> std::io::Result<bool> {
    let mut command = Command::new(tool[0]);
    command.args(&tool[1..]).env("LC_CTYPE", "UTF-8");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut bytes = text.to_vec();
    // Any other encoding would be read in the console's code page.
    if tool[0] == "clip.exe" {
        let text = String::from_utf8_lossy(text);
        bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    let written = child.stdin.take().map(|mut pipe| pipe.write_all(&bytes));
    Ok(child.wait()?.success() && written.transpose().is_ok())
}

pub fn ensure_installed() -> Result<()> {
    ensure!(TOOLS.iter().any(|tool| is_installed(tool[0])), UNREACHABLE);
    Ok(())
}

pub fn copy(text: &[u8]) -> Result<()> {
    let takes_it = |tool: &&[&str]| give(tool, text).unwrap_or(false);
    ensure!(TOOLS.iter().any(takes_it), UNREACHABLE);
    Ok(())
}
