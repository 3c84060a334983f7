//! The built-in games.

use grundy_rules::nearest;
use serde::Serialize;

use crate::Error;

/// A game that needs no file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Builtin {
    /// What to call it.
    pub name: &'static str,
    /// Its rules in one line.
    pub summary: &'static str,
    /// Its rules as a rules file.
    pub rules: &'static str,
}

/// Every built-in game, by name.
pub fn builtins() -> Vec<Builtin> {
    let describe = |&(name, rules): &(&'static str, &'static str)| Builtin {
        name,
        summary: rules.lines().next().unwrap_or_default().trim_matches('"'),
        rules,
    };
    grundy_rules::builtin::GAMES.iter().map(describe).collect()
}

/// The built-in game of this name. Case does not matter, and `_` may stand for `-`.
pub fn builtin(name: &str) -> Result<Builtin, Error> {
    let (all, wanted) = (builtins(), name.to_lowercase().replace('_', "-"));
    all.iter().find(|game| game.name == wanted).cloned().ok_or_else(|| {
        let names = all.iter().map(|game| game.name);
        let longer = names.clone().find(|other| wanted.len() > 3 && other.contains(&wanted));
        let help = match nearest(&wanted, names).or(longer) {
            Some(near) => format!("did you mean {near}?"),
            None => "`grundy games` lists the built-in games; a rules file's name ends in .py".to_owned(),
        };
        Error::invalid(format!("there is no game called `{name}`"), help)
    })
}
