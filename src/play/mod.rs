//! The interactive page.

use anyhow::Result;
use gridjudge_judge::files::{self, Destination, MARKER};

use crate::cli::Play;
use crate::console;

const SCRIPTS: [&str; 5] = [
    include_str!("tilings.js"),
    include_str!("board.js"),
    include_str!("fields.js"),
    include_str!("tromino-view.js"),
    include_str!("domino-view.js"),
];

fn page() -> String {
    include_str!("page.html")
        .replace("{marker}", MARKER)
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", &SCRIPTS.join("\n"))
}

pub fn run(args: Play) -> Result<u8> {
    // Not in a temporary folder: browsers that are packaged in a sandbox cannot read there.
    let path = args
        .output
        .file
        .clone()
        .unwrap_or("gridjudge-play.html".into());
    Destination::new(&path, args.output.force)?.write(page().as_bytes())?;
    console::say(&format!("wrote {}", files::name_of(&path)));
    if args.output.file.is_none()
        && let Err(error) = opener::open_browser(std::path::absolute(&path)?)
    {
        console::say(&format!(
            "no browser could be started ({error}); open the file yourself"
        ));
    }
    Ok(0)
}
