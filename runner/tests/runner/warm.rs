use crate::support::*;
use gridjudge_runner::*;

#[test]
fn each_language_stays_warm() {
    let sources = Sources::new();
    for (name, text) in [
        (
            "a.c",
            "#include <stdio.h>\nint sum; int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", sum += n); }",
        ),
        (
            "a.cpp",
            "#include <iostream>\nint sum; int main() { int n; std::cin >> n; std::cout << (sum += n) << '\\n'; }",
        ),
        (
            "a.rs",
            "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()); }",
        ),
        (
            "a.java",
            "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt()); } }",
        ),
        ("a.py", "print(int(input()))"),
    ] {
        let program = built(&sources.write(name, text));
        let mut runner = Runner::new().unwrap();
        for number in 0..5 {
            let input = format!("{number}\n");
            let job = Job::new(&program, Input::Bytes(input.as_bytes()), LIMITS);
            assert_eq!(stdout(&runner.run_warm(&job).unwrap()), input);
            assert_eq!(program.steps_down(), []);
            assert_eq!(runner.last_warmth(), Warmth::InProcess, "{name}");
        }
    }
}
