//! Java and Kotlin.

use super::*;

#[test]
fn no_state_passes_on() {
    let (program, mut runner) = (built(&fixture("Stateful.java")), Runner::new().unwrap());
    // Statics, closed streams, descriptors, exit, a thread, an unflushed byte, an exception.
    let inputs = "1s 2s 1cmore 2c 1d 3e 0e 9t 1u 2x 1x 3s";
    let run = |input: &str| {
        let args = [input.into(), "".into(), "棋".into()];
        let job = Job {
            input: Input::Bytes(input.as_bytes()),
            ..job(&program, &args, LIMITS)
        };
        letter(same_both_ways(&mut runner, &job))
    };
    assert_eq!(
        String::from_iter(inputs.split(' ').map(run)),
        "pppppppp--pp"
    );
    assert_eq!(program.fallbacks(), []);
}

#[test]
fn a_program_without_threads_leaves_no_statics_or_files() {
    let text = "class A { static int runs; public static void main(String[] a) throws Exception {\
        try { new java.io.FileReader(\"litter\"); } catch (Exception e) { runs++; }\
        new java.io.PrintWriter(\"litter\"); System.exit(runs); } }";
    let program = built(&Sources::new().write("A.java", text));
    assert_eq!(warmths_on(&["", ""], &program, ""), "pp");
}

#[test]
fn what_the_library_would_keep_runs_fresh() {
    for (statement, reason) in [
        (
            "System.out.print(System.setProperty(\"a\", \"b\"))",
            "java.lang.System.setProperty",
        ),
        ("new java.util.Timer(true)", "threads running"),
    ] {
        let text = format!("class A {{ public static void main(String[] a) {{ {statement}; }} }}");
        let program = built(&Sources::new().write("A.java", text));
        let warmth = same_both_ways(&mut Runner::new().unwrap(), &job(&program, &[], LIMITS));
        assert_eq!(warmth, Warmth::Fresh);
        assert_fell_back(&program, Warmth::Fresh, reason);
    }
}

#[test]
fn kotlin_keeps_neither_its_statics_nor_what_the_console_has_read() {
    if lacks("kotlinc") {
        return;
    }
    let text = "var runs = 0\nfun main() { println(listOf(readLine(), ++runs).joinToString()) }";
    let program = built(&Sources::new().write("a.kt", text));
    assert_eq!(warmths_on(&INPUTS[..3], &program, ""), "ppp");
}
