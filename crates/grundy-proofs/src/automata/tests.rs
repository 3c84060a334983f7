//! Each automaton against the arithmetic that it stands for.

use grundy_base::{Budget, DigitOrder, Meter, Numeration};

use super::{Automaton, Bitwise, Count, Kernel, Sign, System, Var, Wrap};

fn kernels(numerations: &[Numeration]) -> Vec<Kernel> {
    let meter = Meter::start(&Budget::default());
    let orders = [DigitOrder::FirstDigitFirst, DigitOrder::LastDigitFirst];
    let systems = numerations.iter().flat_map(|&numeration| orders.map(|order| System { numeration, order }));
    systems.map(|system| Kernel::new(system, &meter)).collect()
}

fn all_kernels() -> Vec<Kernel> {
    kernels(&[
        Numeration::BINARY,
        Numeration::Base(5),
        Numeration::ZECKENDORF,
        Numeration::PELL,
        Numeration::Recurrence(3),
    ])
}

/// Compares on every tuple of numbers below `side`.
#[track_caller]
fn assert_set(
    kernel: &Kernel,
    automaton: &Automaton,
    arity: u32,
    side: i128,
    holds: impl Fn(&[i128]) -> bool,
) {
    for index in 0..side.pow(arity) {
        let tuple: Vec<_> = (0..arity).map(|track| index / side.pow(track) % side).collect();
        let natural: Vec<_> = tuple.iter().map(|&number| number as u128).collect();
        assert_eq!(
            automaton.holds_at(kernel.system(), &natural),
            holds(&tuple),
            "{tuple:?} in {:?}",
            kernel.system()
        );
    }
}

fn dot(coefficients: &[i128], tuple: &[i128]) -> i128 {
    coefficients.iter().zip(tuple).map(|(a, b)| a * b).sum()
}

#[test]
fn linear_forms_agree_with_arithmetic() {
    let mut rng = fastrand::Rng::with_seed(1);
    for mut kernel in all_kernels() {
        for _ in 0..6 {
            let form = [rng.i128(-3..=3), rng.i128(-3..=3)];
            let constant = rng.i128(-40..=40);
            let modulus = rng.i128(2..8);
            let zero = kernel.linear(&form, constant, Sign::Zero).unwrap();
            let at_most = kernel.linear(&form, constant, Sign::AtMostZero).unwrap();
            let multiple = kernel.divisible(&form, constant, modulus).unwrap();
            assert_set(&kernel, &zero, 2, 45, |x| dot(&form, x) + constant == 0);
            assert_set(&kernel, &at_most, 2, 45, |x| dot(&form, x) + constant <= 0);
            assert_set(&kernel, &multiple, 2, 45, |x| (dot(&form, x) + constant) % modulus == 0);
        }
    }
}

#[test]
fn sums_are_exact_far_away() {
    let mut rng = fastrand::Rng::with_seed(2);
    for mut kernel in all_kernels() {
        let far = rng.u64(..).into();
        let sum = kernel.linear(&[1, 2, -1], far, Sign::Zero).unwrap();
        for _ in 0..50 {
            let (a, b) = (u128::from(rng.u64(..)), u128::from(rng.u64(..) >> rng.u32(..64)));
            assert_eq!(sum.value_at(kernel.system(), &[a, b]), Some(a + 2 * b + far as u128));
        }
        assert_eq!(kernel.least(&sum, Var(2)).unwrap(), Some(far as u128));
    }
}

#[test]
fn connectives_and_projections_agree_with_finite_sets() {
    let mut rng = fastrand::Rng::with_seed(3);
    for mut kernel in all_kernels() {
        let mut pairs = || -> Vec<[i128; 2]> {
            (0..40).map(|_| [rng.i128(0..12), rng.i128(0..200) >> rng.u32(..6)]).collect()
        };
        let (first, second) = (pairs(), pairs());
        let [a, b] = [&first, &second].map(|pairs| {
            kernel.finite_set(2, pairs.iter().map(|pair| pair.map(|number| number as u128).to_vec())).unwrap()
        });
        let b = kernel.applied(&b, &[Var(2), Var(1)]).unwrap();
        let in_a = |x: &[i128]| first.contains(&[x[0], x[1]]);
        let in_b = |x: &[i128]| second.contains(&[x[2], x[1]]);

        let both = kernel.and(&a, &b).unwrap();
        let either = kernel.or(&a, &b).unwrap();
        let neither = kernel.not(&either).unwrap();
        let joined = kernel.exists(&both, Var(1)).unwrap();
        let diagonal = kernel.applied(&a, &[Var(0), Var(0)]).unwrap();
        assert_set(&kernel, &both, 3, 13, |x| in_a(x) && in_b(x));
        assert_set(&kernel, &neither, 3, 13, |x| !in_a(x) && !in_b(x));
        assert_set(&kernel, &joined, 3, 13, |x| (0..200).any(|y| in_a(&[x[0], y]) && in_b(&[0, y, x[2]])));
        assert_set(&kernel, &diagonal, 1, 13, |x| in_a(&[x[0], x[0]]));
        let least = first.iter().min().unwrap().map(|number| number as u128).to_vec();
        assert_eq!(kernel.first_tuple(&a, &[Var(0), Var(1)]).unwrap(), Some(least));

        // Misspelt numbers must not be left in a complement.
        let everything = kernel.or(&either, &neither).unwrap();
        assert!(kernel.not(&everything).unwrap().is_empty());
    }
}

#[test]
fn relations_of_bits_agree_with_arithmetic() {
    for mut kernel in kernels(&[Numeration::BINARY]) {
        for operation in [Bitwise::And, Bitwise::Or, Bitwise::Xor] {
            let graph = kernel.bitwise(operation).unwrap();
            assert_set(&kernel, &graph, 3, 18, |x| {
                operation.apply(x[0] as u128, x[1] as u128) == x[2] as u128
            });
        }
        let lowest = kernel.lowest_place().unwrap();
        let above = kernel.place_above().unwrap();
        let ones = kernel.count(Count::Ones, Wrap::AtMost(3)).unwrap();
        let exponent = kernel.count(Count::Exponent(4), Wrap::Modulo(3)).unwrap();
        assert_set(&kernel, &lowest, 2, 70, |x| x[1] == x[0] & -x[0]);
        assert_set(&kernel, &above, 2, 70, |x| x[1] as u128 == (x[0] as u128 + 1).next_power_of_two());
        assert_set(&kernel, &ones, 2, 70, |x| x[1] == x[0].count_ones().min(3).into());
        assert_set(&kernel, &exponent, 2, 70, |x| (0..4).any(|k| [4_i128.pow(k), (k % 3).into()] == x));
    }
}

#[test]
fn a_small_automaton_is_learned_from_its_values() {
    for mut kernel in all_kernels() {
        let System { numeration, order } = kernel.system();
        if !System::for_learning(numeration).contains(&System { numeration, order }) {
            continue;
        }
        let digit_sum = |number: u64| {
            numeration.digits(number.into()).iter().map(|&digit| u64::from(digit)).sum::<u64>() % 3
        };
        let learned = kernel.learn(1, 5_000, &mut |point| Some(digit_sum(point[0]))).unwrap().unwrap();
        let graph = kernel.graph(&learned).unwrap();
        for number in (0..64).map(|shift| (u64::MAX / 7) >> shift) {
            assert_eq!(graph.value_at(kernel.system(), &[number.into()]), Some(digit_sum(number).into()));
        }
        let mut rng = fastrand::Rng::with_seed(4);
        let noise: Vec<_> = (0..5_000).map(|_| rng.u64(..2)).collect();
        // In a large base, the short words of any table make a tree of few states.
        let of_noise = kernel.learn(1, 5_000, &mut |point| Some(noise[point[0] as usize])).unwrap();
        assert!(of_noise.is_none_or(|learned| learned.outputs.len() > 100), "{numeration:?}");
    }
}
