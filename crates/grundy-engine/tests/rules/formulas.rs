//! Expressions from the command line.

use grundy_base::OptionName;
use grundy_lang::{Formula, Purpose};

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
