pub mod tilings;

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;

pub const GRIDJUDGE: &str = env!("CARGO_BIN_EXE_gridjudge");

/// A path in the checkout.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Says that a test is skipped, past libtest's capture.
fn say_skipped(why: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "skipped: {test}: {why}");
}

/// Passes `present` on. In CI, where GRIDJUDGE_NO_SKIP is set, everything must be there.
pub fn available(present: bool, what: &str) -> bool {
    if !present {
        assert!(
            std::env::var_os("GRIDJUDGE_NO_SKIP").is_none(),
            "{what} is missing"
        );
        say_skipped(&format!("{what} is missing"));
    }
    present
}

pub fn installed(tool: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let found = folders
        .map(|folder| {
            folder
                .join(tool)
                .with_extension(std::env::consts::EXE_EXTENSION)
        })
        .find(|path| path.is_file());
    available(found.is_some(), tool);
    found
}

/// Ends the test unless these programs are installed.
macro_rules! require {
    ($($tool:expr),+) => {
        if [$($tool),+].into_iter().any(|tool| crate::support::installed(tool).is_none()) {
            return;
        }
    };
}
pub(crate) use require;

/// A path in the folder of other people's data.
pub fn corpus(path: &str) -> Option<String> {
    let root = std::env::var("GRIDJUDGE_CORPUS").ok();
    available(root.is_some(), "the corpus, named by GRIDJUDGE_CORPUS,");
    Some(
        Path::new(&repo(""))
            .join(root?)
            .join(path)
            .to_string_lossy()
            .into_owned(),
    )
}

/// `PATH`, with a bare Python first. Most tests run Python, which takes up to ten times as long to
/// start through a version manager's launcher, or with the hooks of installed packages.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let environment = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    // If this fails the folder is missing, and the usual Python is found.
    let _ = Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(&environment)
        .output();
    let usual = std::env::var_os("PATH").unwrap_or_default();
    let folders = [environment.join("bin")].into_iter();
    std::env::join_paths(folders.chain(std::env::split_paths(&usual))).unwrap()
});

/// An empty folder to work in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    /// With a space and Chinese in its name.
    pub fn new() -> Desk {
        Desk::named("棋盘 desk")
    }

    pub fn named(prefix: &str) -> Desk {
        Desk(tempfile::Builder::new().prefix(prefix).tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    /// A problem with one test, which `cat` solves.
    pub fn echoing() -> Desk {
        Desk::with(&[("test/1.in", "7\n"), ("test/1.out", "7\n")])
    }

    /// Adds a shell script. A child writes it, since a file that any thread here has had open for
    /// writing may be too busy to run.
    pub fn script(self, name: &str, body: &str) -> Desk {
        let mut shell = self.command("sh");
        shell.args(["-c", "cat > \"./$0\" && chmod +x \"./$0\"", name]);
        Ran::of(shell, format!("#!/bin/sh\n{body}\n")).exits(0);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.env("GRIDJUDGE_CACHE", env!("CARGO_TARGET_TMPDIR"));
        command.env("PATH", &*PATH);
        command.env("XDG_DATA_HOME", self.path(".data"));
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        for variable in ["COLUMNS", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    /// `gridjudge` with these arguments, split as a shell would. `@` starts a path in the checkout.
    pub fn gridjudge(&self, arguments: &str) -> Command {
        let word = |word: String| word.strip_prefix('@').map_or(word.clone(), repo);
        let mut command = self.command(GRIDJUDGE);
        command.args(shlex::split(arguments).unwrap().into_iter().map(word));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.gridjudge(arguments), input)
    }
}

pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into_owned()
}

pub fn utf16(text: &str) -> Vec<u8> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    windows.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        Ran {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::from_std(command);
        command
            .timeout(Duration::from_secs(300))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        let both = format!("{}{}", self.stdout, self.stderr);
        assert!(both.contains(text), "{text:?} is not in:\n{both}");
        self
    }

    pub fn last_line(&self) -> &str {
        self.stdout.lines().last().unwrap_or_default()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The JSON's verdict, which the exit status must agree with. It may end in a question mark.
    #[track_caller]
    pub fn verdict(self, expected: &str) -> Ran {
        let (json, code) = (self.json(), expected.trim_end_matches('?'));
        assert_eq!(json["verdict"], code, "{}", self.stdout);
        if expected != "AC" {
            assert_eq!(json["certain"], code == expected, "{}", self.stdout);
        }
        self.exits(match code {
            "AC" => 0,
            "FAIL" => 3,
            _ if code != expected => 3,
            _ => 1,
        })
    }
}
