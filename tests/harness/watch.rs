//! `--watch`. Each step waits for what the command prints, never for a time.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Desk, Ran, require};

const WAITING: &str = "Waiting for a save";
/// Only so that a test that has failed comes to an end.
const PATIENCE: Duration = Duration::from_secs(200);

pub struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    pub fn start(mut command: Command) -> Watching {
        let (reader, writer) = std::io::pipe().unwrap();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        let child = command.spawn().unwrap();
        Watching { child, lines }
    }

    /// Both streams, up to the end of a run.
    pub fn next_run(&self) -> String {
        let mut printed = String::new();
        while !printed.contains(WAITING) {
            let line = self.lines.recv_timeout(PATIENCE);
            printed += &line.unwrap_or_else(|why| panic!("{why} after:\n{printed}"));
            printed.push('\n');
        }
        printed
    }

    /// On a busy machine one save can start two runs, so a run that says otherwise is passed over.
    fn comes_to(&self, text: &str) -> String {
        std::iter::repeat_with(|| self.next_run())
            .inspect(|printed| println!("{printed}"))
            .find(|printed| printed.contains(text))
            .unwrap()
    }

    fn interrupt(mut self) -> Option<i32> {
        let mut kill = Command::new("sh");
        kill.args(["-c", "kill -INT $0", &self.child.id().to_string()]);
        Ran::of(kill, "").exits(0);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn save_by_renaming(desk: &Desk, name: &str, text: &str) {
    desk.write(".swap", text);
    std::fs::rename(desk.path(".swap"), desk.path(name)).unwrap();
}

#[test]
fn every_file_that_went_into_a_verdict_starts_another() {
    require!("gcc");
    let desk = Desk::echoing();
    desk.write(
        "a.c",
        "#include <stdio.h>\n#include <n.h>\nint main() { printf(\"%d\\n\", N); }\n",
    );
    desk.write("lib/n.h", "int broken = ;\n");
    let watching = Watching::start(desk.gridjudge("judge --watch --flags -Ilib"));
    watching.comes_to("does not compile");
    save_by_renaming(&desk, "lib/n.h", "#define N 8\n");
    assert!(watching.comes_to("found \"8\"").contains("n.h changed"));
    save_by_renaming(&desk, "lib/n.h", "#define N 7\n");
    watching.comes_to("AC 1 of 1");
    desk.run("test add test/1.in test/1.out").exits(0);
    watching.comes_to("AC 2 of 2");
    desk.write("test/more/deep/1.in", "7\n");
    desk.write("test/more/deep/1.out", "7\n");
    watching.comes_to("AC 3 of 3");
    desk.write("gridjudge.toml", "time_limit = 1\n");
    watching.comes_to("unknown field");
    desk.write("gridjudge.toml", "checker = 'no.c'\n");
    watching.comes_to("cannot use the checker");
    desk.write("no.c", "int main() { return 1; }\n");
    watching.comes_to("WA 0 of 3");
    assert_eq!(watching.interrupt(), Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_cancels_the_run_and_ends_its_processes() {
    require!("python3", "mkfifo");
    let desk = Desk::echoing();
    let mut fifo = desk.command("mkfifo");
    fifo.arg("started");
    Ran::of(fifo, "").exits(0);
    let hang = format!(
        "import os, signal\nif os.fork() == 0:\n    with open({:?}, 'w') as f: f.write(str(os.getpid()))\nsignal.pause()\n",
        desk.path("started")
    );
    desk.write("a.py", "import part\n");
    desk.write("part.py", hang);
    let watching = Watching::start(desk.gridjudge("judge a.py --watch --json --time-limit 240"));
    let grandchild = desk.read("started");
    save_by_renaming(&desk, "part.py", "print(input())\n");
    let printed = watching.next_run();
    assert_eq!(printed.matches("\"tests\"").count(), 1, "{printed}");
    assert!(printed.contains("1 of 1 test passed"), "{printed}");
    assert!(!std::path::Path::new("/proc").join(grandchild).exists());
}

#[test]
fn fuzz_follows_the_description_and_the_brute_force() {
    require!("python3");
    let desk = Desk::with(&[
        ("a.py", "print(int(input()) % 5)\n"),
        ("brute.py", "print(input())\n"),
        ("input.spec", "n in 1..4\n"),
    ]);
    let watching = Watching::start(desk.gridjudge("fuzz --watch --cases 50 --seed 1 --no-save"));
    watching.comes_to("\nAC ");
    desk.write("input.spec", "n in 1..9\n");
    let printed = watching.comes_to("expected \"5\"");
    assert!(printed.contains("gridjudge fuzz --cases 50"), "{printed}");
    desk.write("brute.py", "print(int(input()) % 5)\n");
    watching.comes_to("\nAC? ");
}

#[test]
fn every_python_module_is_watched_however_it_is_imported() {
    require!("python3");
    let desk = Desk::echoing();
    desk.write("shelf/heap.py", "from . import top");
    desk.write("shelf/top.py", "N = 1");
    desk.write("a.py", "from shelf import heap\nprint(heap.top.N)");
    let watching = Watching::start(desk.gridjudge("judge a.py --watch"));
    watching.comes_to("found \"1\"");
    desk.write("shelf/top.py", "N = 22");
    watching.comes_to("found \"22\"");
    desk.write("late.py", "N = 333");
    desk.write("a.py", "print(__import__('la' + 'te').N)");
    watching.comes_to("found \"333\"");
    desk.write("late.py", "N = 7");
    watching.comes_to("AC 1 of 1");
}
