//! Tables and checks of strings, trees and grids.

use std::collections::BTreeSet;

use grundy::{Budget, Claim, Error, Game, Limit, Range, TableRequest};

const ERASE: &str = "def moves(s):
    for i in range(len(s) - 1):
        if s[i] == s[i + 1]:
            yield s[:i] + s[i + 2:]";
const PLUCK: &str = "def moves(edges):
    for _, leaf in edges:
        if all(parent != leaf for parent, _ in edges):
            yield (tuple(edge for edge in edges if edge[1] != leaf),)";
const CLEAR: &str = "def moves(grid):
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if cell == 1:
                yield (grid[:r] + (row[:c] + (0,) + row[c + 1:],) + grid[r + 1:],)";
/// These rules also start on a string and on a grid.
const PEEL: &str = "def moves(edges):
    ends = [vertex for edge in edges for vertex in edge]
    yield (tuple(edge for edge in edges if all(ends.count(vertex) > 1 for vertex in edge)),)";
const SHORTEN: &str = "def moves(k, s):
    for taken in range(1, min(k, len(s)) + 1):
        yield k, s[taken:]";

fn game(rules: &str) -> Game {
    Game::loader().rules("game.py", rules).unwrap()
}

fn request(ranges: &[&str], lengths: &str) -> TableRequest {
    let ranges = ranges.iter().map(|text| text.parse::<Range>().unwrap());
    TableRequest::new(ranges).lengths(lengths.parse().unwrap())
}

fn points(rules: &str, request: &TableRequest) -> Vec<String> {
    game(rules).table(request).unwrap().points().map(|point| point.to_string()).collect()
}

fn refusal(game: &Game, request: &TableRequest) -> String {
    match game.table(request) {
        Err(Error::Invalid(message)) => format!("{}; {}", message.text(), message.help()),
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn shorter_ones_come_first() {
    let strings = points(ERASE, &request(&[], "0..2").letters("ba"));
    assert_eq!(strings, ["''", "'b'", "'a'", "'bb'", "'ba'", "'ab'", "'aa'"]);
    let led = points(SHORTEN, &request(&["1..2"], "1..2").letters("é"));
    assert_eq!(led, ["1,'é'", "2,'é'", "1,'éé'", "2,'éé'"]);
    let trees = points(PLUCK, &request(&[], "1..3").trees());
    assert_eq!(trees, ["(),", "((0,1),),", "((0,1),(0,2)),", "((0,1),(1,2)),"]);
    let grids = points(CLEAR, &request(&["7"], "1..2").grids());
    assert_eq!(grids, ["((7,),),", "((7,7),),", "((7,),(7,)),", "((7,7),(7,7)),"]);
}

#[test]
fn each_position_is_listed_once_with_the_value_that_it_has_alone() {
    let cases = [
        (ERASE, request(&[], "0..4").letters("abc"), 1 + 3 + 9 + 27 + 81),
        (SHORTEN, request(&["1..3"], "2..3").letters("01"), 3 * (4 + 8)),
        (PLUCK, request(&[], "1..6").trees(), 1 + 1 + 2 + 6 + 24 + 120),
        (CLEAR, request(&["0..1"], "2..3").grids(), 16 + 64 + 64 + 512),
    ];
    for (rules, request, count) in cases {
        let game = game(rules);
        let table = game.table(&request).unwrap();
        let positions: Vec<_> = table.points().collect();
        assert_eq!(positions.len(), count);
        assert_eq!(positions.iter().collect::<BTreeSet<_>>().len(), count);
        assert!(table.values().eq(game.values(&positions, &Budget::default()).unwrap()));

        let lost = positions.iter().zip(table.values()).filter(|(_, value)| value.is_zero());
        let lost: Vec<_> = lost.map(|(position, _)| position.clone()).collect();
        assert_eq!(game.summary(&request).unwrap().zeros, lost.len() as u64);
        assert!(game.table(&request.lost(true)).unwrap().points().eq(lost));
    }
}

#[test]
fn claims_and_filters_see_the_shaped_coordinate() {
    let parity = Claim::Value("len(edges) % 2".to_owned());
    let checked = game(PLUCK).check(&request(&[], "1..6").trees(), &parity).unwrap();
    assert!(checked.holds);
    assert_eq!(checked.checked, 154);

    let residue = Claim::Value("len(s) % (k + 1) if len(s) < 11 else 9".to_owned());
    let checked = game(SHORTEN).check(&request(&["2"], "0..11").letters("ab"), &residue).unwrap();
    assert_eq!(checked.counterexample.unwrap().position.to_string(), "2,'aaaaaaaaaaa'");

    let palindromes = request(&[], "3").letters("ab").filter("s == s[::-1]").lost(true);
    assert_eq!(points(ERASE, &palindromes), ["'aba'", "'bab'"]);
}

#[test]
fn too_many_are_refused_for_memory() {
    let cases = [
        (ERASE, request(&[], "1..9999").letters("ab")),
        (PLUCK, request(&[], "1..30").trees()),
        (CLEAR, request(&["0..1"], "1..99").grids()),
    ];
    for (rules, request) in cases {
        let refused = game(rules).partial_table(&request);
        assert!(
            matches!(refused, Err(Error::Exhausted(stopped)) if matches!(stopped.limit, Limit::Memory { .. }))
        );
    }
}

#[test]
fn mistakes_name_their_options() {
    let cases = [
        (request(&[], "1..2").letters("ab").trees(), "letters and TableRequest::trees cannot"),
        (request(&[], "1..2").trees().at("n"), "trees and TableRequest::at cannot"),
        (TableRequest::new([]).trees(), "trees needs TableRequest::lengths"),
        (request(&[], "1..2").letters("aba"), "letters has 'a' twice"),
        (request(&[], "1..2").letters(""), "has no letters"),
        (request(&["0..1"], "1..2").letters("ab"), "give no range for `s`"),
        (request(&[], "1..2").grids(), "needs a range for the entries"),
        (request(&[], "0..2").trees(), "at least one vertex"),
        (request(&["0"], "1..100").grids(), "too long"),
        (request(&[], "1..").letters("ab"), "needs both its ends"),
        (TableRequest::new([]).at("'ab'"), "the slice has no variables"),
    ];
    for (request, expected) in cases {
        let said = refusal(&game(ERASE), &request);
        assert!(said.contains(expected), "{said}");
    }
    let trees = request(&[], "1..2").trees();
    assert!(refusal(&Game::open("kayles").unwrap(), &trees).contains("positions are integers"));
    assert!(refusal(&game("def moves(*a):\n    yield from []"), &trees).contains("takes any number"));
}

#[test]
fn rules_that_got_integers_are_told_their_shape() {
    for (rules, option) in [
        (ERASE, "::letters"),
        (SHORTEN, "::letters"),
        (PLUCK, "::trees"),
        (PEEL, "::trees"),
        (CLEAR, "::grids"),
    ] {
        let game = game(rules);
        let integers = TableRequest::new(game.coordinates().iter().map(|_| (1..=3).into()));
        for request in [integers, TableRequest::new([]), request(&[], "1..3")] {
            let said = refusal(&game, &request);
            assert!(said.contains(option), "{said}");
        }
    }
    let said = refusal(&game("def moves(n):\n    yield n // 0"), &TableRequest::new([(1..=3).into()]));
    assert!(!said.contains("TableRequest"), "{said}");
}
