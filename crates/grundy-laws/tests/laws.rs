//! Each kind finds a law with parameters that no module lists, the code of that law agrees with it in every
//! language, and no table gets a law that contradicts it.

use std::fmt::Write;
use std::process::Command;
use std::time::Duration;

use grundy_base::Budget;
use grundy_core::Nimber;
use grundy_laws::{Guess, Language, Status, Values};

type Truth = fn(&[u64]) -> u64;

/// A table, the kind of its law, and whether that is of who wins.
struct Case(&'static str, bool, &'static [u64], Truth);

fn factors(mut n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    for p in (2..).take_while(move |p| p * p <= n) {
        while n.is_multiple_of(p) {
            n /= p;
            factors.push(p);
        }
    }
    factors.extend((n > 1).then_some(n));
    factors
}

fn fractal(mut n: u64) -> u64 {
    while !n.is_multiple_of(6) {
        n -= n / 6 + 1;
    }
    n / 6
}

fn lowest_two(n: u64) -> u64 {
    let place = (0..40).find(|&place| n / 3u64.pow(place) % 3 == 2);
    place.map_or(0, |place| 2 * u64::from(place) + 1 - u64::from(place.count_ones() % 2))
}

fn least_fibonacci(n: u64) -> u64 {
    let terms = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(term, _)| term);
    terms
        .take_while(|&term| term <= n)
        .last()
        .map_or(u64::MAX, |term| if term == n { n } else { least_fibonacci(n - term) })
}

fn sorted(p: &[u64]) -> (u128, u128) {
    (p[0].min(p[1]).into(), p[0].max(p[1]).into())
}

const CASES: [Case; 24] =
    [
        Case("periodic", false, &[400], |p| {
            if p[0] < 9 { p[0] } else { [3, 0, 5, 0, 1, 1, 2][p[0] as usize % 7] }
        }),
        Case("periodic", false, &[400], |p| p[0] / 5 * 3 + [2, 0, 4, 1, 1][p[0] as usize % 5]),
        Case("digit recurrence", false, &[2_000], |p| {
            std::iter::successors(Some(p[0]), |n| Some(n / 3))
                .find(|n| n % 3 != 2)
                .map_or(0, |n| if n % 3 == 0 { n / 3 } else { 7 })
        }),
        Case("fractal recurrence", false, &[1_000], |p| fractal(p[0])),
        Case("geometric steps", false, &[30_000], |p| {
            p[0].checked_ilog(5).map_or(9, |power| (p[0] / 5u64.pow(power)).min(3))
        }),
        Case("growing breakpoints", true, &[9_000], |p| {
            (!std::iter::successors(Some(0), |at| Some(at + at / 4 + 1))
                .take_while(|&at| at <= p[0])
                .any(|at| at == p[0]))
            .into()
        }),
        Case("digit statistic", false, &[20_000], |p| lowest_two(p[0])),
        Case("prime factors", false, &[3_000], |p| factors(p[0] + 1).len() as u64 % 3),
        Case("prime factors", false, &[2_000], |p| {
            factors(p[0] + 1)
                .first()
                .map_or(0, |&least| (2..=least).filter(|&n| factors(n).len() == 1).count() as u64)
        }),
        Case("formula", false, &[60, 60], |p| p[0] % (p[1] + 2) / (p[1] / 2 + 1)),
        Case("formula", false, &[60, 60], |p| {
            if p[0] > p[1] { p[0] - p[1] } else { (p[0] & p[1]).count_ones().into() }
        }),
        Case("formula", false, &[16, 16, 16], |p| (p[0].max(p[1]).max(p[2]) + p[0].min(p[1]).min(p[2])) / 2),
        Case("product", false, &[80, 80], |p| (Nimber(p[0] % 6) * Nimber(p[1])).0),
        Case("law of an expression", false, &[70, 70], |p| [4, 0, 2, 2, 1, 0, 3][(p[0] ^ p[1]) as usize % 7]),
        Case("tiling", false, &[60, 60], |p| {
            [[3, 0, 5], [1, 1, 0], [2, 7, 4]][p[0] as usize % 3][p[1].min(1 + p[1] % 2) as usize]
        }),
        Case("Beatty lines", true, &[200, 200], |p| {
            let (a, b) = sorted(p);
            ((b - a) % 2 == 1 || a != ((b - a).pow(2) / 2).isqrt()).into()
        }),
        Case("cone", true, &[100, 100], |p| {
            let (a, b) = sorted(p);
            (a == b || b * b > 2 * a * b + 2 * a * a).into()
        }),
        Case("Zeckendorf digits", true, &[70, 70], |p| (2 * p[1] >= least_fibonacci(p[0])).into()),
        Case("Beatty lines in a parameter", true, &[8, 70, 70], |p| {
            let (a, b) = sorted(&p[1..]);
            let step = u128::from(p[0]) + 2;
            let m = (b - a) / step;
            ((b - a) % step != 0 || a != (((step * step + 4) * m * m).isqrt() + 2 * m - step * m) / 2).into()
        }),
        Case("breakpoints in a parameter", true, &[40, 400], |p| {
            let places = std::iter::successors(Some(1u64), |at| at.checked_mul(p[0] + 2));
            places.take_while(|&at| at <= p[1]).all(|at| at != p[1]).into()
        }),
        Case("formula with exceptional classes", true, &[90, 90], |p| {
            ((p[0] + p[1]) % 2 == 0 || p[0] == 17 && p[1] % 3 == 0 || p[1] == 22).into()
        }),
        Case("residues in regions", false, &[90, 90], |p| {
            if p[0] > 2 * p[1] + 1 {
                [4, 0, 7][(p[0] + p[1]) as usize % 3]
            } else {
                [1, 5, 0, 0, 9][(p[0] + 2 * p[1]) as usize % 5]
            }
        }),
        Case("growing breakpoints", true, &[4_000], |p| {
            let places = std::iter::successors(Some(0u64), |at| at.checked_mul(*at).map(|square| square + 1));
            places.take_while(|&at| at <= p[0]).all(|at| at != p[0]).into()
        }),
        Case("digit columns", true, &[12, 12, 12, 12], |p| {
            (0..64).any(|bit| p.iter().map(|at| at >> bit & 1).sum::<u64>() % 3 != 0).into()
        }),
    ];

fn budget() -> Budget {
    Budget::default().timeout(Duration::from_secs(600))
}

fn guess(Case(_, outcome, sides, truth): &Case) -> Guess {
    let mut text = ["long,", "b,", "match,", "d,"][..sides.len()].concat() + "value\n";
    for index in 0..sides.iter().product() {
        let digit = |axis: usize| index / sides[axis + 1..].iter().product::<u64>() % sides[axis];
        let point: Vec<_> = (0..sides.len()).map(digit).collect();
        point.iter().for_each(|at| write!(text, "{at},").unwrap());
        writeln!(text, "{}", truth(&point)).unwrap();
    }
    Values::read("a */ name \\\nof two lines", text.as_bytes(), None)
        .unwrap()
        .guess(*outcome, &budget())
        .unwrap()
}

/// Runs a shell command in a folder that holds this file, and gives the numbers that it prints.
fn run(file: &str, source: &str, command: &str) -> Vec<i128> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), source).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}\n{source}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn each_kind_finds_its_law_and_each_language_says_it() {
    let rng = &mut fastrand::Rng::with_seed(7);
    let [mut python, mut cpp, mut rust] = [const { String::new() }; 3];
    let [mut cpp_main, mut rust_main] = [const { String::new() }; 2];
    let mut wanted = Vec::new();
    for (index, case @ Case(kind, outcome, sides, truth)) in CASES.iter().enumerate() {
        let guess = guess(case);
        let law = guess.law.as_ref().unwrap_or_else(|| panic!("{kind}: {guess}"));
        assert_eq!((law.kind(), guess.status), (*kind, Status::Conjectured), "{guess}");
        let code = |language| guess.code(language).unwrap();
        python += &code(Language::Python);
        writeln!(cpp, "namespace law{index} {{\n{}}}", code(Language::Cpp)).unwrap();
        let name = if *outcome { "wins" } else { "value" };
        let public = code(Language::Rust).replace(&format!("fn {name}("), &format!("pub fn {name}("));
        writeln!(rust, "mod law{index} {{\n{public}}}").unwrap();

        let reach = if *kind == "prime factors" { 20_000 } else { law.reach() };
        for _ in 0..60 {
            let point: Vec<_> =
                sides.iter().map(|_| rng.u64(..=reach) >> [0, 0, rng.u32(..64)][rng.usize(..3)]).collect();
            assert_eq!(law.at(&point), Some(truth(&point).into()), "at {point:?}\n{guess}");
            wanted.push(i128::from(truth(&point)));
            let call = format!("{name}({})", point.iter().map(u64::to_string).collect::<Vec<_>>().join(", "));
            writeln!(python, "print(int({call}))").unwrap();
            writeln!(cpp_main, "std::cout << (unsigned long long)law{index}::{call} << '\\n';").unwrap();
            writeln!(rust_main, "println!(\"{{}}\", i128::from(law{index}::{call}));").unwrap();
        }
    }
    let headers =
        ["algorithm", "cmath", "iostream", "vector"].map(|name| format!("#include <{name}>\n")).concat();
    let cpp = format!("{headers}using namespace std;\n{cpp}int main() {{\n{cpp_main}}}");
    let compile =
        "c++ -std=c++11 -Wall -Werror -fsanitize=undefined -fno-sanitize-recover laws.cpp && ./a.out";
    assert_eq!(run("laws.py", &python, "python3 laws.py"), wanted);
    assert_eq!(run("laws.cpp", &cpp, compile), wanted);
    assert_eq!(
        run("laws.rs", &format!("{rust}fn main() {{\n{rust_main}}}"), "rustc -D warnings laws.rs && ./laws"),
        wanted
    );
}

#[test]
fn no_law_contradicts_its_table() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let sequences: Vec<_> = CASES.iter().filter(|case| case.2.len() == 1).collect();
    let mut laws = 0;
    for round in 0..40 {
        let count = rng.usize(12..300);
        let Case(.., truth) = sequences[round % sequences.len()];
        let largest = rng.i64(1..5);
        let rarity = rng.u8(1..40);
        let mut values: Vec<_> = match round % 4 {
            0 => (0..count).map(|_| if rng.u8(..rarity) == 0 { rng.i64(0..=largest) } else { 1 }).collect(),
            _ => (0..count).map(|n| truth(&[n as u64]) as i64).collect(),
        };
        if round % 4 > 1 {
            values[rng.usize(count / 2..count)] ^= 1;
        }
        let first = rng.u64(..3);
        let outcome = rng.bool();
        // A search that is cut short must be as honest as any.
        let budget = Budget::default().timeout(Duration::from_millis(300));
        let guess = Values::sequence(first, values.clone()).unwrap().guess(outcome, &budget).unwrap();
        for (law, outcome) in [(&guess.law, outcome), (&guess.outcome_law, true)] {
            for (law, (n, &value)) in
                law.iter().flat_map(|law| std::iter::repeat(law).zip((first..).zip(&values)))
            {
                assert_eq!(
                    law.at(&[n]),
                    Some(if outcome { (value > 0).into() } else { value.into() }),
                    "{values:?}\n{law}"
                );
                laws += 1;
            }
        }
    }
    assert!(laws > 0);
}

#[test]
fn a_plain_formula_beats_a_shorter_trick() {
    let wins = |a: u64, b: u64| u8::from(a % 2 != b % 2 % a);
    let rows = (1..40).flat_map(|a| (1..40).map(move |b| format!("{a},{b},{}\n", wins(a, b))));
    let text = "a,b,value\n".to_owned() + &rows.collect::<String>();
    let guess = Values::read("values", text.as_bytes(), None).unwrap().guess(true, &budget()).unwrap();
    let law = guess.law.unwrap().to_string();
    assert!(law.contains("a == 1") || law.contains("a <= 1"), "{law}");
    assert!(!law.contains("% a"), "{law}");
}

#[test]
fn values_are_read_as_people_save_them() {
    let each = |line: &dyn Fn(u64, u64) -> String| (1..=40).map(|n| line(n, n % 5)).collect::<String>();
    let law = |text: &str, first| {
        let guess = Values::read("values", text.as_bytes(), first)?.guess(false, &budget())?;
        Ok::<_, grundy_base::Error>(guess.law.map(|law| law.to_string()).unwrap_or_default())
    };
    for (text, first) in [
        (format!("[{}...]", each(&|_, value| format!("{value}, "))), Some(1)),
        (each(&|_, value| format!("{value}\r\n")), Some(1)),
        (each(&|n, value| format!("{value}{}", if n % 7 == 0 { "\n" } else { " " })), Some(1)),
        (format!("# A010874\n{}", each(&|n, value| format!("{n} {value}\n"))), None),
        (
            format!(
                "\u{feff}Table 3 of my values\n\n\"N\";\"g\"\n{}",
                each(&|n, value| format!("{n};{value}.0\n;\n"))
            ),
            None,
        ),
    ] {
        assert_eq!(law(&text, first).unwrap(), "g(n) = n % 5", "{text}");
    }
    for (text, error) in [
        (String::new(), "values:1: there are no values"),
        (each(&|n, value| format!("{n} {value}\n")) + "41 x", "values:41: `x` is not an integer within 2^62"),
        (
            each(&|n, value| format!("{n} {value}\n")) + "7 0",
            "values:7: this position has another value further on",
        ),
        (
            "n,g\nNaN,0\n".to_owned() + &each(&|n, value| format!("{n},{value}\n")),
            "values:2: `NaN` is not an integer within 2^62",
        ),
        (
            "n,g\n,0\n".to_owned() + &each(&|n, value| format!("{n},{value}\n")),
            "values:2: each line must have 1 coordinate from 0, and then the value",
        ),
        ("1, 2, 3".to_owned(), "a law needs from 12 to 2^24 values, and there are 3"),
    ] {
        assert_eq!(law(&text, None).unwrap_err().to_string(), error);
    }
}
