//! From a name, a path or a text to a [`Game`].

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use grundy_core::{Budget, Convention, Meter};
use grundy_rules::{Rules, Setting, Source};

use crate::error::Lift;
use crate::method::Family;
use crate::{Error, Game, builtin};

/// The choices that go into loading a [`Game`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    settings: Vec<(String, String)>,
    misere: bool,
    budget: Budget,
}

impl Loader {
    /// Replaces the assignment of a rules file's constant, so that constants derived from it follow.
    /// The value is a number, or a tuple or list of them, as text.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    /// Whether the last mover loses.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Limits the work of computing a rules file's constants.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Loads a built-in game or a rules file. A built-in name wins over a file of the same name.
    pub fn open(&self, game: &str) -> Result<Game, Error> {
        let path = Path::new(game);
        let is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"));
        match builtin(game) {
            Err(_) if is_python || path.components().count() > 1 || path.exists() => self.file(path),
            _ => self.builtin(game),
        }
    }

    /// Loads a built-in game. It never opens a file.
    pub fn builtin(&self, name: &str) -> Result<Game, Error> {
        builtin(name).and_then(|game| self.rules(game.name, game.rules))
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
        let mut bytes = Vec::new();
        stream
            .take(Source::MOST_BYTES_TO_READ as u64)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(name, &error))?;
        self.load(Source::decode(name, &bytes).lift()?)
    }

    /// Loads rules from their text. Messages call them `name`.
    pub fn rules(&self, name: &str, text: &str) -> Result<Game, Error> {
        self.load(Source::new(name, text).lift()?)
    }

    fn load(&self, source: std::sync::Arc<Source>) -> Result<Game, Error> {
        let settings = self.settings.iter().map(|(name, value)| Setting::parse(name, value).lift());
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        let rules = Rules::load(source, &settings, &Meter::start(&self.budget)).lift()?;
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        Ok(Game { name: rules.source().name.clone(), family: Family::Rules(rules), convention })
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::invalid(
        format!("cannot read {name}: {error}"),
        "give the path of a rules file, or a built-in name",
    )
}
