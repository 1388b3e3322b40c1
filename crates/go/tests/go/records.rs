//! Reading SGF: dialects, encodings, faults and limits.

use crate::common::{count, message, read, with_dead};
use encoding_rs::{EUC_KR, GBK, SHIFT_JIS};
use gridjudge_go::limits::{MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, MAX_RECTANGLES};
use gridjudge_go::{Colour, CountOptions, GoNote, Point, Rules, read_games};

const PLAIN: &str = "(;GM[1]SZ[5]KM[0.5];B[bb];W[cc];B[];W[dd])";

#[test]
fn dialects_give_the_same_game() {
    let plain = read(PLAIN).unwrap();
    assert_eq!(plain.board.stone(Point::new(1, 1)), Some(Colour::Black));
    for dialect in [
        "(;GaMe[1]SiZe[5]KoMi[0.5];Black[bb];White[cc];Black[tt];White[dd])",
        "(SZ[5]KM[]HA[]AB[];B[bb];W[cc];B[pass];W[dd])",
        "(;SZ[5];B[bb](;W[cc](;B[](;W[dd]))))",
        "(;SZ[5];B[bb](;W[cc];B[](;W[dd])(;W[aa]))(;W[ee]))",
        "From: a friend (really)\r\n\r\n(\r\n;SZ [5]\r\n;B[bb]C[:-) \\] (;B[aa\\])]\r\n;W[c\r\nc];B[];W[dd])\r\nBye",
        "(;SZ[5]C[Ann [3k]: hi\nBo [2k]: hello];B[bb]C[a [ alone];W[cc];B[];W[dd])",
        "(;sz[5];b[bb];w[cc];b[];w[dd])",
    ] {
        let game = read(dialect).unwrap_or_else(|error| panic!("{dialect}: {error}"));
        assert_eq!((&game.board, game.moves()), (&plain.board, 4), "{dialect}");
    }
}

#[test]
fn set_up_takes_rectangles_on_boards_that_are_not_square() {
    let game = read("(;SZ[4:2]AB[aa:bb]AW[da];AE[ab])").unwrap();
    assert_eq!(game.board, read("XX.O\n.X..").unwrap().board);
}

#[test]
fn tt_is_a_point_on_large_boards() {
    assert_eq!(
        read("(;SZ[21];B[tt])")
            .unwrap()
            .board
            .stone(Point::new(19, 19)),
        Some(Colour::Black)
    );
}

#[test]
fn a_handicap_without_stones_goes_on_the_star_points() {
    let placed = count("(;SZ[9]HA[3];W[ee])", &with_dead("none"));
    assert_eq!(
        placed.board,
        read("(;SZ[9]AB[cg][gc][gg]AW[ee])").unwrap().board
    );
    assert!(placed.notes.contains(&GoNote::HandicapPlaced(3)));
}

#[test]
fn second_bytes_that_look_like_syntax_are_not() {
    // In Shift_JIS 表 ends in a backslash and 評 in a bracket; in GBK so do 乗 and 乚.
    for (encoding, name) in [
        (SHIFT_JIS, "囲碁の評判は日本代表"),
        (GBK, "中国围棋比赛的冠军乚乗"),
        (EUC_KR, "한국 바둑 국가대표 선수"),
    ] {
        for declaration in [
            format!("CA[{}]", encoding.name()),
            String::new(),
            "CA[UTF-8]".to_owned(),
        ] {
            let text = format!("(;{declaration}SZ[5]RE[{name}];B[bb])");
            let game = read(encoding.encode(&text).0).unwrap();
            let count = game.count(&with_dead("none")).unwrap();
            let result = count.recorded.unwrap().text;
            assert_eq!((result.as_str(), game.moves()), (name, 1), "{text}");
            let said = count
                .notes
                .iter()
                .any(|note| note.to_string().contains(encoding.name()));
            assert_eq!(said, !declaration.contains(encoding.name()), "{text}");
        }
    }
}

#[test]
fn a_charset_that_nearly_fits_gives_way_to_one_that_does() {
    let text = GBK.encode("(;CA[EUC-KR]SZ[5]PW[古力]PB[廬山];B[bb])").0;
    assert_eq!(read(text).unwrap().moves(), 1);
}

#[test]
fn utf16_is_read_with_or_without_a_mark() {
    for text in ["", "\u{feff}", "名人戦\n"].map(|start| format!("{start}{PLAIN}")) {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                read(text.encode_utf16().flat_map(order).collect::<Vec<_>>())
                    .unwrap()
                    .moves(),
                4
            );
        }
    }
}

#[test]
fn one_bad_game_does_not_spoil_a_collection() {
    let games = read_games(format!("{PLAIN}\n(;GM[3])\n{PLAIN}\n(;SZ[9];B[a").as_bytes());
    let [Ok(_), Err(chess), Ok(_), Err(cut)] = &games[..] else {
        panic!("{games:?}");
    };
    assert!(chess.to_string().contains("chess") && cut.to_string().contains("cut off"));
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, expected) in [
        (
            "(;SZ[9];B[cc]\n;W[cc])",
            "line 2, column 2: move 2, White at C7 [cc], is illegal: the point is occupied",
        ),
        (
            "(;SZ[9];B[pd])",
            "line 1, column 9: move 1, Black at [pd], is illegal: the point is off the board",
        ),
        (
            "(;SZ[9]AB[ba][ab]AW[ca][bb];W[aa];B[ba])",
            "move 2, Black at B9 [ba], is illegal: it retakes a ko at once",
        ),
        (
            "(;SZ[9]AB[ba][ab];W[aa])",
            "move 1, White at A9 [aa], is illegal: it is suicide",
        ),
        (
            "(;SZ[9]\n;B[cc]C[good",
            "line 2, column 8: the file is cut off in the value",
        ),
        (
            "(;SZ[9];B[cc]",
            "line 1, column 14: the file is cut off before",
        ),
        ("(;SZ[9];B[cc];W", "the file is cut off in the name"),
        (
            "(;GM[4]SZ[15])",
            "line 1, column 3: this is a record of Gomoku or Renju (GM[4]), not of Go",
        ),
        (
            "(;SZ[53])",
            "the board is 53x53, but each side must have from 1 to 52 lines",
        ),
        (
            "(;SZ[big])",
            "expected a board size such as SZ[19], found `SZ[big]`",
        ),
        (
            "(;SZ[9];B[D4])",
            "expected a move such as B[pd], found `B[D4]`",
        ),
        ("(;SZ[9]AB[aa][zz])", "expected points on the board"),
        ("(;SZ[9];B[aa] \x1b[2J)", "found `?[2J)`"),
        (
            "(;SZ[9]AB[ba][ab]AW[aa])",
            "the chain at A9 has no liberties",
        ),
        (" \n", "the file is empty"),
        (
            "Dear friend,\nhere is the game.",
            "neither an SGF record nor a text board",
        ),
    ] {
        assert!(
            message(text).contains(expected),
            "{text}: {}",
            message(text)
        );
    }
}

#[test]
fn a_ko_may_be_retaken_after_a_threat() {
    let count = count(
        "(;SZ[9]AB[ba][ab]AW[ca][bb];W[aa];B[ee];W[ef];B[ba])",
        &with_dead("none"),
    );
    assert_eq!((count.black.prisoners, count.white.prisoners), (1, 1));
}

#[test]
fn suicide_depends_on_the_rules() {
    let game = read("(;SZ[5]RU[Japanese]AB[ca][bb][ab]AW[aa];W[ba])").unwrap();
    let error = game.count(&with_dead("none")).unwrap_err().to_string();
    assert!(error.contains("move 1, White at B5 [ba], is illegal: it is suicide"));
    let count = game
        .count(&CountOptions {
            rules: Some(Rules::NewZealand),
            ..with_dead("none")
        })
        .unwrap();
    assert_eq!((count.black.stones, count.white.stones), (3, 0));
}

#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    let nested = |depth: usize| "(;B[]".repeat(depth) + &")".repeat(depth);
    let check = move || {
        assert_eq!(read(nested(MAX_NESTING)).unwrap().moves(), MAX_NESTING);
        assert!(message(nested(MAX_NESTING + 1)).contains("brackets nest deeper"));
        assert_eq!(
            read(format!("({})", ";W[]".repeat(200_000)))
                .unwrap()
                .moves(),
            200_000
        );
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn sizes_beyond_the_limits_are_refused() {
    assert!(message(vec![b' '; MAX_FILE_BYTES + 1]).contains("the limit of 16 MiB"));
    let mut games = read_games("(;)".repeat(MAX_GAMES + 5).as_bytes());
    let last = games.pop().unwrap().unwrap_err().to_string();
    assert!(games.len() == MAX_GAMES && last.contains("more games than"));
    let rectangles = format!("(;AB{})", "[aa:bb]".repeat(MAX_RECTANGLES + 1));
    assert!(message(rectangles).contains("more point rectangles"));
}
