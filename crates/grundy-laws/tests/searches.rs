//! What a search says of its own limits, and what its code says that it needs.

use std::time::Duration;

use grundy_base::{Budget, Error, Meter};
use grundy_laws::{Guess, Language, MISSING, Oracle, Question, Span, search};

/// The table of a function of two coordinates, which takes this long to start.
struct Function {
    value: fn(u64, u64) -> i64,
    delay: Duration,
}

impl Oracle for Function {
    fn table(&mut self, last: &[u64], _: &Meter) -> Result<Vec<i64>, Error> {
        std::thread::sleep(self.delay);
        let value = self.value;
        Ok((0..=last[0]).flat_map(|a| (0..=last[1]).map(move |b| value(a, b))).collect())
    }

    fn scattered(&mut self, points: &[Vec<u64>], _: bool, _: &Meter) -> Result<Vec<i64>, Error> {
        Ok(vec![MISSING; points.len()])
    }
}

fn pair(last: Option<u64>) -> Question {
    Question { axes: ["a", "b"].map(|name| Span::new(name, 0, last)).into(), ..Question::default() }
}

fn guess(mut function: Function, last: Option<u64>, timeout: Duration) -> Guess {
    search(&pair(last), &mut function, &Meter::start(&Budget::default().timeout(timeout))).unwrap()
}

fn code(value: fn(u64, u64) -> i64, last: Option<u64>, language: Language) -> String {
    let guess = guess(Function { value, delay: Duration::ZERO }, last, Duration::from_secs(600));
    assert!(!guess.cut_short);
    guess.code(language).unwrap()
}

#[test]
fn a_search_that_the_clock_stops_says_so() {
    let timeout = Duration::from_millis(50);
    let guess = guess(Function { value: |a, b| (a ^ b) as i64, delay: 2 * timeout }, None, timeout);
    assert!(guess.cut_short && guess.to_string().contains("cut short"), "{guess}");
    assert!(guess.to_string().contains("Budget::timeout gives it more"), "{guess}");
    let worded = guess.worded(|_| "the limit");
    assert!(worded.notes.iter().any(|note| note.contains("the limit gives it more")), "{worded}");
}

#[test]
fn a_few_lost_positions_are_listed() {
    let value = |a, b| i64::from(![(0, 3), (2, 9), (5, 1), (7, 7), (11, 4)].contains(&(a, b)));
    let question = Question { outcome: true, ..pair(Some(99)) };
    let meter = Meter::start(&Budget::default().timeout(Duration::from_secs(600)));
    let guess = search(&question, &mut Function { value, delay: Duration::ZERO }, &meter).unwrap();
    assert!(guess.to_string().contains("is not one of (0, 3), (2, 9), (5, 1), (7, 7), (11, 4)"), "{guess}");
}

/// The values of n % 2, of which any past the fifth take too much memory.
struct Steep;

impl Oracle for Steep {
    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error> {
        if last[0] > 4 {
            meter.empty_lease().resize(1 << 40)?;
        }
        Ok((0..=last[0] as i64).map(|n| n % 2).collect())
    }

    fn scattered(&mut self, points: &[Vec<u64>], _: bool, _: &Meter) -> Result<Vec<i64>, Error> {
        Ok(vec![MISSING; points.len()])
    }
}

#[test]
fn a_tiny_table_is_shown_and_gets_no_law() {
    let question = Question { axes: vec![Span::new("n", 0, None)], ..Question::default() };
    let meter = Meter::start(&Budget::default().timeout(Duration::from_secs(600)));
    let guess = search(&question, &mut Steep, &meter).unwrap();
    let report = guess.to_string();
    assert!(guess.law.is_none() && report.contains("g(3) = 1, g(4) = 0."), "{report}");
    assert!(report.contains("suggests: g(n) = n % 2. This is very weak"), "{report}");
}

#[test]
fn wide_integers_are_named_and_used_only_where_the_ranges_need_them() {
    let product = |a, b| (a * b) as i64;
    let open = code(product, None, Language::Cpp);
    assert!(open.contains("__int128 value(") && open.contains("64-bit compiler"), "{open}");
    assert!(open.contains("up to 10^9, long long"), "{open}");
    let bounded = code(product, Some(1_000_000_000), Language::Cpp);
    assert!(!bounded.contains("__int128") && !bounded.contains("10^18"), "{bounded}");
}

#[test]
fn bits_are_counted_without_new_or_special_features() {
    let common_bits = |a: u64, b: u64| (a & b).count_ones().into();
    let python = code(common_bits, Some(99), Language::Python);
    assert!(python.contains("def bit_count(") && !python.contains(".bit_count("), "{python}");
    let cpp = code(common_bits, Some(99), Language::Cpp);
    assert!(cpp.contains("bit_count(") && !cpp.contains("__"), "{cpp}");
}
