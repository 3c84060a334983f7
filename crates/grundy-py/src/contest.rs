//! The contest problems.

use grundy::contest::zillionim::{Coins, Player};
use grundy::contest::{self, Heading};
use grundy::{Budget, Size, Winner};
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::watch::Watch;

/// The name and the help of each.
#[pyfunction]
pub(crate) fn problems() -> Vec<(&'static str, String)> {
    contest::problems().iter().map(|problem| (problem.name(), problem.help())).collect()
}

#[pyfunction]
pub(crate) fn problem(
    py: Python,
    name: &str,
    text: &str,
    explain: bool,
    watch: Watch,
) -> Outcome<(String, Option<String>)> {
    let solved = watch
        .run(py, |budget| contest::problem(name)?.solve("<input>", text.as_bytes(), explain, &budget))?;
    Ok((solved.answer, solved.explanation))
}

#[pyfunction]
pub(crate) fn block3checkers(py: Python, text: &str, watch: Watch) -> Outcome<usize> {
    watch.run(py, |budget| contest::block3checkers(&crate::grids::checkers(text)?, &budget))
}

#[pyfunction]
pub(crate) fn copying_homework(numbers: Vec<i64>) -> Outcome<Vec<i64>> {
    Ok(contest::copying_homework(&numbers)?)
}

#[pyfunction]
pub(crate) fn erase_to_gcd(py: Python, values: Vec<u64>, goal: u64, watch: Watch) -> Outcome<u64> {
    watch.run(py, |budget| contest::erase_to_gcd(&values, goal, &budget))
}

#[pyfunction]
pub(crate) fn no_more_nails(py: Python, sides: Vec<u64>, most: u64, watch: Watch) -> Outcome<Option<u64>> {
    watch.run(py, |budget| contest::no_more_nails(&sides, most, &budget))
}

/// Whether the first player wins.
#[pyfunction]
pub(crate) fn rectoggle(lit: Vec<[u64; 2]>, most: [u64; 2]) -> Outcome<bool> {
    Ok(contest::rectoggle(&lit, most)? == Winner::First)
}

#[pyfunction]
pub(crate) fn unreliable_rover(py: Python, moves: Vec<(String, u64, u64)>, watch: Watch) -> Outcome<u128> {
    let read = |(letter, least, most): (String, u64, u64)| {
        let heading = match &*letter.to_uppercase() {
            "N" => Heading::North,
            "E" => Heading::East,
            "S" => Heading::South,
            "W" => Heading::West,
            "?" => Heading::Unknown,
            _ => return Err(Failure::input(format!("{letter:?} is not a heading"), "use N, E, S, W or ?")),
        };
        Ok((heading, least, most))
    };
    let moves = moves.into_iter().map(read).collect::<Outcome<Vec<_>>>()?;
    watch.run(py, |budget| contest::unreliable_rover(&moves, &budget))
}

#[pyfunction]
pub(crate) fn yalop(py: Python, rows: u64, cols: u64, red: Vec<[u64; 2]>, watch: Watch) -> Outcome<bool> {
    watch.run(py, |budget| contest::yalop(Size::new(rows, cols)?, &red, &budget))
}

#[pyfunction]
pub(crate) fn yllion(a: &str, b: &str) -> Outcome<String> {
    Ok(contest::yllion(a, b)?)
}

#[pyfunction]
pub(crate) fn yllion_exponent(name: &str) -> Outcome<u64> {
    Ok(contest::yllion_exponent(name)?)
}

#[pyfunction]
pub(crate) fn yllion_name(exponent: u64) -> Outcome<String> {
    Ok(contest::yllion_name(exponent)?)
}

#[pyclass(module = "grundy._native")]
pub(crate) struct Zillionim {
    coins: Coins,
    player: Player,
}

#[pymethods]
impl Zillionim {
    #[new]
    fn new(count: u64, take: u64) -> Outcome<Self> {
        let coins = Coins::new(count, take)?;
        Ok(Self { player: Player::new(&coins, &Budget::default())?, coins })
    }

    fn rows(&self) -> Vec<(u64, u64)> {
        self.coins.rows().collect()
    }

    fn play(&mut self, coin: u64) -> Outcome<()> {
        Ok(self.coins.play(coin)?)
    }

    fn choose(&mut self) -> Outcome<Option<u64>> {
        Ok(self.player.choose(&self.coins)?.map(|choice| choice.coin))
    }
}
