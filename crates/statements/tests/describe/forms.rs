//! One problem in the forms that saving and copying give it.

use super::{assert_sure, read, warnings};

const LINES: [&str; 2] = ["n in 1..2e5", "a[n] in 1..1e9"];

#[test]
fn a_page_in_two_languages_with_rendered_formulas() {
    let katex = |tex: &str| {
        format!(
            r#"<var><span class="katex"><span class="katex-mathml"><math><mi>x</mi><annotation encoding="application/x-tex">{tex}</annotation></math></span><span class="katex-html">shown</span></span></var>"#
        )
    };
    let [count, values, n, row] = [
        r"1 \le N \le 2\times10^5",
        r"0 &lt; A_i \le 10^9",
        "N",
        r"A_1\ \dots\ A_N",
    ]
    .map(katex);
    let page = format!(
        r#"<html><head><script>if (a<b) x = "</p>"</script></head><body><h3>Input</h3><div id="task-statement">
        <span class="lang-ja"><h3>入力例 1</h3><pre>wrong</pre></span><span class="lang-en">
        <h3>Constraints</h3><ul><li>{count}</li><li>{values}</li></ul><h3>Input</h3><pre>{n}
{row}</pre><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2
3 4</pre></span></div>"#
    );
    assert_sure(&page, &LINES);
}

#[test]
fn a_page_with_source_mathjax_and_old_formulas() {
    let page = r#"<div class="problem-statement"><div class="input-specification"><div class="section-title">Input</div>
        <p>The first line has an integer $$$n$$$ (<span class="MathJax_Preview"></span><span class="MathJax">1≤n≤2⋅105</span><script type="math/tex">1 \le n \le 2 \cdot 10^5</script>).</p>
        <p>The second has $$$n$$$ integers (<span class="tex-span">1 ≤ <i>a</i><sub><i>i</i></sub> ≤ 10<sup>9</sup></span>).</p></div>
        <div class="sample-tests"><div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
        <pre><div class="test-example-line">2</div><div class="test-example-line">3 4</div></pre></div></div></div>"#;
    assert_sure(page, &LINES);
}

#[test]
fn stock_phrases_in_japanese() {
    let statement = "## 制約\n- $N$ は $1$ 以上 $2 \\times 10^5$ 以下の整数\n- $1 \\le A_i \\le 10^9$\n- 入力はすべて整数\n## 入力\n> $N$\n> $A_1$ $\\dots$ $A_N$\n## 入力例 1\n```\n1\n5\n```";
    assert_sure(statement, &LINES);
}

fn doubled(sample: &str) -> String {
    format!(
        "\u{feff}Input\r\nThe first line has an integer nn (1≤n≤2⋅1051≤n≤2⋅105).\r\nThe second line has nn\u{a0}integers a1,…,ana1,…,an (1≤ai≤1091≤ai≤109).\r\nOutput\r\nExample\r\nInputCopy\r\n{sample}\r\nOutputCopy\r\n0"
    )
}

#[test]
fn a_sample_settles_a_flattened_exponent() {
    assert_sure(&doubled("2\r\n3 110"), &LINES);
}

#[test]
fn an_exponent_that_no_sample_settles_is_marked() {
    let reading = read(&doubled("2\r\n3 109"));
    let warning = "109 is read as 10^9, since copying flattens exponents";
    assert_eq!(warnings(&reading), [warning]);
    assert_eq!(reading.text, format!("# {warning}\n{}\n", LINES.join("\n")));
}

#[test]
fn italic_letters_and_lines_broken_after_formulas() {
    let text = "Input\nThe first line has an integer 𝑛\n (1≤𝑛≤2⋅105\n).\n\nThe second line has 𝑛\n integers 𝑎1,…,𝑎𝑛\n (1≤𝑎𝑖≤109\n).\nExample\nInput\n1\n5000";
    assert_sure(text, &LINES);
}

#[test]
fn scripts_on_lines_of_their_own() {
    let text = "Constraints\n1≤N≤2×10 \n5\n \n1≤A \ni\n\u{200b}\n ≤10 \n9\n \n\nInput\nN\nA \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \n\nSample Input 1\nCopy\n1\n5";
    assert_sure(text, &LINES);
}

#[test]
fn bounds_in_a_section_after_the_output() {
    let statement = "# Input\n\nThe first input line has an integer $n$: the number of jars.\n\nAfter that there are $n$ integers $v\\_1,\\dots,v\\_n$: their volumes.\n\n# Output\n\n# Constraints\n\n* $1 \\le n \\le 500$\n* $1 \\le v\\_i \\le 10^6$\n\n# Example\n\nInput:\n\n```\n2\n7 7\n```\n\nOutput:\n\n```\n14\n```";
    assert_sure(statement, &["n in 1..500", "v[n] in 1..1e6"]);
}
