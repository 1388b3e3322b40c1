//! Boards as people type them.

use crate::common::{message, read};

#[test]
fn every_form_gives_the_same_board() {
    let expected = read("(;SZ[3]AB[ba][ab]AW[cb][bc])").unwrap();
    for form in [
        ".B.\nB.W\n.W.",
        "3\n.B.\nB.W\n.W.\n",
        "\u{feff}. X .\r\nX + O\r\n. O .\r\n\r\n",
        ".x.\rx.o\r.o.",
        "My game\n\n  A B C\n3 . X . 3\n2 X . O 2     WHITE (O) has captured 0 stones\n1 . O . 1\n  A B C",
        "  0 1 2\n0 . # .\n1 # . O\n2 . O .",
        "$$ +-------+\n$$ | . X . |\n$$ | X , O |\n$$ | . O . |\n$$ +-------+",
        "[['.', 'B', '.'],\n ['B', '.', 'W'],\n ['.', 'W', '.']]",
        ".,B,.\nB,.,W\n.,W,.",
        ".\tB\t.\nB\t.\tW\n.\tW\t.",
        "┌●┐\n●┼○\n└○┘",
        "- X -\nX - O\n- O -",
        "```\n.X.\nX.O\n.O.\n```",
    ] {
        let game = read(form).unwrap_or_else(|error| panic!("{form}: {error}"));
        assert_eq!(game.board, expected.board, "{form}");
    }
    let utf16: Vec<u8> = "\u{feff}.B.\r\nB.W\r\n.W."
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(read(utf16).unwrap().board, expected.board);
}

#[test]
fn empty_rows_of_dashes_are_not_a_frame() {
    assert_eq!(
        read("----\n-XO-\n----").unwrap().board,
        read("....\n.XO.\n....").unwrap().board
    );
}

#[test]
fn slips_are_named_not_guessed_at() {
    for (text, expected) in [
        (
            "..X\n..XO\n..XO",
            "line 1: expected a row of 4 points, found 3",
        ),
        (
            ".XO.\n.XQ.\n.XO.",
            "line 2, column 3: expected a point (X or B, O or W, or a dot), found `Q`",
        ),
        (
            ".XO.\n.XO.\n.XO0",
            "line 3, column 4: expected a point (X or B, O or W, or a dot), found `0`",
        ),
        (
            "4\n.XO.\n.XO.\n.XO.",
            "line 1: the board should have 4 rows, but it has 3",
        ),
        (
            "3 .XO\n2 .XO",
            "line 1: the board should have 3 rows, but it has 2",
        ),
        (
            ".XO\n.XO\nand then\n.XO",
            "line 3, column 1: expected a point",
        ),
        (
            ".XO\n.XO\n.XO\n\n.XO\n.XO\n.XO",
            "line 5, column 1: expected one board in a file",
        ),
        (&".\n".repeat(53), "each side must have from 1 to 52 lines"),
    ] {
        let message = message(text);
        assert!(message.contains(expected), "{text}: {message}");
    }
}
