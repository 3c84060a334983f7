//! The nim product beside the usual fast method: logarithm tables for 16 bits, and Karatsuba above them.

use std::hint::black_box;
use std::time::Instant;

use grundy_core::Nimber;

const ORDER: usize = 65_535;

struct Tables {
    /// The logarithm of 0 points into the zeros at the end of `powers`, which spares a branch.
    logs: Box<[u32; ORDER + 1]>,
    powers: Box<[u16; 1 << 20]>,
    log_of_half: u32,
}

impl Tables {
    fn new() -> Self {
        let is_primitive =
            |x: &Nimber| [3, 5, 17, 257].iter().all(|prime| x.pow(ORDER as u64 / prime) != Nimber(1));
        let root = (256..).map(Nimber).find(is_primitive).unwrap();
        let mut logs = vec![4 * ORDER as u32; ORDER + 1];
        let mut powers = vec![0; 1 << 20];
        let mut power = Nimber(1);
        for (log, entry) in powers[..4 * ORDER].iter_mut().enumerate() {
            (logs[power.0 as usize], *entry) = ((log % ORDER) as u32, power.0 as u16);
            power *= root;
        }
        Self {
            log_of_half: logs[1 << 15],
            logs: logs.try_into().unwrap(),
            powers: powers.try_into().unwrap(),
        }
    }

    /// A product of 16 bits, times 2^15 so many times.
    #[inline(always)]
    fn small(&self, a: u32, b: u32, halves: u32) -> u32 {
        let log = self.logs[a as u16 as usize] + self.logs[b as u16 as usize] + halves * self.log_of_half;
        self.powers[log as usize % (1 << 20)].into()
    }

    #[inline(always)]
    fn medium(&self, a: u32, b: u32) -> u32 {
        let low = self.small(a, b, 0);
        (self.small(a ^ a >> 16, b ^ b >> 16, 0) ^ low) << 16 ^ low ^ self.small(a >> 16, b >> 16, 1)
    }

    fn product(&self, a: u64, b: u64) -> u64 {
        let low = self.medium(a as u32, b as u32);
        let high = self.medium((a >> 32) as u32, (b >> 32) as u32);
        let mixed = self.medium((a ^ a >> 32) as u32, (b ^ b >> 32) as u32);
        let carried = self.small(high ^ high >> 16, 1, 1) << 16 ^ self.small(high >> 16, 1, 2);
        u64::from(mixed ^ low) << 32 ^ u64::from(low ^ carried)
    }
}

/// The best nanoseconds for a product, and the xor of them all.
fn time(pairs: &[(u64, u64)], product: impl Fn(u64, u64) -> u64) -> (f64, u64) {
    let run = |_| {
        let start = Instant::now();
        let all = black_box(pairs).iter().fold(0, |all, &(a, b)| all ^ product(a, b));
        (start.elapsed(), black_box(all))
    };
    let (elapsed, all) = (0..20).map(run).min().unwrap();
    (elapsed.as_secs_f64() * 1e9 / pairs.len() as f64, all)
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let tables = Tables::new();
    let pairs: Vec<_> = (0..1_000_000).map(|_| (random.u64(..), random.u64(..))).collect();
    let ours = time(&pairs, |a, b| (Nimber(a) * Nimber(b)).0);
    let theirs = time(&pairs, |a, b| tables.product(a, b));
    assert_eq!(ours.1, theirs.1);
    println!("grundy {:.1} ns, logarithm tables {:.1} ns: {:.1}x", ours.0, theirs.0, theirs.0 / ours.0);
}
