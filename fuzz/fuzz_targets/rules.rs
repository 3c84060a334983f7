//! Any bytes as a rules file: loading must not panic, and machine code must agree with the evaluator.

#![no_main]

use std::time::Duration;

use grundy_base::{Budget, Error, Meter, Source};
use grundy_core::{Play, Stop};
use grundy_engine::{Engine, Rules};
use grundy_lang::Position;

fn meter() -> Meter {
    Meter::start(&Budget::default().timeout(Duration::from_millis(30)).max_memory(64 << 20))
}

/// The first options of one position, or `None` if listing them fails.
fn options(rules: &Rules) -> Result<Option<Vec<Vec<Position>>>, ()> {
    let position: Vec<u64> = (0..rules.file().coordinates().len() as u64).map(|axis| 7 + axis % 3).collect();
    let mut options = Vec::new();
    let listed = Engine::new(rules, Play::NORMAL, &meter()).options(&position.into(), &mut |to, _| {
        options.push(to);
        if options.len() < 5_000 { Ok(()) } else { Err(Stop::Enough) }
    });
    match listed {
        Ok(()) => Ok(Some(options)),
        Err(Error::Invalid(_)) => Ok(None),
        Err(_) => Err(()),
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(source) = Source::read("fuzz.py", file, file.len()) else { return };
    match Rules::load(source, &[], &meter()) {
        Ok(rules) => {
            rules.line_count();
            if let (Ok(compiled), Ok(evaluated)) = (options(&rules), options(&rules.evaluated())) {
                assert_eq!(compiled, evaluated);
            }
        }
        Err(Error::Invalid(diagnostic)) => {
            assert!(diagnostic.place().is_none_or(|place| place.source.get(place.span).is_some()));
        }
        Err(_) => {}
    }
});
