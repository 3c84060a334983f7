//! True claims, changed at one far position or in one constant. No table is looked at first, so only the
//! automata stand between a false claim and "proved". `GRUNDY_ROUNDS=100` makes a hundred times as many.

use fastrand::Rng;
use grundy_base::{Budget, Meter, OptionName, Source};
use grundy_core::{Convention, Play, Worth};
use grundy_engine::{Engine, Positions, Rules};
use grundy_ir::{Wanted, lower_formula, lower_in_any_order};
use grundy_lang::{Formula, Purpose};
use grundy_proofs::{Allowance, Claim, Goal, Problem, Prover, Range, Verdict};

const WINNER: Goal = Goal::Winner(Convention::Normal);
const MISERE: Goal = Goal::Winner(Convention::Misere);

/// The parameters and the body of `moves`, and a claim that is true of it.
#[derive(Clone)]
struct Case {
    parameters: &'static str,
    body: String,
    goal: Goal,
    claim: String,
}

fn cases() -> Vec<Case> {
    let two_heaps = "yield from ((k, b) for k in range(a))\nyield from ((a, k) for k in range(b))";
    let wythoff = format!("{two_heaps}\nyield from ((a - k, b - k) for k in range(1, min(a, b) + 1))");
    let up_to = "for taken in range(1, min(a, b + 1) + 1):\n    yield a - taken, b";
    let cases = [
        ("a", "yield from range(a)", Goal::Values, "a"),
        ("a", "yield from range(a)", MISERE, "a != 1"),
        (
            "a",
            "for k in (1, 3, 4):\n    if k <= a:\n        yield a - k",
            Goal::Values,
            "(0, 1, 0, 1, 2, 3, 2)[a % 7]",
        ),
        ("a", "for k in range(1, min(a, 3) + 1):\n    yield a - k", WINNER, "a % 4 != 0"),
        ("a", "p = 1\nwhile p <= a:\n    yield a - p\n    p *= 2", Goal::Values, "a % 3"),
        ("a", "e = 0\nwhile 3 ** e <= a:\n    yield a - 3 ** e\n    e += 1", Goal::Values, "a % 2"),
        ("a", "if a > 0:\n    yield from range(a // 2 + 1)", Goal::Values, "a.bit_length()"),
        ("a", "yield from range((a + 1) // 2, a)", WINNER, "a & (a + 1) != 0"),
        ("a", "yield from range(a - a // 2, a)", Goal::Values, "a // (2 * ((a + 1) & -(a + 1)))"),
        (
            "a",
            "yield from range(a)\nfor k in range(1, a // 2 + 1):\n    yield [k, a - k]",
            Goal::Values,
            "a and a + (-1, 0, 0, 1)[a % 4]",
        ),
        ("a, b", two_heaps, Goal::Values, "a ^ b"),
        ("a, b", two_heaps, MISERE, "a != b if max(a, b) > 1 else a == b"),
        ("a, b", up_to, Goal::Values, "a % (b + 2)"),
        ("a, b", &wythoff, WINNER, "min(a, b) != (isqrt(5 * (b - a) ** 2) + abs(b - a)) // 2"),
    ];
    let case = |(parameters, body, goal, claim): (_, &str, _, &str)| Case {
        parameters,
        body: body.to_owned(),
        goal,
        claim: claim.to_owned(),
    };
    cases.into_iter().map(case).collect()
}

fn meter() -> Meter {
    Meter::start(&Budget::default())
}

impl Case {
    fn rules(&self) -> Rules {
        let body: String = self.body.lines().map(|line| format!("    {line}\n")).collect();
        let text = format!("from math import isqrt\ndef moves({}):\n{body}", self.parameters);
        Rules::interpreted(grundy_lang::RulesFile::load(Source::new("game.py", text), &[], &meter()).unwrap())
    }

    fn formula<'r>(&self, rules: &'r Rules) -> Formula<'r> {
        Formula::new(rules.file(), OptionName::ValueClaim, &self.claim, &[], Purpose::Claim).unwrap()
    }

    fn arity(&self) -> usize {
        self.parameters.split(',').count()
    }

    fn verdict(&self) -> Option<Verdict> {
        let rules = self.rules();
        let program = lower_in_any_order(rules.file()).unwrap();
        let wanted = if self.goal == Goal::Values { Wanted::Number } else { Wanted::Truth };
        let claim = lower_formula(&self.formula(&rules), wanted).unwrap();
        let ranges = vec![Range::ALL; self.arity()];
        let problem =
            Problem { program: &program, names: rules.file().coordinates(), ranges: &ranges, filter: None };
        let allowance = Allowance::new(&meter(), 1_000_000_000);
        let prover = Prover::new(&problem, &allowance).unwrap().ok()?;
        Some(prover.prove(Claim::Formula(&claim), self.goal, &allowance).unwrap())
    }

    /// What the claim gives, unless it fails.
    fn claimed(&self, position: &[u64]) -> Option<i64> {
        let rules = self.rules();
        let formula = self.formula(&rules);
        let number = formula.runner(&meter()).unwrap().number(&[], &position.to_vec().into()).ok()?;
        Some(if self.goal == Goal::Values { number } else { (number != 0).into() })
    }

    /// Whether the rules run and the claim is right, on a box that every mutant of a constant differs in.
    fn holds_on_a_table(&self) -> bool {
        let rules = self.rules();
        let ends = vec![(0, if self.arity() == 1 { 150 } else { 30 }); self.arity()];
        let play = if self.goal == MISERE { Play::MISERE } else { Play::NORMAL };
        let mut truths = Vec::new();
        let solved =
            Engine::new(&rules, play, &meter()).worths(Positions::Box(&ends), &mut |worth: Worth| {
                truths.push(if self.goal == Goal::Values {
                    worth.value_or_outcome()
                } else {
                    worth.value_or_outcome().min(1)
                });
            });
        let formula = self.formula(&rules);
        let mut runner = formula.runner(&meter()).unwrap();
        let is_right = |(position, truth): (Vec<u64>, u64)| match runner.number(&[], &position.into()) {
            Ok(number) if self.goal == Goal::Values => number == truth as i64,
            Ok(number) => (number != 0) == (truth != 0),
            Err(_) => false,
        };
        solved.is_ok() && Positions::points_between(ends.clone()).zip(truths).all(is_right)
    }

    fn far_position(&self, rng: &mut Rng) -> (Vec<u64>, String) {
        let position: Vec<_> =
            (0..self.arity()).map(|_| 100 + (rng.u64(..1 << 58) >> rng.u32(..58))).collect();
        let tests: Vec<_> =
            ["a", "b"].iter().zip(&position).map(|(name, at)| format!("{name} == {at}")).collect();
        (position, tests.join(" and "))
    }

    fn describe(&self) -> String {
        format!("{}\nclaim: {}", self.body, self.claim)
    }
}

/// Runs each seed on one case, and checks that at least this share of them came to a verdict.
fn for_mutants(per_cent: u64, test: impl Fn(Case, &mut Rng) -> bool) {
    let cases = cases();
    let rounds = 100 * std::env::var("GRUNDY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let is_decided = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        // The games of two coordinates take far longer, so they get fewer turns.
        let among =
            if seed % 8 == 0 { cases.len() } else { cases.iter().filter(|case| case.arity() == 1).count() };
        test(cases[rng.usize(..among)].clone(), &mut rng)
    };
    let decided = (0..rounds).filter(is_decided).count() as u64;
    println!("{decided} of {rounds} mutants were decided");
    assert!(100 * decided >= per_cent * rounds);
}

#[test]
fn the_unchanged_claims_are_proved() {
    for case in cases() {
        let verdict = case.verdict();
        assert!(matches!(verdict, Some(Verdict::Proved(_))), "{}\n{verdict:?}", case.describe());
    }
}

#[test]
fn a_claim_that_is_changed_at_one_far_position_is_refuted_there() {
    for_mutants(60, |case, rng| {
        let (far, is_there) = case.far_position(rng);
        let wrong = if case.goal == Goal::Values {
            format!("1 + ({})", case.claim)
        } else {
            format!("not ({})", case.claim)
        };
        let mutant = Case { claim: format!("({wrong}) if {is_there} else ({})", case.claim), ..case.clone() };
        match mutant.verdict() {
            Some(Verdict::Proved(_)) => panic!("proved:\n{}", mutant.describe()),
            Some(Verdict::Refuted { position, truth, .. }) => {
                assert_eq!(position, far, "{}", mutant.describe());
                assert!(case.claimed(&far).is_none_or(|claimed| claimed == truth as i64));
                true
            }
            Some(Verdict::Unknown(_)) | None => false,
        }
    });
}

#[test]
fn one_more_move_from_a_far_position_spoils_a_claim_exactly_if_it_should() {
    for_mutants(50, |case, rng| {
        let (far, is_there) = case.far_position(rng);
        let mut to = far.clone();
        to[0] -= rng.u64(1..9);
        let (Some(before), Some(after)) = (case.claimed(&far), case.claimed(&to)) else { return false };
        let is_spoiled = if case.goal == Goal::Values { before == after } else { before == 0 && after == 0 };
        let option = to.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        let mutant = Case { body: format!("{}\nif {is_there}:\n    yield {option}", case.body), ..case };
        match mutant.verdict() {
            Some(Verdict::Proved(_)) => assert!(!is_spoiled, "proved:\n{}", mutant.describe()),
            Some(Verdict::Refuted { position, .. }) => {
                assert!(is_spoiled && position == far, "{}", mutant.describe())
            }
            Some(Verdict::Unknown(_)) | None => return false,
        }
        true
    });
}

#[test]
fn a_changed_constant_is_proved_only_if_the_claim_still_holds() {
    for_mutants(40, |mut case, rng| {
        let text =
            if rng.bool() && case.body.contains(char::is_numeric) { &mut case.body } else { &mut case.claim };
        let places: Vec<_> = text.match_indices(char::is_numeric).map(|(place, _)| place).collect();
        match rng.choice(places) {
            Some(place) => text.replace_range(place..=place, &rng.u8(..10).to_string()),
            None => *text += &format!(" + {}", rng.u8(..3)),
        }
        match case.verdict() {
            Some(Verdict::Proved(_)) => assert!(case.holds_on_a_table(), "proved:\n{}", case.describe()),
            Some(Verdict::Refuted { position, truth, .. }) => {
                assert_ne!(case.claimed(&position), Some(truth as i64), "refuted:\n{}", case.describe());
            }
            Some(Verdict::Unknown(_)) | None => return false,
        }
        true
    });
}
