//! The take-and-break kernel against a plain mex.

use std::num::NonZeroUsize;

use grundy_base::{Budget, Instructions, Meter};
use grundy_core::Stop;
use grundy_heaps::octal::{CheckpointError, Code, Sequence};
use grundy_heaps::{HeapGame, Strip};

fn meter(threads: usize) -> Meter {
    Meter::start(&Budget::default().threads(NonZeroUsize::new(threads).unwrap()))
}

fn sequence(code: &str) -> Sequence {
    Sequence::new(Code::parse(code).unwrap(), None, &meter(2)).unwrap()
}

fn plain(code: &str, count: usize) -> Vec<u64> {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(16)).collect();
    let mut g = Vec::<usize>::new();
    let mut seen = vec![usize::MAX; 1 << 16];
    for n in 0..count {
        for (take, digit) in digits.iter().enumerate().take(n + 1) {
            let rest = n - take;
            if digit >> usize::from(rest > 0) & 1 == 1 {
                seen[g.get(rest).copied().unwrap_or(0)] = n;
            }
            for a in 1..=rest / 2 * usize::from(digit & 4 != 0) {
                seen[g[a] ^ g[rest - a]] = n;
            }
            for a in 1..=rest / 3 * usize::from(digit & 8 != 0) {
                (a..=(rest - a) / 2).for_each(|b| seen[g[a] ^ g[b] ^ g[rest - a - b]] = n);
            }
        }
        g.push(seen.iter().take_while(|&&stamp| stamp == n).count());
    }
    g.into_iter().map(|value| value as u64).collect()
}

/// Returns the largest value.
fn agrees(code: &str, count: usize) -> u64 {
    let expected = plain(code, count);
    use Instructions::{Fastest, Portable};
    for (threads, instructions) in [(1, Fastest), (2, Fastest), (1, Portable), (2, Portable)] {
        let sequence = Sequence::new(Code::parse(code).unwrap(), None, &meter(threads)).unwrap();
        let mut sequence = sequence.with_instructions(instructions);
        sequence.reach(count as u64 / 3).unwrap();
        sequence.reach(count as u64 - 1).unwrap();
        let wrong = (0..count).find(|&heap| sequence.known(heap as u64) != expected[heap]);
        assert_eq!(wrong, None, "{code} on {threads} threads, {instructions:?}");
    }
    expected.into_iter().max().unwrap()
}

fn random_code(random: &mut fastrand::Rng, radix: u32) -> String {
    let start = if random.u8(..4) == 0 { "4." } else { "0." };
    start.chars().chain((0..random.usize(2..6)).map(|_| random.digit(radix))).collect()
}

#[test]
fn random_octal_codes() {
    let mut random = fastrand::Rng::with_seed(1);
    let wide = (0..40).filter(|_| agrees(&random_code(&mut random, 8), 6_000) > 255).count();
    assert!(wide > 0, "no code outgrew a byte");
}

#[test]
fn random_hexadecimal_codes() {
    let mut random = fastrand::Rng::with_seed(2);
    let wide = (0..30).filter(|_| agrees(&random_code(&mut random, 16), 330) > 255).count();
    assert!(wide > 0, "no code outgrew a byte");
}

/// Between them these have predictions that hold, predictions that fail, heap parity, and marks made ahead.
#[test]
fn games_with_a_sparse_space() {
    for code in ["0.106", "0.167", "0.354", "0.16", "0.127", "0.376", "0.6", "0.104", "0.014"] {
        agrees(code, 24_000);
    }
}

#[test]
fn a_period_is_proved_exactly_at_its_bound() {
    // Kayles has period 12 from heap 71 (Guy and Smith, 1956), which takes 2 * (71 + 12) + 2 values.
    assert_eq!(sequence("0.77").prove(166).unwrap(), None);
    let proved = sequence("0.77").prove(167).unwrap().unwrap();
    assert_eq!((proved.preperiod, proved.period), (71, 12));
}

#[test]
fn proved_periods_are_the_least_and_go_on() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut proofs = 0;
    for round in 0..200 {
        let (code, count) = if round % 4 == 0 {
            (random_code(&mut random, 16), 200)
        } else {
            (random_code(&mut random, 8), 1_500)
        };
        let Some(proved) = sequence(&code).prove(count as u64 / 4).unwrap() else { continue };
        let g = plain(&code, count);
        let holds = |start: u64, period: u64| {
            (start as usize..count - period as usize).all(|n| g[n] == g[n + period as usize])
        };
        assert!(holds(proved.preperiod, proved.period), "{code}");
        assert!(proved.preperiod == 0 || !holds(proved.preperiod - 1, proved.period), "{code}");
        assert!((1..proved.period).all(|shorter| !holds(proved.preperiod, shorter)), "{code}");
        proofs += 1;
    }
    assert!(proofs > 30);
}

#[test]
fn strips_by_runs_are_the_octal_games() {
    for length in [1, 2, 3, 7, 20, 50] {
        let mut strip = Strip::new(length as u64, &meter(1));
        let values: Vec<u64> = (0..2_000).map(|row| strip.value(row).unwrap()).collect();
        assert_eq!(values, plain(&format!("0.{}7", "0".repeat(length - 1)), 2_000));
    }
}

#[test]
fn a_checkpoint_resumes_and_a_bad_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let open = |code| Sequence::new(Code::parse(code).unwrap(), Some(&path), &meter(2));
    let expected = plain("0.007", 12_000);
    for (saved, last) in [(0, 300), (301, 9_000), (9_001, 11_999)] {
        let mut sequence = open("0.0070").unwrap();
        assert_eq!(sequence.computed(), saved);
        sequence.reach(last).unwrap();
        assert!((0..=last).all(|heap| sequence.known(heap) == expected[heap as usize]));
    }
    let good = std::fs::read(&path).unwrap();
    let mut flipped = good.clone();
    flipped[5_000] ^= 1;
    for (code, bytes, reason) in [
        ("0.6", &good[..], "another game"),
        ("0.007", &flipped, "damaged"),
        ("0.007", &good[..999], "damaged"),
        ("0.007", b"notes", "not a checkpoint"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let Err(Stop::Failed(error)) = open(code) else { panic!("{reason}") };
        assert!(error.is::<CheckpointError>() && error.to_string().contains(reason), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

/// Every later release must go on reading this.
#[test]
fn version_1_of_the_format_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let body = b"\x01\0\0\x001,2;1,2;1,2;\n\x01\0\x01\x02\x03\x01";
    std::fs::write(&path, [b"GRUNDYCP", &body[..], &crc32fast::hash(body).to_le_bytes()].concat()).unwrap();
    let mut kayles = Sequence::new(Code::parse("0.77").unwrap(), Some(&path), &meter(1)).unwrap();
    assert_eq!((kayles.computed(), kayles.value(27).unwrap()), (5, 8));
}

#[test]
fn a_shorter_run_leaves_a_longer_one_s_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let open = || Sequence::new(Code::parse("0.6").unwrap(), Some(&path), &meter(1)).unwrap();
    let mut shorter = open();
    let mut longer = open();
    longer.reach(5_000).unwrap();
    shorter.reach(100).unwrap();
    assert_eq!(open().computed(), 5_001);
    shorter.reach(6_000).unwrap();
    assert_eq!(open().computed(), 6_001);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
