//! Laws of games, and the proof that a rules file is a take-and-break game.

use std::time::Duration;

use grundy::{Budget, Game, GuessRequest, PeriodRequest, Position, SolveRequest, Status, TableRequest};

fn rules(body: &str) -> Game {
    Game::loader().rules("game.py", &format!("def moves(n):\n    {}", body.replace('\n', "\n    "))).unwrap()
}

fn is_recognised(game: &Game) -> bool {
    game.period(&PeriodRequest::up_to(10)).is_ok()
}

/// One way to take so many stones, and whether it is that of a take-and-break game for certain.
fn random_move(rng: &mut fastrand::Rng) -> (String, bool) {
    let (t, c) = (rng.u8(1..6), rng.u16(2..6_000));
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
    let (mut refused, table) = (0, TableRequest::new([(0..=6_100).into()]));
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
    let guess =
        late.guess(&GuessRequest::new([]).budget(Budget::default().timeout(Duration::from_secs(3)))).unwrap();
    assert_eq!(guess.status, Status::Conjectured);
    assert!(guess.notes[0].contains("3,000,000,000,000"));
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
