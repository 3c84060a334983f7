//! Answers for coin-turning games.

use grundy_base::Meter;
use grundy_core::{Flow, Stop, Worth};
use grundy_engine::{Engine, Positions};
use grundy_heaps::coins::{self, CoinGame, Grunt, MockTurtles, Ruler, Runs, Tartan, Turnips, Turtles};
use grundy_heaps::octal::{Code, Sequence};

use super::{Theorem, Theory, integers};
use crate::{Error, Game, GameMove, Position};

/// A move lists the other coins that it turns only up to this many.
const MOST_LISTED: u128 = 10_000;

/// A built-in game on one row of coins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Row {
    Turtles { alone: bool },
    MockTurtles,
    Ruler(u64),
    Turnips,
    Grunt,
}

/// Any game of one coordinate as a coin game: the parts of a move are the other coins that it turns.
pub(super) fn row<'a>(game: &'a Game, meter: &Meter) -> Result<Box<dyn CoinGame + 'a>, Stop> {
    Ok(match game.theory {
        Some(Theory::Coins(Row::Turtles { alone })) => Box::new(Turtles { alone }),
        Some(Theory::Coins(Row::MockTurtles)) => Box::new(MockTurtles),
        Some(Theory::Coins(Row::Ruler(longest))) => Box::new(Ruler { longest }),
        Some(Theory::Coins(Row::Turnips)) => Box::new(Turnips),
        Some(Theory::Coins(Row::Grunt)) => {
            Box::new(Grunt(Sequence::new(Code::unequal_split(), None, meter)?))
        }
        Some(Theory::Nim) => Box::new(Turtles { alone: false }),
        _ => Box::new(FromRules { lister: game.engine(meter), valuer: game.engine(meter) }),
    })
}

pub(super) fn tartan<'a>(axes: &'a [Game; 2], meter: &Meter) -> Result<Tartan<'a>, Stop> {
    Ok(Tartan::new([row(&axes[0], meter)?, row(&axes[1], meter)?], meter))
}

/// One engine lists moves while the other finds their values.
struct FromRules<'a> {
    lister: Engine<'a>,
    valuer: Engine<'a>,
}

fn value_of(engine: &mut Engine, coins: &[u64]) -> Result<u64, Stop> {
    let mut sum = 0;
    let solved =
        engine.worths(Positions::List(1, coins), &mut |worth: Worth| sum ^= worth.value_or_outcome());
    solved.map(|()| sum).map_err(Stop::failed)
}

fn coins_of(parts: &[Position]) -> Result<Vec<u64>, Stop> {
    let coins: Option<Vec<&[u64]>> = parts.iter().map(Position::integers).collect();
    coins.map(|coins| coins.concat()).ok_or_else(|| Stop::failed("a position is not all integers"))
}

impl FromRules<'_> {
    /// Gives `visit` the other coins of each move, and their value.
    fn each(&mut self, head: u64, mut visit: impl FnMut(Vec<u64>, u64) -> Flow) -> Flow {
        let mut flow = Ok(());
        let listed = self.lister.options(&head.into(), &mut |parts, _| {
            flow = coins_of(&parts).and_then(|coins| {
                let value = value_of(&mut self.valuer, &coins)?;
                visit(coins, value)
            });
            if flow.is_ok() { Ok(()) } else { Err(Stop::Enough) }
        });
        listed.map_err(Stop::failed).and(flow)
    }
}

impl CoinGame for FromRules<'_> {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        value_of(&mut self.valuer, &[head])
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: &mut dyn FnMut(Runs) -> Flow) -> Flow {
        let mut seen = std::collections::HashSet::new();
        self.each(head, |others, value| {
            let turned = (value == target).then(|| coins::runs(others.into_iter().chain([head])));
            turned.filter(|turned| seen.insert(turned.clone())).map_or(Ok(()), &mut *visit)
        })
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        let mut largest = 0;
        self.each(head, |_, value| {
            largest = value.max(largest);
            Ok(())
        })?;
        Ok(largest)
    }
}

/// The move that turns every coin whose coordinates are all among `turn`.
fn turning(head: &[u64], turn: Vec<Runs>) -> GameMove {
    let count = |runs: &Runs| runs.iter().map(|[first, last]| u128::from(last - first) + 1).sum::<u128>();
    let to = (turn.iter().map(count).product::<u128>() <= MOST_LISTED + 1).then(|| others(head, &turn));
    GameMove::turning(turn, to)
}

/// The coins that a move turns besides its head, in order.
fn others(head: &[u64], turn: &[Runs]) -> Vec<Position> {
    let all = turn.iter().fold(vec![Vec::new()], |starts: Vec<Vec<u64>>, runs| {
        let coins = || runs.iter().flat_map(|&[first, last]| first..=last);
        starts.iter().flat_map(|start| coins().map(move |coin| [&start[..], &[coin]].concat())).collect()
    });
    all.into_iter().filter(|coin| coin != head).map(Position::from).collect()
}

/// Whether some move of the right value turns exactly these other coins.
fn is_move(game: &mut impl Theorem, from: &[u64], to: &[Position]) -> Result<bool, Stop> {
    let mut to = to.to_vec();
    to.sort_unstable();
    let value = to.iter().try_fold(0, |sum, coin| game.value(integers(coin)).map(|value| sum ^ value))?;
    match game
        .moves_to(from, value, &mut |found| if found.to() == Some(&to) { Err(Stop::Enough) } else { Ok(()) })
    {
        Err(Stop::Enough) => Ok(true),
        other => other.map(|()| false),
    }
}

impl Theorem for Box<dyn CoinGame + '_> {
    fn value(&mut self, position: &[u64]) -> Result<u64, Stop> {
        (**self).value(position[0])
    }

    fn moves_to(&mut self, position: &[u64], target: u64, visit: &mut dyn FnMut(GameMove) -> Flow) -> Flow {
        (**self).moves_to(position[0], target, &mut |runs| visit(turning(position, vec![runs])))
    }

    fn is_move(&mut self, from: &[u64], to: &[Position]) -> Result<bool, Stop> {
        is_move(self, from, to)
    }
}

impl Theorem for Tartan<'_> {
    fn value(&mut self, position: &[u64]) -> Result<u64, Stop> {
        Tartan::value(self, [position[0], position[1]])
    }

    fn moves_to(&mut self, position: &[u64], target: u64, visit: &mut dyn FnMut(GameMove) -> Flow) -> Flow {
        Tartan::moves_to(self, [position[0], position[1]], target, &mut |runs| {
            visit(turning(position, runs.into()))
        })
    }

    fn is_move(&mut self, from: &[u64], to: &[Position]) -> Result<bool, Stop> {
        is_move(self, from, to)
    }
}

pub(super) fn each_tartan_option(
    axes: &[Game; 2],
    head: &Position,
    meter: &Meter,
    visit: &mut dyn FnMut(Vec<Position>) -> Flow,
) -> Result<(), Error> {
    let head = integers(head);
    let turned = |axis: usize, parts: &[Position]| {
        coins::runs(parts.iter().map(|part| integers(part)[0]).chain([head[axis]]))
    };
    let mut inner = Ok(());
    let mut stopped = false;
    let mut any = false;
    axes[0].each_option(&head[0].into(), meter, &mut |rows| {
        inner = axes[1].each_option(&head[1].into(), meter, &mut |columns| {
            any = true;
            visit(others(head, &[turned(0, &rows), turned(1, &columns)])).inspect_err(|_| stopped = true)
        });
        if stopped || !any || inner.is_err() { Err(Stop::Enough) } else { Ok(()) }
    })?;
    inner
}
