//! Inputs as text: the examples, slips, and what the generators make.

use std::collections::HashMap;

use fastrand::Rng;
use grundy_base::Budget;
use grundy_contest::{Scale, problem, problems};

fn solve(name: &str, input: &str) -> String {
    let solved = problem(name).unwrap().solve("f", input.as_bytes(), true, &Budget::default());
    solved.map_or_else(|error| error.to_string(), |solved| solved.answer)
}

#[test]
fn each_example_has_its_answer() {
    for problem in problems().iter().filter(|problem| !problem.is_interactive()) {
        let help = problem.help().replace("\n  ", "\n");
        let (input, answer) =
            help.split_once("Example input:\n").unwrap().1.split_once("\n\nIts output:\n").unwrap();
        assert_eq!(solve(problem.name(), input), answer, "{problem:?}");
        assert_eq!(
            solve(problem.name(), &format!("\u{feff}\r\n{}\r\n\r\n", input.replace('\n', " \r\n\r\n"))),
            answer
        );
        for end in 0..input.trim_end().len() - 1 {
            let is_whole_lines = input[end..].starts_with('\n');
            let result = solve(problem.name(), &input[..end]);
            assert!(
                result.starts_with("f:") || problem.name() == "no-more-nails" && !is_whole_lines,
                "{problem:?} {end}: {result}"
            );
        }
    }
}

#[test]
fn other_ways_to_write_an_input() {
    for (name, input, answer) in [
        ("erase-to-gcd", "S = [6, 4,\n 30, 90, 66],\ngoal: 2", "15"),
        ("erase-to-gcd", "6 4 30 90 66\n2", "15"),
        ("erase-to-gcd", "{6e17, 4e17, 3}\n2e17", "1"),
        ("yllion", "One Hundred\n10^3", "ten myriad"),
        ("unreliable-rover", "n?\n3;0\n5;2", "19"),
        ("block3checkers", "A..A\n.n..\n....\n..A.", "3"),
        ("block3checkers", "['A.A.A']", "2"),
        ("copying-homework", "{-5, 7}", "-6 8"),
    ] {
        assert_eq!(solve(name, input), answer, "{input}");
    }
}

#[test]
fn a_slip_is_reported_with_its_line() {
    for (name, input, message) in [
        (
            "erase-to-gcd",
            "{6, 0}\n2",
            "f:1: each number of `S` must be from 1 to 9,223,372,036,854,775,807, but it is `0`",
        ),
        ("erase-to-gcd", "{6, 4\n2", "f:1: this `{` is never closed"),
        ("erase-to-gcd", "{6}\n2\n3", "f:3: the input should have ended before this"),
        ("erase-to-gcd", "{6}\n4-2", "f:2: expected `goal`, but `4-2` is not a whole number"),
        ("yllion", "one\none myriad hundred", "f:2: `hundred` is out of order"),
        ("yllion", "hundred\none", "f:1: a name starts with `one` or `ten`"),
        ("unreliable-rover", "N?\n{1, 1}\n{2, 2}", "f:2: the least steps of a `?` must be 0, not 1"),
        ("unreliable-rover", "NX\n{1, 1}\n{2, 2}", "f:1: `X` is none of N, E, W, S and ?"),
        ("rectoggle", "{1, 2}\n{1}\n1\n1", "f:2: `ledcol` has 1 number, but needs 2"),
        ("rectoggle", "{1, 1}\n{1, 1}\n1\n1", "f:2: the cell 1,1 is listed twice"),
        ("no-more-nails", "3 5\n1 2", "f:2: the input ends before a side"),
        ("no-more-nails", "1 5\n251", "f:2: a side must be from 1 to 250, but it is `251`"),
        ("block3checkers", "A.A\n.A.\n...", "f:2: the checker at row 1, column 1 is not on the border"),
        (
            "block3checkers",
            "A.A\nA..",
            "f:2: a board without braces must be square, but this has 2 rows of 3",
        ),
        ("yalop", "1\n3 3\n1\n4 1", "f:4: the row of a red cell must be from 1 to 3, but it is `4`"),
    ] {
        assert_eq!(solve(name, input), message);
    }
}

#[test]
fn generated_and_simpler_inputs_are_valid_and_reach_the_rare_answers() {
    let budget = Budget::default();
    let rng = &mut Rng::with_seed(1);
    for problem in problems().iter().filter(|problem| !problem.is_interactive()) {
        let tests = problem.tests().unwrap();
        let mut answers = HashMap::<String, usize>::new();
        for step in 0..60 {
            let input = tests.generate(rng, Scale(f64::from(step) / 80.0), &budget).unwrap();
            let answer = tests.answer(&input, &budget).unwrap();
            assert_eq!(tests.check(&input, &answer, &answer), Ok(()));
            answer.lines().for_each(|line| *answers.entry(line.to_owned()).or_default() += 1);
            for simpler in tests.simpler(&input).step_by(3).take(5) {
                assert!(simpler != input && tests.answer(&simpler, &budget).is_ok(), "{input}\n{simpler}");
            }
        }
        let commonest = answers.values().max().unwrap();
        let all = answers.values().sum::<usize>();
        assert!(5 * commonest < 4 * all, "{problem:?} {answers:?}");
    }
}
