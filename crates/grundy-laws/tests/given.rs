//! Values as brute forces print them, and as spreadsheets and OEIS save them.

use grundy_base::{Budget, Error, Limit};
use grundy_laws::{Guess, Values};

fn guess(text: &str, outcome: bool) -> Result<Guess, Error> {
    let budget = Budget::default().timeout(std::time::Duration::from_secs(600));
    Values::read("f", text.as_bytes(), None)?.guess(outcome, &budget)
}

/// The law of a file, or why it is refused.
fn law(text: &str) -> String {
    guess(text, false).map_or_else(|error| error.to_string(), |guess| guess.law.unwrap().to_string())
}

/// The form for each n from `first`, with `N` replaced by n and `V` by n % 5.
fn each(first: i64, form: &str) -> String {
    (first..60)
        .map(|n| form.replace('N', &n.to_string()).replace('V', &n.rem_euclid(5).to_string()))
        .collect()
}

#[test]
fn every_form_of_a_sequence_is_the_same_sequence() {
    for text in [
        format!("{{{}}}", each(1, "N: V, ")),
        format!("sg = {{\n{}}}", each(1, "  \"N\": V,\n")),
        format!("defaultdict(<class 'int'>, {{{}}})", each(1, "N: V, ")),
        format!("[{}]", each(1, "(N, V), ")),
        format!("dict_items([{}])", each(1, "(N, np.int64(V)), ")),
        each(1, "sg[N] = V\n"),
        format!("Limit: 60\n{}", each(1, "g(N) = V\n")),
        each(1, "g(N)=V, "),
        each(1, "N: V\n"),
        each(1, "N:V "),
        format!("Table 3: my values\n{}", each(1, "Heap N: V\n")),
        each(1, "N -> V\n"),
        each(1, "n=N sg=V\n"),
        each(1, "n = N: sg = V\n"),
        each(-1, "N V\n"),
        each(1, "N.0 V.000e+00\n"),
        each(1, "N;VE+00\n"),
        format!("value,n\n{}", each(1, "V,N\n")),
        format!("| n | g(n) |\n|---|---|\n{}", each(1, "| N | V |\n")),
        format!(",n,value\n{}", each(0, "N,N,V\n")),
        format!("Grundy values: {}", each(0, "V ")),
        format!("sg = [{}]", each(0, "V,\n")),
        format!("A010874 ,{}", each(0, "V,")),
        format!("%I A010874\n%S A010874 3,4,0,1,\n%T A010874 {}\n%O A010874 3,1", each(2, "V,")),
        format!("%S A010874 {}\n%O A010874 -2,1", each(-2, "V,")),
    ] {
        assert_eq!(law(&text), "g(n) = n % 5", "{text}");
    }
    assert_eq!(law(&each(1, "N,\"N,000\"\n")), law(&each(1, "N N000\n")));
}

#[test]
fn every_form_of_a_table_is_the_same_table() {
    let value = |a: u64, b: u64| (a + 2 * b) % 3;
    let row = |a: u64| (0..16).map(|b| value(a, b)).collect::<Vec<_>>();
    let points = || (0..16).flat_map(|b| (0..16).map(move |a| (a, b)));
    let list = |form: &dyn Fn(u64, u64, u64) -> String| {
        points().map(|(a, b)| form(a, b, value(a, b))).collect::<String>()
    };
    for text in [
        format!("{:?}", (0..16).map(row).collect::<Vec<_>>()),
        (0..16).map(|a| format!("{:?}\n", row(a))).collect(),
        format!("{{{}}}", list(&|a, b, value| format!("({a}, {b}): {value}, "))),
        format!("[{}]", list(&|a, b, value| format!("(({a}, {b}), {value}), "))),
        list(&|a, b, value| format!("sg[{a}][{b}] = {value}\n")),
        list(&|a, b, value| format!("{a} {b} {value}\n")),
    ] {
        let law = guess(&text, false).unwrap().law.unwrap();
        for (a, b) in [(100, 0), (0, 100), (1_001, 77)] {
            assert_eq!(law.at(&[a, b]), Some(value(a, b).into()), "{text}");
        }
    }
}

#[test]
fn what_is_doubtful_is_refused_with_its_cause() {
    for (text, error) in [
        (each(1, "N,000\n"), "f:1: `1,000` could be a number with its thousands set apart"),
        (each(1, "N N,597\n"), "f:1: `1,597` could be a number with its thousands set apart"),
        (each(1, "N 000\n"), "f:1: `1 000` could be a number with its thousands set apart"),
        (each(0, "N0 N\n").replacen("00", "0", 1), "f:1: the value seems to come before its position"),
        (
            format!("n,value\n{}", each(0, "N,\n")),
            "f:1: the header names 2 columns, but most lines have 1 number",
        ),
        (each(0, "N,\n"), "f:1: the column of values is empty"),
        (format!("n,value,ms\n{}", each(0, "N,V,7\n")), "f:1: the column `value` stands between two others"),
        (
            format!("n,value\n#DIV/0!,1\n{}", each(1, "N,V\n")),
            "f:2: `#DIV/0!` is a spreadsheet's error, and no value",
        ),
        (format!("0,,{}", each(2, "V,")), "f:1: the field before this is empty"),
        (format!("{}\ntotal: 60", each(0, "V ")), "f:2: `total` does not go with the lines above it"),
        (format!("Moves: 1 2 3 4\n{}", each(0, "V ")), "f:1: this could be a title or the first values"),
        (each(0, "N: V V V\n"), "f:1: this value has no position of its own"),
    ] {
        assert_eq!(law(&text), error, "{text}");
    }
}

#[test]
fn a_draw_is_no_win() {
    let rows: String = (0..60).map(|n| format!("{n},{}\n", n % 3)).collect();
    for (header, at_two) in [("n,wins\n", 0), ("n,value\n", 1), ("", 1)] {
        let guess = guess(&format!("{header}{rows}"), true).unwrap();
        assert_eq!(guess.notes.iter().any(|note| note.contains("draw")), header != "n,value\n");
        let law = guess.law.unwrap();
        assert_eq!([300, 301, 302].map(|n| law.at(&[n])), [0, 1, at_two].map(Some));
    }
}

#[test]
fn reading_keeps_to_the_budget() {
    let text = "0 1 2 ".repeat(50_000);
    let read = Values::read_within("f", text.as_bytes(), None, &Budget::default().max_memory(1 << 20));
    assert!(matches!(read, Err(Error::Exhausted(stopped)) if matches!(stopped.limit, Limit::Memory { .. })));
}
