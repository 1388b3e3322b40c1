//! Whatever is doubtful must show.

use gridjudge_statements::{Doubt, describe};

use super::{drawn, read, sample, told, warnings};

const INPUT: &str = r"The first line has an integer $n$ ($1 \le n \le 9$). The second line has $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le 9$).";

#[test]
fn a_restriction_that_is_not_understood_is_quoted() {
    for sentence in [
        "It is guaranteed that the kites can be untangled.",
        "No kite is higher than both of its neighbours.",
        "The heights are those of a real flight.",
        "It is guaranteed that each number from $1$ to $n$ is the height of a kite.",
        "At least half of the values are even.",
        r"Also $a_1 \oplus a_n > 0$.",
    ] {
        let reading = read(&told("", &format!("{INPUT} {sentence}"), "2\n2 4"));
        let warning = format!("not understood: \"{}\"", sentence.replace('$', ""));
        assert!(
            reading
                .text
                .starts_with(&format!("# {warning}\nn in 1..9\n")),
            "{}",
            reading.text
        );
        assert_eq!(warnings(&reading), [warning]);
    }
}

#[test]
fn what_only_explains_or_permits_is_passed_over() {
    let input = format!(
        "{INPUT} The value $a_i$ denotes a height. The heights are not necessarily distinct."
    );
    assert_eq!(
        read(&told("", &input, "2\n2 4")).text,
        "n in 1..9\na[n] in 1..9\n"
    );
}

#[test]
fn guarantees_in_the_story_are_read_or_quoted() {
    let story = "It is guaranteed that $n$ is even. It is guaranteed that some kite flies.";
    let reading = read(&told(story, INPUT, "2\n2 4"));
    assert_eq!(
        warnings(&reading),
        ["not understood: \"It is guaranteed that some kite flies.\""]
    );
    assert!(reading.text.contains("n in 1..9 where n % 2 == 0\n"));
}

#[test]
fn a_quotation_is_one_short_printable_line() {
    let bullet = format!("The \u{1b}[2J wind {}", "blows and ".repeat(90));
    let reading = read(&drawn(&[r"$1 \le N \le 9$", &bullet], "$N$", "3"));
    assert!(warnings(&reading)[0].starts_with(r#"not understood: "The \u{1b}[2J wind blows"#));
    assert!(warnings(&reading)[0].len() < 250);
    assert_eq!(reading.text.lines().count(), 2);
}

#[test]
fn a_sample_that_is_refused_is_named() {
    let reading = describe(Some(&told("", INPUT, "1\n4")), &[sample("1\n10\n")]).unwrap();
    assert_eq!((reading.samples, reading.refused_samples().count()), (2, 1));
    assert!(
        warnings(&reading)[0].starts_with("1.in does not fit: "),
        "{}",
        reading.text
    );
}

#[test]
fn missing_bounds_are_guessed_and_marked() {
    let reading = read(&drawn(&[r"$1 \le N \le 9$"], "$N$ $K$", "3 40"));
    assert_eq!(
        warnings(&reading),
        ["guessed from the samples: the bounds of k"]
    );
    assert!(
        reading
            .text
            .ends_with("n in 1..9, k in 1..100  # guessed: bounds\n")
    );
    let within_samples = reading.within_samples.unwrap();
    assert!(within_samples.starts_with("n in 1..9, k = 40"));
}

#[test]
fn samples_alone_give_a_draft() {
    let samples = [
        sample("2\n3 1\n5 -7 2\nab\n2 2\n0 1\nxy\nzz\n"),
        sample("1\n1 1\n4\nqq\n"),
    ];
    let reading = describe(None, &samples).unwrap();
    assert!(reading.doubts[0] == Doubt::Drafted && reading.refused_samples().count() == 0);
    let lines = reading
        .text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect::<Vec<_>>();
    assert_eq!(
        lines,
        [
            "t in 1..10  # guessed: bounds",
            "repeat t:",
            "  n in 1..10, m in 1..10  # guessed: bounds",
            "  a[n] in -10..10  # guessed: bounds",
            "  repeat m:",
            "    s in string(1..10, \"a-z\")  # guessed: alphabet, length",
        ]
    );
}

#[test]
fn a_numbering_bounds_no_value() {
    let input = r"The only line has integers $n$ ($1 \le n \le 9$) and $c$. Kites are numbered with these integers: $1, \dots, n$.";
    assert_eq!(
        warnings(&read(&told("Kites fly.", input, "3 2"))),
        ["guessed from the samples: the bounds of c"]
    );
}
