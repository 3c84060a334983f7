//! Expressions from the command line.

use grundy_base::OptionName;
use grundy_lang::{Formula, Purpose, RulesFile, limits};

use crate::{load, meter};

#[test]
fn a_caret_that_could_be_a_power_or_an_xor_is_refused() {
    let rules = load("def moves(n):\n    yield 0");
    // The value at n = 5 as a slice, a filter and a claim, or None where it is refused.
    for (text, expected) in [
        ("10^2", [Some(100), Some(100), None]),
        ("2*10^2 + 1", [Some(201), Some(201), None]),
        ("min(n, 2^2)", [Some(4), Some(4), None]),
        ("n % 2 ^ 1", [None, None, Some(0)]),
        ("n + 10^2", [Some(105), Some(105), None]),
        ("2^4+n*2", [Some(26), Some(26), None]),
        ("n%10^1", [None, None, Some(4)]),
        ("n+1^1", [None, None, Some(7)]),
        ("1 ^ 2*n", [None, None, Some(11)]),
        ("n ^ 1 ^ 2", [None, None, Some(6)]),
        ("n ^ 1", [None, Some(4), Some(4)]),
        ("(n % 2) ^ 1", [None, Some(0), Some(0)]),
        ("(n % 2) ^ (1)", [Some(0); 3]),
        ("n ^ n // 2", [Some(7); 3]),
        ("len('2^3') + len('n^3')", [Some(6); 3]),
    ] {
        let value = |purpose| {
            let formula = match Formula::new(rules.file(), OptionName::At, text, &["n".to_owned()], purpose) {
                Ok(formula) => formula,
                Err(error) => {
                    assert!(error.to_string().contains("could be a power or an xor"), "{text}: {error}");
                    return None;
                }
            };
            let mut runner = formula.runner(&meter()).unwrap();
            Some(match purpose {
                Purpose::Slice => runner.position(&[5]).unwrap().integers().unwrap()[0] as i64,
                _ => runner.number(&[5], &5.into()).unwrap(),
            })
        };
        assert_eq!([Purpose::Slice, Purpose::Filter, Purpose::Claim].map(value), expected, "{text}");
    }
}

#[test]
fn formulas_compute_with_floats_and_may_name_a_variable_like_a_function() {
    let rules = load("PHI = (1 + 5**0.5) / 2\ndef moves(n):\n    yield 0");
    let formula = |text, purpose| Formula::new(rules.file(), OptionName::At, text, &[], purpose).unwrap();
    for (text, expected) in [
        ("int(n * PHI)", Some(8)),
        ("ceil(log2(n)) + (n < inf) + math.floor(math.pi)", Some(7)),
        ("1e6 >> n", Some(31_250)),
        ("n * 0.4", Some(2)),
        ("n / 2", None),
    ] {
        let number = formula(text, Purpose::Claim).runner(&meter()).unwrap().number(&[], &5.into());
        assert_eq!(number.ok(), expected, "{text}");
    }
    let slice = formula("max(map(abs, (floor, e))) + round(exp / 2)", Purpose::Slice);
    assert_eq!(slice.variables(), ["floor", "e", "exp"]);
}

fn declared(parameters: &[&str]) -> Result<RulesFile, grundy_base::Error> {
    let parameters: Vec<_> = parameters.iter().map(|&name| name.to_owned()).collect();
    RulesFile::declared("game", &parameters, None)
}

#[test]
fn rules_that_only_declare_their_coordinates_have_slices_and_filters() {
    let file = declared(&["größe", "*rest"]).unwrap();
    assert_eq!(file.coordinates(), ["größe", "rest"]);
    assert!(file.is_variadic() && file.takes(1) && !file.takes(0));

    let slice = Formula::new(&file, OptionName::At, "s, 2*s, gcd(s, 6)", &[], Purpose::Slice).unwrap();
    let position = slice.runner(&meter()).unwrap().position(&[4]).unwrap();
    assert_eq!(position, [4, 8, 2].into());

    let filter = Formula::new(&file, OptionName::Filter, "größe < sum(rest)", &[], Purpose::Filter).unwrap();
    let mut runner = filter.runner(&meter()).unwrap();
    assert!(runner.holds(&[], &position).unwrap());
    assert!(!runner.holds(&[], &[4, 1].into()).unwrap());
    assert!(file.starts_at(&position, &meter()));
}

#[test]
fn declared_coordinates_keep_to_the_rules_of_a_signature() {
    let names: Vec<_> = (0..=limits::COORDINATES).map(|index| format!("x{index}")).collect();
    let many: Vec<_> = names.iter().map(String::as_str).collect();
    assert!(declared(&many[1..]).is_ok());
    for (parameters, complaint) in [
        (&many[..], "the limit is 32"),
        (&[], "no parameters"),
        (&["*a", "b"], "only the last"),
        (&["a", "*a"], "two parameters"),
    ] {
        let error = declared(parameters).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
