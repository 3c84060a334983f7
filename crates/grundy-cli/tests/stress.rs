//! `stress` and `judge` against right, wrong and ill-behaved programs.
#![cfg(unix)]

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

/// The interpreter itself. What is on the path may be a slow wrapper.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let found =
        Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output().unwrap();
    String::from_utf8(found.stdout).unwrap()
});

fn run(options: &str, command: &[&str]) -> Value {
    let mut grundy = Command::new(GRUNDY);
    grundy.args(options.split(' ')).args(["--json", "--seed", "1", "--"]).args(command);
    let output = grundy.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.code(), Some(i32::from(report["passed"] != true)));
    report
}

/// The input that a solution of `tests/wrong` is caught on.
fn caught(options: &str, solution: &str) -> String {
    let report = run(options, &[&PYTHON, "-S", &format!("tests/wrong/{solution}.py")]);
    assert_eq!(report["verdict"], "wrong answer", "{report}");
    assert_ne!(report["expected"], report["output"]);
    report["input"].as_str().unwrap().to_owned()
}

#[test]
fn merging_two_cuts_is_caught() {
    let board = caught("stress block3checkers", "block3checkers");
    assert!(board.matches(',').count() < 10 && board.matches('N').count() < 10, "{board}");
}

#[test]
fn ignoring_the_parity_of_a_corridor_is_caught() {
    assert!(caught("stress yalop", "yalop").len() <= "1\n1 1\n1\n1 1\n".len());
}

#[test]
fn the_ordinary_product_is_caught() {
    let input = caught("stress rectoggle", "rectoggle");
    assert!(input.len() < 40, "{input}");
}

#[test]
fn counting_a_subset_twice_is_caught() {
    let input = caught("stress erase-to-gcd", "erase-to-gcd");
    assert!(input.ends_with("}\n1\n") && !input.contains(','), "{input}");
}

#[test]
fn a_diamond_is_caught() {
    assert_eq!(caught("stress unreliable-rover", "unreliable-rover"), "\"?\"\n{0}\n{2}\n");
}

#[test]
fn a_wrong_value_of_a_game_is_caught_in_a_sum() {
    let input = caught("stress ../../examples/take.py 0..1e5", "take");
    assert!(["1\n2\n1\n5\n", "1\n2\n5\n1\n"].contains(&input.as_str()), "{input}");
    let alone =
        run("stress ../../examples/take.py 0..1e5 --parts 1 --runs 9", &[&PYTHON, "tests/wrong/take.py"]);
    assert_eq!(alone["passed"], true);
}

#[test]
fn a_right_solution_passes() {
    let report = run("stress yllion --runs 30", &[GRUNDY, "problem", "yllion"]);
    assert_eq!((&report["passed"], &report["runs"]), (&json!(true), &json!(30)));
    let other_answer = "tr -d '{},' | awk '{ print $1 + 4, $2 - 1, $3 - 1, $4 - 1, $5 - 1 }'";
    assert_eq!(run("stress copying-homework --runs 30", &["sh", "-c", other_answer])["passed"], true);
}

#[test]
fn ill_behaved_programs_get_their_verdicts() {
    for (options, script, verdict) in [
        ("", "echo oops >&2; kill -SEGV $$", "runtime error"),
        ("", "yes", "wrong answer"),
        ("", "exec >&-", "wrong answer"),
        (" --time-limit 0.2", "sleep 60", "time limit"),
        (" --time-limit 0.2", "yes >&2", "time limit"),
    ] {
        assert_eq!(
            run(&format!("stress yllion{options}"), &["sh", "-c", script])["verdict"],
            verdict,
            "{script}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn children_are_not_left_behind() {
    let report = run(
        "stress yllion",
        &["sh", "-c", "sleep 600 & echo $! >&2; setsid sleep 600 & echo $! >&2; sleep 0.1"],
    );
    let children: Vec<_> = report["stderr"].as_str().unwrap().lines().collect();
    assert_eq!(children.len(), 2);
    // A process that has been killed has no command line, but it takes a moment to go.
    let is_gone =
        |child| std::fs::read(format!("/proc/{child}/cmdline")).map_or(true, |line| line.is_empty());
    let moments = std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(moments.take(2_000).any(|()| children.iter().all(is_gone)));
}

#[test]
fn the_judge_counts_wins_and_shows_a_lost_game() {
    let report = run("judge zillionim --games 20", &[GRUNDY, "problem", "zillionim"]);
    assert_eq!((&report["passed"], &report["wins"]), (&json!(true), &json!(20)));

    // Of seven coins, taking the middle three wins.
    let report = run(
        "judge zillionim --games 50 --coins 7 --take 3",
        &[GRUNDY, "problem", "zillionim", "--coins=7", "--take=3"],
    );
    assert_eq!(
        (&report["verdict"], &report["transcript"]),
        (&json!("wrong answer"), &json!([{"by": "judge", "coin": 3}]))
    );

    for (script, verdict) in [("yes 0", "wrong answer"), ("true", "wrong answer"), ("false", "runtime error")]
    {
        assert_eq!(run("judge zillionim", &["sh", "-c", script])["verdict"], verdict, "{script}");
    }
    assert_eq!(run("judge zillionim --time-limit 0.2", &["sleep", "60"])["verdict"], "time limit");
}

#[test]
fn a_test_set_has_right_answers_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let grundy =
        |line: &str| Command::new(GRUNDY).args(line.split(' ')).current_dir(&folder).output().unwrap();
    assert!(grundy("problem rectoggle --tests set --count 12").status.success());
    for number in 1..=12 {
        let answer = std::fs::read(folder.path().join(format!("set/{number:02}.ans"))).unwrap();
        assert_eq!(grundy(&format!("problem rectoggle set/{number:02}.in")).stdout, answer);
    }
    assert_eq!(grundy("problem yllion --tests set").status.code(), Some(2));
}
