//! Any stencil, and any graph. A light with one undecided press left forces it. Where there is none, a
//! press of the light with the fewest is made an unknown. (This is zero forcing, or inactivation.)

use grundy_base::{Exhausted, Lease, Ticker};

use super::{Chase, Chased, Column};
use crate::linear::Modulus;

/// For each of some things, the list of those that it reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::lights) struct Reach {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Reach {
    /// `fill` lists what one thing reaches, perhaps with repeats.
    pub fn new(
        count: usize,
        ticker: &mut Ticker,
        mut fill: impl FnMut(usize, &mut Vec<u32>),
    ) -> Result<Self, Exhausted> {
        let mut reach = Self { starts: vec![0], targets: Vec::new() };
        let mut list = Vec::new();
        for from in 0..count {
            fill(from, &mut list);
            ticker.spend(20 * (list.len() as u64 + 1))?;
            list.sort_unstable();
            list.dedup();
            reach.targets.append(&mut list);
            reach.starts.push(reach.targets.len());
        }
        Ok(reach)
    }

    /// From pairs of a thing and one that it reaches, in any order and perhaps with repeats.
    pub fn of_arcs(
        count: usize,
        arcs: impl Iterator<Item = [u32; 2]> + Clone,
        ticker: &mut Ticker,
    ) -> Result<Self, Exhausted> {
        // A counting sort, which fills each list from its end.
        let mut starts = vec![0; count + 1];
        for [from, _] in arcs.clone() {
            ticker.spend(10)?;
            starts[from as usize] += 1;
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut targets = vec![0; starts[count]];
        for [from, to] in arcs {
            ticker.spend(20)?;
            starts[from as usize] -= 1;
            targets[starts[from as usize]] = to;
        }

        let mut kept = 0;
        for from in 0..count {
            let list = starts[from]..starts[from + 1];
            ticker.spend(20 * (list.len() as u64 + 1))?;
            targets[list.clone()].sort_unstable();
            starts[from] = kept;
            for at in list {
                if kept == starts[from] || targets[kept - 1] != targets[at] {
                    targets[kept] = targets[at];
                    kept += 1;
                }
            }
        }
        starts[count] = kept;
        targets.truncate(kept);
        Ok(Self { starts, targets })
    }

    /// The memory for so many things and arcs.
    pub fn bytes_for(count: usize, arcs: usize) -> usize {
        count * size_of::<usize>() + arcs * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.len(), self.targets.len())
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, from: usize) -> &[u32] {
        &self.targets[self.starts[from]..self.starts[from + 1]]
    }

    pub fn reversed(&self, ticker: &mut Ticker) -> Result<Self, Exhausted> {
        let mut starts = vec![0; self.starts.len()];
        for targets in self.targets.chunks(1 << 12) {
            ticker.spend(4 * targets.len() as u64)?;
            targets.iter().for_each(|&to| starts[to as usize] += 1);
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut targets = vec![0; self.targets.len()];
        for from in (0..self.len()).rev() {
            ticker.spend(8 * self.of(from).len() as u64)?;
            for &to in self.of(from) {
                starts[to as usize] -= 1;
                targets[starts[to as usize]] = from as u32;
            }
        }
        Ok(Self { starts, targets })
    }
}

pub(in crate::lights) struct Sparse {
    modulus: Modulus,
    /// The presses that change each light.
    changers: Reach,
    unknowns: Vec<u32>,
    /// Each light with the press that it forces, in order.
    forced: Vec<(u32, u32)>,
    /// The lights that force nothing.
    left: Vec<u32>,
    _lease: Lease,
}

/// This many chases run side by side, and eight times as many modulo 2.
const LANES: usize = 32;

impl Sparse {
    /// What it holds for each light, and for each light that a press changes.
    pub const BYTES: (u64, u64) = (LANES as u64 + 40, 16);

    /// `reach` has the lights that each press changes.
    pub fn new(modulus: Modulus, reach: &Reach, ticker: &mut Ticker) -> Result<Self, Exhausted> {
        let bytes = Self::BYTES.0 * reach.len() as u64 + Self::BYTES.1 * reach.targets.len() as u64;
        let lease = ticker.meter().lease(bytes)?;
        let changers = reach.reversed(ticker)?;
        let mut undecided: Vec<_> = (0..reach.len()).map(|light| changers.of(light).len()).collect();
        // The lights by their count of undecided presses. An entry is stale once its count has fallen.
        let mut waiting = vec![Vec::new(); undecided.iter().max().map_or(1, |most| most + 1)];
        for light in (0..reach.len()).rev() {
            ticker.spend(5)?;
            waiting[undecided[light]].push(light as u32);
        }
        let mut decided = vec![false; reach.len()];
        let mut forces = vec![false; reach.len()];
        let mut unknowns = Vec::new();
        let mut forced = Vec::new();
        let mut count = 1;
        while count < waiting.len() {
            let Some(light) = waiting[count].pop() else {
                count += 1;
                continue;
            };
            ticker.spend(5)?;
            if undecided[light as usize] != count {
                continue;
            }
            let presses = changers.of(light as usize);
            let Some(&press) = presses.iter().find(|&&press| !decided[press as usize]) else { continue };
            ticker.spend(10 * presses.len() as u64)?;
            decided[press as usize] = true;
            if count == 1 {
                forces[light as usize] = true;
                forced.push((light, press));
            } else {
                unknowns.push(press);
            }
            for &changed in reach.of(press as usize) {
                let left = &mut undecided[changed as usize];
                *left -= 1;
                if *left > 0 {
                    waiting[*left].push(changed);
                    count = count.min(*left);
                }
            }
        }
        // A press that changes nothing was never met.
        unknowns.extend((0..reach.len() as u32).filter(|&press| !decided[press as usize]));
        let left = (0..reach.len() as u32).filter(|&light| !forces[light as usize]).collect();
        Ok(Self { modulus, changers, unknowns, forced, left, _lease: lease })
    }

    /// Fills in the forced presses, which are zero so far, and returns what is left.
    #[inline(always)]
    fn chase<const N: usize>(
        &self,
        presses: &mut [[u8; N]],
        lit: impl Fn(usize) -> [u8; N],
        ticker: &mut Ticker,
    ) -> Result<Vec<[u8; N]>, Exhausted> {
        let modulus = self.modulus.get();
        let reduced = |sum: u8| sum.min(sum.wrapping_sub(modulus));
        let state = |presses: &[[u8; N]], light: u32| {
            let terms = self.changers.of(light as usize).iter().map(|&press| presses[press as usize]);
            terms.fold(lit(light as usize), |sum, term| match modulus {
                2 => std::array::from_fn(|lane| sum[lane] ^ term[lane]),
                _ => std::array::from_fn(|lane| reduced(sum[lane] + term[lane])),
            })
        };
        for &(light, press) in &self.forced {
            ticker.spend(self.changers.of(light as usize).len() as u64)?;
            let state = state(presses, light);
            presses[press as usize] =
                if modulus == 2 { state } else { state.map(|digit| reduced(modulus - digit)) };
        }
        Ok(self.left.iter().map(|&light| state(presses, light)).collect())
    }
}

impl Chase for Sparse {
    fn unknowns(&self) -> usize {
        self.unknowns.len()
    }

    fn run(&self, start: &[u8], lit: &[u8], ticker: &mut Ticker) -> Result<Chased, Exhausted> {
        let mut presses = vec![[0]; lit.len()];
        self.unknowns.iter().zip(start).for_each(|(&press, &digit)| presses[press as usize] = [digit]);
        let left = self.chase(&mut presses, |light| [lit[light]], ticker)?;
        Ok(Chased { presses: presses.into_flattened(), left: left.into_flattened() })
    }

    fn effect(&self, presses: &[u8]) -> Vec<u8> {
        let add = |sum, &press: &u32| self.modulus.reduce(sum + presses[press as usize]);
        (0..presses.len()).map(|light| self.changers.of(light).iter().fold(0, add)).collect()
    }

    fn columns(&self, ticker: &mut Ticker, column: &mut Column) -> Result<(), Exhausted> {
        let (in_byte, mask) = if self.modulus.is_two() { (8, 1) } else { (1, u8::MAX) };
        let mut presses = vec![[0; LANES]; self.changers.len()];
        for unknowns in self.unknowns.chunks(LANES * in_byte) {
            for block in presses.chunks_mut(1 << 12) {
                ticker.spend(block.len() as u64)?;
                block.fill([0; LANES]);
            }
            for (lane, &press) in unknowns.iter().enumerate() {
                presses[press as usize][lane % LANES] = 1 << (lane / LANES);
            }
            let left = self.chase(&mut presses, |_| [0; LANES], ticker)?;
            for lane in 0..unknowns.len() {
                let digits: Vec<_> =
                    left.iter().map(|lanes| lanes[lane % LANES] >> (lane / LANES) & mask).collect();
                column(&digits, ticker)?;
            }
        }
        Ok(())
    }
}
