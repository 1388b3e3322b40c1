//! `listen`, with real requests to a listener of our own on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::folders::SUM;
use crate::support::{Desk, require};

pub const FROM_EXTENSION: &str =
    "Host: localhost:1327\r\nOrigin: moz-extension://abc\r\nContent-Type: application/json";

pub struct Listener {
    child: Child,
    address: String,
}

impl Listener {
    fn start(desk: &Desk, flags: &str) -> Listener {
        Listener::of(desk.gridjudge(&format!("listen --port 0 --dir contest {flags}")))
    }

    pub fn of(mut command: Command) -> Listener {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.split([' ', ';']).nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Listener { child, address }
    }

    /// The exit status, and what was printed after the first line.
    pub fn finish(&mut self) -> (Option<i32>, String) {
        let said = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        (self.child.wait().unwrap().code(), said)
    }

    /// Returns the status code.
    fn send(&self, request: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().to_owned()
    }

    pub fn post(&self, headers: &str, body: &Value) -> String {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn problem(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": url, "memoryLimit": 128, "timeLimit": 2500, "testType": "single",
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\r\n", "output": "10"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 2},
    })
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk
        .path(folder)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    itertools::sorted(entries).collect()
}

#[test]
fn a_whole_contest_arrives_ready_to_judge() {
    require!("python3");
    let desk = Desk::with(&[("a.py", SUM)]);
    let mut listener = Listener::start(&desk, "--once");
    let _stalled = TcpStream::connect(&listener.address).unwrap();
    for name in ["A. Sum \"of\" two\n", "B. 求和"] {
        assert_eq!(listener.post(FROM_EXTENSION, &problem(name, name)), "200");
    }
    assert!(listener.child.wait().unwrap().success());
    assert_eq!(names(&desk, "contest"), ["a-sum-of-two", "b-求和"]);
    assert!(
        desk.read("contest/b-求和/gridjudge.toml")
            .contains("time_limit_ms = 2500\nmemory_limit_mb = 128\n")
    );
    desk.run("judge contest/a-sum-of-two a.py")
        .exits(0)
        .says("2 of 2");
}

#[test]
fn names_stay_inside_and_existing_files_are_kept() {
    let desk = Desk::with(&[
        ("contest/a/test/sample-1.in", "mine"),
        ("elsewhere/.keep", ""),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("elsewhere"), desk.path("contest/link")).unwrap();
    let listener = Listener::start(&desk, "");
    for (name, url) in [
        ("../../up", "1"),
        ("..", "2"),
        ("CON", "3"),
        ("A", "4"),
        ("A", "4"),
        ("A", "5"),
        ("A!", "5"),
        ("link", "6"),
    ] {
        assert_eq!(
            listener.post("Content-Type: application/json", &problem(name, url)),
            "200"
        );
    }
    let mut folders = names(&desk, "contest");
    folders.retain(|name| !name.starts_with("link"));
    assert_eq!(folders, ["a", "a-2", "a-3", "con-problem", "problem", "up"]);
    assert_eq!(
        [names(&desk, ""), names(&desk, "elsewhere")].concat(),
        ["contest", "elsewhere", ".keep"]
    );
    assert_eq!(desk.read("contest/a/test/sample-1.in"), "mine");
    assert_eq!(
        names(&desk, "contest/a/test"),
        ["sample-1.in", "sample-2.in", "sample-2.out"]
    );
}

#[test]
fn pages_huge_bodies_and_nonsense_are_refused() {
    let desk = Desk::new();
    let listener = Listener::start(&desk, "");
    for headers in [
        "Origin: https://example.com",
        "Origin: null",
        "Host: example.com:1327",
        "Content-Type: text/plain",
    ] {
        assert_eq!(
            listener.post(headers, &problem("A", "1")),
            "403",
            "{headers}"
        );
    }
    assert_eq!(listener.post(FROM_EXTENSION, &json!({"name": 5})), "400");
    assert_eq!(
        listener.send("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"),
        "413"
    );
    assert_eq!(listener.send("POST / HTTP/1.1\r\n\r\n"), "411");
    assert_eq!(listener.send("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(
        listener.send(&format!("POST / HTTP/1.1\r\nX: {}", "x".repeat(20_000))),
        "431"
    );
    assert!(names(&desk, "contest").is_empty());
}

#[test]
fn the_type_of_a_stream_says_whether_it_is_a_file() {
    let stream = |kind: &str, name: &str| json!({"type": kind, "fileName": name});
    let pattern = json!({"type": "regex", "pattern": "a_.*input[.]txt"});
    let cases = [
        (
            stream("file", " a.in\n"),
            stream("file", "a.out"),
            "input_file = \"a.in\"\noutput_file = \"a.out\"\n",
        ),
        (
            stream("stdin", "a.in"),
            stream("file", "a.out"),
            "output_file = \"a.out\"\n",
        ),
        (
            stream("file", "a.in"),
            stream("stdout", "a.out"),
            "input_file = \"a.in\"\n",
        ),
        (pattern, stream("file", "a_output.txt"), ""),
        (stream("file", "data/a.in"), json!(null), ""),
    ];
    let desk = Desk::new();
    let mut listener = Listener::start(&desk, "--once");
    for (index, (input, output, expected)) in cases.iter().enumerate() {
        let batch = json!({"id": "x", "size": cases.len()});
        let body = json!({"name": index.to_string(), "tests": [], "input": input, "output": output, "batch": batch});
        assert_eq!(listener.post(FROM_EXTENSION, &body), "200");
        assert_eq!(
            desk.read(&format!("contest/{index}/gridjudge.toml")),
            format!("version = 1\nname = \"{index}\"\n{expected}")
        );
    }
    let (_, said) = listener.finish();
    assert_eq!(said.matches("yourself").count(), 1, "{said}");
    assert!(
        said.contains("4: 0 tests; set input_file yourself"),
        "{said}"
    );
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing_and_is_no_success() {
    let desk = Desk::with(&[("contest/old/notes.txt", "mine")]);
    let mut command = desk.command("sh");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" listen --port 0 --dir contest --once";
    command.args(["-c", script, crate::support::GRIDJUDGE]);
    let mut listener = Listener::of(command);
    for name in ["New", "Old"] {
        let mut body = problem(name, name);
        body["tests"][1]["output"] = "1\n".repeat(50_000).into();
        assert_eq!(listener.post(FROM_EXTENSION, &body), "500");
    }
    assert_eq!(listener.finish(), (Some(3), String::new()));
    assert_eq!(names(&desk, "contest"), ["old"]);
    assert_eq!(names(&desk, "contest/old"), ["notes.txt"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_with_a_request_half_sent() {
    let desk = Desk::new();
    let mut listener = Listener::start(&desk, "");
    let mut stalled = TcpStream::connect(&listener.address).unwrap();
    stalled
        .write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        .unwrap();
    assert_eq!(listener.post(FROM_EXTENSION, &problem("A", "1")), "200");
    let interrupt = format!("kill -INT {}", listener.child.id());
    desk.command("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    assert_eq!(listener.finish().0, Some(130));
    // Had it waited for the request, it would have refused it as late.
    assert_eq!(stalled.read(&mut [0]).unwrap_or(0), 0);
    assert_eq!(names(&desk, "contest"), ["a"]);
}

#[test]
fn each_new_problem_starts_from_the_template() {
    let desk = Desk::with(&[
        ("gridjudge.toml", "template = 'template.py'"),
        ("template.py", SUM),
        ("crate/src/main.rs", "fn main() {}"),
        ("crate/target/junk", ""),
        ("crate/gridjudge.toml", "time_limit_ms = 1"),
    ]);
    let listener = Listener::start(&desk, "");
    let post = |name| assert_eq!(listener.post(FROM_EXTENSION, &problem(name, name)), "200");
    post("a");
    assert_eq!(desk.read("contest/a/main.py"), SUM);

    desk.write("contest/gridjudge.toml", "template = '../crate'");
    ["a", "b"].into_iter().for_each(post);
    assert_eq!(
        names(&desk, "contest/a"),
        ["gridjudge.toml", "main.py", "test"]
    );
    assert_eq!(names(&desk, "contest/b"), ["gridjudge.toml", "src", "test"]);
    assert_eq!(desk.read("contest/b/src/main.rs"), "fn main() {}");
    assert!(desk.read("contest/b/gridjudge.toml").contains("2500"));

    // The tests matter more than a template that has gone.
    desk.write("contest/gridjudge.toml", "template = 'gone.py'");
    post("c");
    assert_eq!(names(&desk, "contest/c"), ["gridjudge.toml", "test"]);
    desk.run("listen --port 0 --dir contest")
        .exits(3)
        .says("cannot use the template contest/gone.py");
}

#[test]
fn a_layout_names_the_folder_and_a_template_holds_the_problems_facts() {
    let settings = "template = 't'\nlayout = '{judge}/{contest}/{letter}'";
    let desk = Desk::with(&[("gridjudge.toml", settings)]);
    let template = "/* {{problem.name}}, {{problem.url}}, {{problem.time_limit_ms}} */ {{a}}\n";
    desk.write("t/main.c", crate::support::utf16(template));
    desk.write("t/run.sh", "echo {{problem.contest}}");
    let mut posted = problem("D2. It's */ \nsubmit = 'x'", "https://example.com/1?a=b");
    posted["group"] = "Codeforces - ../Round 1 (Div. 2)".into();
    Listener::start(&desk, "").post(FROM_EXTENSION, &posted);
    let folder = "contest/codeforces/round-1-div-2/d2";
    assert_eq!(
        desk.read(&format!("{folder}/main.c")),
        "/* D2. Its / submit = x, https://example.com/1?a=b, 2500 */ {{a}}\n"
    );
    let script = desk.read(&format!("{folder}/run.sh"));
    assert_eq!(script, "echo ../Round 1 Div. 2");
    let settings: toml::Table = desk
        .read(&format!("{folder}/gridjudge.toml"))
        .parse()
        .unwrap();
    assert!(!settings.contains_key("submit"));
    desk.write("gridjudge.toml", "layout = '../{name}'");
    desk.run("listen --port 0")
        .exits(3)
        .says("`layout` must be");
}
