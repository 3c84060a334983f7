//! Floats: the evaluator against CPython, and machine code against the evaluator.

use serde_json::json;

use crate::cpython::ask_cpython;
use crate::{generate, load, options, searcher, seeds};

const POSITIONS: [[u64; 2]; 6] = [[0, 0], [1, 5], [7, 2], [12, 12], [999_983, 64], [(1 << 53) + 1, 3]];

#[test]
fn generated_programs_have_the_floats_of_cpython() {
    let texts: Vec<String> = seeds(1_000).map(generate::floats).collect();
    let question = |text| json!({ "rules": text, "positions": POSITIONS, "values": false });
    let mut listed = 0;
    for (text, theirs) in texts.iter().zip(ask_cpython(&texts.iter().map(question).collect::<Vec<_>>())) {
        let rules = load(text).evaluated();
        for (position, theirs) in POSITIONS.iter().zip(theirs) {
            match options(&mut searcher(&rules), position) {
                // Python's integers have no limit, and it has NaNs.
                Err(error) if error.contains("overflow") || error.contains("no real number") => {}
                ours => {
                    assert_eq!(json!(ours.as_ref().ok()), theirs, "{ours:?} at {position:?}\n{text}");
                    listed += usize::from(ours.is_ok());
                }
            }
        }
    }
    assert!(listed > 3 * texts.len(), "{listed}");
}

#[test]
fn generated_programs_are_compiled_to_the_same_floats() {
    let mut listed = 0;
    let mut handed_over = 0;
    for seed in seeds(200) {
        let text = generate::floats(seed + 1_000_000);
        let rules = [load(&text), load(&text).evaluated()];
        assert_eq!(rules[0].why_not_compiled(), None, "{text}");
        let [mut fast, mut slow] = rules.each_ref().map(searcher);
        for position in POSITIONS {
            let before = fast.counters().evaluated;
            let found = options(&mut fast, &position);
            assert_eq!(found, options(&mut slow, &position), "seed {seed} at {position:?}\n{text}");
            listed += u64::from(found.is_ok());
            handed_over += u64::from(found.is_ok() && fast.counters().evaluated > before);
        }
    }
    assert!(listed > 600 && 20 * handed_over < listed, "{handed_over} of {listed} were handed over");
}
