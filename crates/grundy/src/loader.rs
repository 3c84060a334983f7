//! From a name, a path or a text to a [`Game`].

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use grundy_core::{Budget, Convention, Meter, Source};
use grundy_rules::{Foreign, Play, Rules, Setting, limits};

use crate::catalog::{Entry, lookup, unknown};
use crate::method::Theory;
use crate::{Error, Game, builtin};

/// The choices that go into loading a [`Game`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    settings: Vec<Setting>,
    misere: bool,
    loopy: bool,
    scoring: bool,
    budget: Budget,
}

impl Loader {
    /// Replaces the assignment of a rules file's constant, so that constants derived from it follow.
    /// The value is a Python literal, as text.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.push(Setting::typed(&name.into(), &value.into()));
        self
    }

    /// Like [`set`](Self::set), with the value from a file, which messages call `file`. It holds a Python
    /// literal, or plain lines that are read like the items that the constant had.
    pub fn set_from(mut self, name: &str, file: &str, stream: impl Read) -> Result<Self, Error> {
        self.settings.push(Setting::file(name, Source::read(file, stream, Setting::MOST_BYTES)?));
        Ok(self)
    }

    /// Whether cycles are allowed, with endless play a draw. There are then no sums.
    pub fn loopy(self, loopy: bool) -> Self {
        Self { loopy, ..self }
    }

    /// Whether moves gain points, which decide the winner. There are then no sums.
    pub fn scoring(self, scoring: bool) -> Self {
        Self { scoring, ..self }
    }

    /// Whether the last mover loses.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Limits the work of computing a rules file's constants.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Loads a built-in game, a code, or a rules file. A built-in name wins over a file of the same name.
    pub fn open(&self, game: &str) -> Result<Game, Error> {
        let path = Path::new(game);
        let is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"));
        match lookup(game)? {
            Some(entry) => self.entry(game, entry, Self::open),
            None if is_python || path.components().count() > 1 || path.exists() => self.file(path),
            None => Err(unknown(game)),
        }
    }

    /// Loads a built-in game or a code. It never opens a file.
    pub fn builtin(&self, name: &str) -> Result<Game, Error> {
        self.entry(name, lookup(name)?.ok_or_else(|| unknown(name))?, Self::builtin)
    }

    /// `factor` loads each of the two games of a tartan.
    fn entry(
        &self,
        name: &str,
        entry: Entry,
        factor: fn(&Self, &str) -> Result<Game, Error>,
    ) -> Result<Game, Error> {
        let game = match entry {
            Entry::Single(rules, theory) => Game { theory, ..self.rules(name, &rules)? },
            Entry::Tartan(_, names) => {
                let plain = Self::default().budget(self.budget.clone());
                let axes = [factor(&plain, &names[0])?, factor(&plain, &names[1])?];
                if let Some(wide) =
                    axes.iter().find(|axis| axis.coordinates().len() != 1 || axis.is_variadic())
                {
                    let message =
                        format!("a tartan needs two games of one coordinate, and {} has more", wide.name);
                    return Err(Error::invalid(message, "write it like tartan:ruler,mock-turtles"));
                }
                // Its moves come from its two games. These rules only name the coordinates.
                let named = self.rules(name, "def moves(r, c):\n    yield from []")?;
                Game { theory: Some(Theory::Tartan(axes.into())), ..named }
            }
        };
        if game.turns_coins() && (self.misere || self.loopy || self.scoring) {
            let help = "there two heads on one coin do not cancel, so a position is not the sum of its heads";
            return Err(Error::invalid("coin-turning games can be solved only in normal play", help));
        }
        Ok(game)
    }

    /// Loads a rules file.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Game, Error> {
        let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
        let file = File::open(path).map_err(|error| {
            match path.file_stem().map(|stem| builtin(&stem.to_string_lossy())) {
                Some(Ok(game)) if error.kind() == ErrorKind::NotFound => Error::invalid(
                    format!("there is no file {name}"),
                    format!("the built-in game is just `{}`", game.name),
                ),
                _ => unreadable(&name, &error),
            }
        })?;
        self.reader(&name, file)
    }

    /// Loads rules from a stream, in any encoding that a file may have. Messages call them `name`.
    pub fn reader(&self, name: &str, stream: impl Read) -> Result<Game, Error> {
        // UTF-16 takes two bytes for each that the limit counts.
        self.load(Source::read(name, stream, 2 * limits::FILE_BYTES + 2)?)
    }

    /// Loads rules from their text. Messages call them `name`.
    pub fn rules(&self, name: &str, text: &str) -> Result<Game, Error> {
        self.load(Source::new(name, text))
    }

    /// A game whose moves another runtime lists. The last of its parameters may have a star.
    #[doc(hidden)]
    pub fn foreign(&self, name: &str, parameters: &[String], moves: Arc<dyn Foreign>) -> Result<Game, Error> {
        // These rules only name the coordinates.
        let game = self.rules(name, &format!("def moves({}):\n    yield from []", parameters.join(", ")))?;
        Ok(Game { rules: game.rules.with_moves(moves), ..game })
    }

    fn load(&self, source: Arc<Source>) -> Result<Game, Error> {
        let play = match (self.scoring, self.loopy) {
            (false, false) => Play::Finite,
            (false, true) => Play::Loopy,
            (true, false) if !self.misere => Play::Scoring,
            (true, _) => {
                let help = "in scoring play every play ends, and the points decide";
                return Err(Error::invalid("--score cannot be used with --loopy or --misere", help));
            }
        };
        let rules = Rules::load(source, &self.settings, &Meter::start(&self.budget))?;
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        Ok(Game { name: rules.source().name.clone(), rules, theory: None, convention, play })
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::invalid(
        format!("cannot read {name}: {error}"),
        "give the path of a rules file, or a built-in name",
    )
}
