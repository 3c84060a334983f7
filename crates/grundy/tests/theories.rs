//! Each game that has a theory, against its own rules file.

use grundy::{Budget, Game, Nimber, Position, SolveRequest, TableRequest};

const GAMES: [&str; 20] = [
    "nim",
    "lasker",
    "kayles",
    "grundy",
    "4.3",
    "0.3F",
    "0.09",
    "subtract:2,5,7",
    "strip:17",
    "turning-turtles",
    "twins",
    "mock-turtles",
    "ruler",
    "ruler:5",
    "turnips",
    "grunt",
    "turning-corners",
    "rectoggle:3,6",
    "tartan:turnips,ruler",
    "tartan:mock-turtles,grunt",
];

/// Distinct winning moves, without the order of their parts or the heaps of 0 that the rules may list.
fn moves(game: &Game, parts: &[Position]) -> (Option<Nimber>, Vec<(usize, Vec<Position>)>) {
    let answer = game.solve(&SolveRequest::new(parts.to_vec()).limit(100_000)).unwrap();
    let mut moves: Vec<_> =
        answer.moves.iter().map(|found| (found.part(), found.to().unwrap().to_vec())).collect();
    moves.iter_mut().for_each(|(_, to)| to.sort());
    moves.sort();
    (answer.value, moves)
}

#[test]
fn values_and_all_winning_moves_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in GAMES {
        let fast = Game::open(name).unwrap();
        let slow = Game::loader().rules(name, &grundy::builtin(name).unwrap().rules).unwrap();
        let arity = fast.coordinates().len();
        let last = if arity == 1 { 110 } else { 19 };
        let request = TableRequest::new(vec![(0..=last).into(); arity]);
        assert!(fast.table(&request).unwrap().values().eq(slow.table(&request).unwrap().values()), "{name}");
        for _ in 0..25 {
            let position = |_| Position::from((0..arity).map(|_| random.u64(..=last)).collect::<Vec<_>>());
            let parts: Vec<Position> = (0..3).map(position).collect();
            let found = moves(&fast, &parts);
            assert_eq!(found, moves(&slow, &parts), "{name} at {parts:?}");
            for (part, to) in found.1.iter().take(3) {
                assert!(fast.is_move(&parts[*part], to, &Budget::default()).unwrap(), "{name}");
                assert!(
                    !fast.is_move(&parts[*part], &parts[*part..=*part], &Budget::default()).unwrap(),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn misere_nim_is_the_search() {
    let loader = Game::loader().misere(true);
    let fast = loader.open("nim").unwrap();
    let slow = loader.rules("nim", &grundy::builtin("nim").unwrap().rules).unwrap();
    for code in 0..256u64 {
        let request = SolveRequest::new([0, 2, 4, 6].map(|shift| code >> shift & 3)).limit(9);
        assert_eq!(fast.solve(&request).unwrap(), slow.solve(&request).unwrap());
    }
}

#[test]
fn huge_positions_get_a_move_that_wins() {
    let mut random = fastrand::Rng::with_seed(2);
    for name in [
        "lasker",
        "kayles",
        "0.156",
        "mock-turtles",
        "turnips",
        "rectoggle:9,70",
        "turning-corners",
        "tartan:mock-turtles,turnips",
    ] {
        let game = Game::open(name).unwrap();
        for _ in 0..30 {
            let position = |_| {
                game.coordinates()
                    .iter()
                    .map(|_| random.u64(..1 << 63) >> random.u32(..40))
                    .collect::<Vec<_>>()
            };
            let mut parts: Vec<Position> = (0..3).map(position).map(Position::from).collect();
            let answer = game.solve(&SolveRequest::new(parts.clone())).unwrap();
            assert_eq!(answer.moves.is_empty(), answer.value == Some(Nimber::ZERO), "{name} at {parts:?}");
            if let Some(found) = answer.moves.first() {
                let from: Vec<_> =
                    parts.splice(found.part()..=found.part(), found.to().unwrap().to_vec()).collect();
                assert!(found.to().unwrap().iter().all(|to| *to < from[0]), "{name}");
                assert_eq!(
                    game.solve(&SolveRequest::new(parts)).unwrap().value,
                    Some(Nimber::ZERO),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_rules_file_can_be_a_factor_of_a_tartan() {
    let from_file = Game::open("tartan:games/mock-turtles.py,ruler:3").unwrap();
    let parts = [[5, 7], [9, 2]].map(Position::from);
    assert_eq!(moves(&from_file, &parts), moves(&Game::open("tartan:mock-turtles,ruler:3").unwrap(), &parts));
    assert!(Game::loader().builtin("tartan:games/mock-turtles.py,ruler").is_err());
}

#[test]
fn every_listed_game_loads() {
    let games = grundy::builtins();
    assert!(games.len() > 30 && games.iter().all(|game| Game::open(&game.name).is_ok()));
}
