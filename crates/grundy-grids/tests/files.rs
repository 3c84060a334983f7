//! Files as people write them.

use grundy_grids::lights::{Graph, Lights, Puzzle};

fn boards(text: &str) -> Result<Vec<String>, String> {
    let boards = Lights::default().read_boards("f", text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(boards.iter().map(|board| board.to_string().trim().replace('\n', "/")).collect())
}

#[test]
fn every_form_of_a_board_is_the_same_board() {
    for text in [
        "010\n110",
        "\u{feff}\r\n.#.\r\nx*. \r\n\r\n",
        "010\r\r\n110\r\r\n\u{1a}",
        "0 1 0\n1  X 0\n",
        "0,1,0,\n1,1,0,\n,,,\n",
        ";0;1;0\n;1;1;0\n",
        "\"0\"\t\"1\"\t\"0\"\n1\t1\t0\n",
        "[[0, 1, 0],\n [1, 1, 0]]",
        "0.0,1.0,0.0\n1.000e+00 1.0 0.0",
        "| . | # | . |\n| # | # | . |",
        "Level 1\n010\n110",
        "# Level 1\n=====\n\n2x3\n\n010\n110",
        "2 3\n0 1 0\n1 1 0",
        "2\n010\n110",
        "```text\n010\n110\n```",
    ] {
        assert_eq!(boards(text), Ok(vec!["010/110".to_owned()]), "{text:?}");
    }
    assert_eq!(boards("One\n1\n1\n\n\nTwo\n\n11\n").unwrap(), ["1/1", "11"]);
    assert_eq!(boards(&format!("10x10\n{}", "0000000001\n".repeat(10))).unwrap()[0].len(), 109);
}

#[test]
fn a_slip_is_never_read_as_something_else() {
    for (text, message) in [
        ("010\n11\n010", "f:2: this row has 2 cells, but the first has 3"),
        ("11\n010\n010", "f:2: this row has 3 cells, but the first has 2"),
        ("0O1\n010", "f:1: unknown sign `O`"),
        ("010\n020", "f:2: unknown sign `2`"),
        ("210\n010", "f:1: unknown sign `2`"),
        ("010\nLevel 2\n010", "f:2: `Level` is not one cell"),
        ("1,,1\n1,,1", "f:1: a cell is left empty"),
        ("X,\n,X", "f:2: a cell is left empty"),
        ("0 0 1\n1 10", "f:2: `10` is not one cell"),
        ("NaN,1,0\n0,0,1", "f:1: `NaN` is not one cell"),
        ("01ab01\n000001", "f:1: unknown sign `a`"),
        ("3 3\n010\n010", "f:1: this is neither a row nor the size of the 2x3 board below it"),
        ("010\n\nThe end", "f:3: no board follows this line"),
        ("\n\n", "f holds no board"),
    ] {
        assert_eq!(boards(text), Err(message.to_owned()));
    }
}

#[test]
fn every_form_of_a_graph_is_the_same_graph() {
    let path = Graph::new(["1", "2", "3", "4"].map(String::from).into(), [(0, 1), (1, 2)]).unwrap();
    let neighbours =
        |graph: &Graph| (0..4).map(|vertex| graph.neighbours(vertex).collect()).collect::<Vec<Vec<_>>>();
    for text in [
        "2 3\n1 2\n4",
        "My graph\nsource,target\n1,2\n2,3 # twice\n3,2\n4,4",
        "2: 1 3\n4:",
        "1 -- 2\n2 -> 3\n3 -> 2\n4",
        "c DIMACS\np edge 4 2\ne 1 2\ne 2 3",
        "4 2\n1 2\n2 3",
    ] {
        let graph = Graph::read("f", text.as_bytes()).unwrap();
        assert_eq!((graph.names(), neighbours(&graph)), (path.names(), neighbours(&path)), "{text:?}");
        assert_eq!(graph.note().is_some(), text.starts_with("4 2"));
    }
    for text in ["a b\nb c 5", "a b\nb-c", "a b\nb ->", "a,b\nb,"] {
        assert_eq!(Graph::read("f", text.as_bytes()).unwrap_err().to_string(), "f:2: this is not an edge");
    }
}

#[test]
fn lists_of_cells() {
    let size = "1e18x5".parse().unwrap();
    let read = |text: &str| {
        Lights::default().modulus(3).read_cells(size, "f", text.as_bytes()).map_err(|error| error.to_string())
    };
    assert_eq!(
        read("row,col\r\n(1e17, 4)\r\n\r\n0;0;2\r\n"),
        Ok(Puzzle::Listed(size, vec![(10u64.pow(17), 4, 1), (0, 0, 2)]))
    );
    for (text, message) in [
        ("0 0\n0 5", "f:2: the cell 0 5 is outside the 1000000000000000000x5 board"),
        ("0 0\n\n0 0", "f:3: the cell 0 0 is listed twice"),
        ("0 0\n7", "f:2: this is not a cell"),
        ("row,col\nNaN,1\n0,0", "f:2: `NaN` is not a number; write it like 1000000, 1_000_000, 1e6 or 10^6"),
        ("col,row\n0,1", "f:1: the row must come before the column"),
        ("0 0 3", "f:1: `3` is not a state"),
        ("-1 0", "f:1: `-1` is negative; numbers here start at 0"),
    ] {
        assert_eq!(read(text), Err(message.to_owned()));
    }
}
