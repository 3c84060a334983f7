//! Laws of games, and the proof that a rules file is a take-and-break game.

use std::num::NonZeroUsize;
use std::time::Duration;

use grundy::{
    Budget, Error, Game, Guess, GuessRequest, Language, PeriodRequest, Position, SolveRequest, Status,
    TableRequest,
};

fn rules(body: &str) -> Game {
    Game::loader().rules("game.py", &format!("def moves(n):\n    {}", body.replace('\n', "\n    "))).unwrap()
}

fn file(text: &str) -> Game {
    Game::loader().rules("game.py", text).unwrap()
}

/// No load on the machine uses this up.
fn patient() -> Budget {
    Budget::default().timeout(Duration::from_secs(600))
}

fn request(ranges: &str) -> GuessRequest {
    GuessRequest::new(ranges.split_whitespace().map(|range| range.parse().unwrap())).budget(patient())
}

fn has_note(guess: &Guess, text: &str) -> bool {
    guess.notes.iter().any(|note| note.contains(text))
}

fn is_recognised(game: &Game) -> bool {
    game.period(&PeriodRequest::up_to(10)).is_ok()
}

/// One way to take so many stones, and whether it is that of a take-and-break game for certain.
fn random_move(rng: &mut fastrand::Rng) -> (String, bool) {
    let t = rng.u8(1..6);
    let c = rng.u16(2..6_000);
    let sound = [
        format!("if n >= {t}: yield n - {t}"),
        format!("if n > {t}: yield n - {t}"),
        format!("if n == {t}: yield []"),
        format!("for a in range(n - {t} + 1): yield [a, n - {t} - a]"),
        format!("for a in range(1, (n - {t}) // 2 + 1): yield [n - {t} - a, a]"),
        format!("for a in range(n - {t} - 1, 0, -1): yield [a, n - a - {t}]"),
        format!("for a in range(n): yield [max(0, a - {t}), max(0, n - a - {t} - 1)]"),
    ];
    let doubtful = [
        format!("if n >= {c}: yield n - 1"),
        format!("if {t} <= n != {c}: yield n - {t}"),
        format!("if n % 2 and n >= {t}: yield n - {t}"),
        format!("if n % {c} == 1: yield n - 1"),
        format!("for a in range(1, (n - {t} + 1) // 2): yield [n - {t} - a, a]"),
        format!("for a in range(1, n - {t}, 2): yield [a, n - a - {t}]"),
        format!("for a in range(1, (n - {t}) // 2 + 1):\n    if a != {c} // 20: yield [a, n - a - {t}]"),
        format!("for a in range(1, min({c} // 20, n - {t})): yield [a, n - a - {t}]"),
        "if n: yield n // 2".to_owned(),
    ];
    if rng.u8(..4) == 0 { (rng.choice(doubtful).unwrap(), false) } else { (rng.choice(sound).unwrap(), true) }
}

#[test]
fn a_recognised_game_has_the_values_and_moves_of_its_rules() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let mut refused = 0;
    let table = TableRequest::new([(0..=6_100).into()]);
    for _ in 0..40 {
        let (moves, sound): (Vec<_>, Vec<_>) = (0..rng.u8(1..4)).map(|_| random_move(rng)).unzip();
        let game = rules(&moves.join("\n"));
        if !is_recognised(&game) {
            assert!(sound.contains(&false), "{moves:?}");
            refused += 1;
            continue;
        }
        // No proof can see through this, so the twin is solved from its rules.
        let twin = rules(&format!("{}\nif n.bit_count() > 99: yield 0", moves.join("\n")));
        assert!(!is_recognised(&twin));
        assert!(game.table(&table).unwrap().values().eq(twin.table(&table).unwrap().values()), "{moves:?}");
        let sum = SolveRequest::new([4_100u64, 17].map(Position::from)).limit(20);
        assert_eq!(game.solve(&sum).unwrap(), twin.solve(&sum).unwrap(), "{moves:?}");
    }
    assert!((5..30).contains(&refused));
}

#[test]
fn only_a_proof_reaches_huge_heaps() {
    let kayles = rules(
        "for pins in (1, 2):\n    for left in range(n - pins + 1):\n        yield [left, n - pins - left]",
    );
    let heap = Position::from(1_000_000_000_000_000_000);
    let answer = kayles.solve(&SolveRequest::new([heap.clone()])).unwrap();
    let to = answer.moves[0].to().unwrap();
    assert!(kayles.is_move(&heap, to, &Budget::default()).unwrap());
    assert_eq!(
        Game::open("kayles").unwrap().solve(&SolveRequest::new(to.to_vec())).unwrap().value,
        Some(0.into())
    );
    assert_eq!(kayles.guess(&GuessRequest::new([])).unwrap().status, Status::Proved);

    let late = rules("yield from (n - k for k in (1, 2) if k <= n)\nif n >= 3_000_000_000_000: yield n - 3");
    let guess = late.guess(&GuessRequest::new([])).unwrap();
    assert_eq!(guess.status, Status::None);
    assert!(has_note(&guess, "fails at 3000000000000"), "{guess}");
}

#[test]
fn slices_filters_and_fixed_coordinates() {
    let text = "def moves(n, k):\n    yield from ((n - t, k) for t in range(1, min(n, k) + 1))";
    let game = Game::loader().rules("game.py", text).unwrap();
    let law = |ranges: &str, change: fn(GuessRequest) -> GuessRequest| {
        let request = GuessRequest::new(ranges.split_whitespace().map(|range| range.parse().unwrap()));
        let budget = Budget::default().timeout(Duration::from_secs(600));
        game.guess(&change(request).budget(budget)).unwrap().law.unwrap().to_string()
    };
    assert_eq!(law("k=1..", |request| request), "g(n, k) = n % (k + 1)");
    assert_eq!(law("k=4", |request| request.outcome(true)), "the first player wins exactly if n % 5 != 0");
    assert_eq!(law("", |request| request.at("3 * m, 2")), "g(m) = 0");
    assert_eq!(law("", |request| request.filter("n <= k")), "g(n, k) = n");
}

/// The product keeps proofs out, so that only the evidence of tests is left.
const CAPPED_WYTHOFF: &str = "
CAP = 10**6
def moves(a, b):
    assert a.bit_length() * b.bit_length() >= 0
    yield from ((k, b) for k in range(a))
    yield from ((a, k) for k in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b, CAP) + 1))
";

#[test]
fn far_positions_that_win_at_once_are_no_evidence() {
    let guess = file(CAPPED_WYTHOFF).guess(&request("").outcome(true)).unwrap();
    assert_eq!(guess.status, Status::Conjectured);
    assert!(guess.checked.farthest < Some(1_000_000), "{guess}");
    assert!(has_note(&guess, "1,000,000"), "{guess}");

    let halving =
        rules("if n.bit_count() * n.bit_count(): yield n // 2").guess(&request("").outcome(true)).unwrap();
    assert!(halving.checked.farthest > Some(10u64.pow(17)), "{halving}");
    assert!(halving.to_string().contains("scattered lost positions"));
}

#[test]
fn a_law_is_tested_past_a_number_that_can_be_reached() {
    let game = rules("if n: yield n - 1\nif n > 2_500_000: yield n - 2");
    let guess = game.guess(&request("")).unwrap();
    assert_eq!(guess.status, Status::None);
    assert!(has_note(&guess, "fails at 2500001"), "{guess}");
}

#[test]
fn a_number_beyond_the_table_is_always_named() {
    let late = "def moves(n):\n    if n: yield n - 1\n    if n > 10**12: yield n - 2";
    let cheap_far_positions =
        "def moves(n):\n    if n: yield n // 2\n    if 2 * n % 10**12 == 3: yield n // 4";
    let starred = "def moves(*h):\n    if h[0]: yield (h[0] - 1,)\n    if h[0] > 10**12: yield (h[0] - 2,)";
    let parameter = "def moves(n, k):\n    if n: yield n - 1, k\n    if n > k: yield n - 2, k";
    for (text, request) in [
        (late, request("0..2e12")),
        (cheap_far_positions, request("")),
        (starred, request("0..")),
        (parameter, request("0.. 1e12")),
        (parameter, request("").at("m, 10**12")),
    ] {
        let guess = file(text).guess(&request).unwrap();
        assert!(has_note(&guess, "1,000,000,000,000"), "{text}\n{guess}");
        assert!(guess.code(Language::Rust).unwrap().contains("1,000,000,000,000"));
    }
}

#[test]
fn a_finite_range_is_tested_whole() {
    let guess = file(CAPPED_WYTHOFF).guess(&request("0..1200 0..999").outcome(true)).unwrap();
    assert_eq!((guess.checked.positions, guess.checked.whole), (1_201_000, true));
    assert!(guess.notes.is_empty() && guess.to_string().contains("which is the whole range."), "{guess}");
    assert!(!guess.code(Language::Cpp).unwrap().contains("__int128"));
}

#[test]
fn a_period_that_starts_late_is_found_in_a_short_range() {
    let game =
        rules("if n: yield n - 1\nif 2 <= n < 195 and n * n % 23 % 3: yield n - 2\nif n % 34 == 5: yield 0");
    let guess = game.guess(&request("0..1023")).unwrap();
    assert_eq!(guess.law.as_ref().map(|law| law.kind()), Some("periodic"), "{guess}");
}

#[test]
fn threads_and_delays_change_nothing() {
    let game = Game::open("wythoff").unwrap();
    let report = |budget| game.guess(&request("").outcome(true).budget(budget)).unwrap().to_string();
    let delayed = patient().on_progress(|_| std::thread::sleep(Duration::from_millis(50)));
    let one_thread = report(patient().threads(NonZeroUsize::MIN));
    assert_eq!(report(delayed.threads(NonZeroUsize::new(4).unwrap())), one_thread);
}

#[test]
fn a_filter_that_keeps_nothing_is_refused() {
    for (name, filter) in [("nim", "n > 200"), ("kayles", "n > 200"), ("kayles", ""), ("nim", " ")] {
        let refused = Game::open(name).unwrap().guess(&request("0..100").filter(filter));
        assert!(matches!(refused, Err(Error::Invalid(_))), "{name} where {filter}");
    }
    let late = Game::open("kayles").unwrap().guess(&request("").filter("n > 200")).unwrap();
    assert_eq!(late.status, Status::Proved);
}

#[test]
fn a_law_of_starred_heaps_says_how_many_piles_it_is_about() {
    let game = file("def moves(*heaps):\n    if heaps[0]: yield (heaps[0] - 1,) + heaps[1:]");
    assert!(has_note(&game.guess(&request("1..100")).unwrap(), "one pile"));
    assert!(has_note(&game.guess(&request("0..20 0..20")).unwrap(), "2 piles"));
}
