// Bug: the trie has 1500000 nodes, enough for random values but not for evenly spread ones.
use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut child = vec![[0usize; 2]; 1_500_000];
    let (mut nodes, mut best) = (1, 0);
    for word in text.split_whitespace().skip(1) {
        let x: usize = word.parse().unwrap();
        let (mut here, mut other, mut value) = (0, 0, 0);
        for i in (0..30).rev() {
            let bit = (x >> i) & 1;
            if child[here][bit] == 0 {
                child[here][bit] = nodes;
                nodes += 1;
            }
            here = child[here][bit];
            let differs = usize::from(child[other][bit ^ 1] != 0);
            value |= differs << i;
            other = child[other][bit ^ differs];
        }
        best = best.max(value);
    }
    println!("{best}");
}
