//! Errors as exceptions.

use grundy::{Error, Limit};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

pyo3::import_exception!(grundy.errors, InputError);
pyo3::import_exception!(grundy.errors, SourceError);
pyo3::import_exception!(grundy.errors, OutOfTime);
pyo3::import_exception!(grundy.errors, OutOfMemory);

/// An exception, which `?` makes from any of our errors.
pub(crate) struct Failure(PyErr);

pub(crate) type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn input(text: impl Into<String>, help: &str) -> Self {
        Error::invalid(text, help).into()
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<grundy_draw::DrawError> for Failure {
    fn from(error: grundy_draw::DrawError) -> Self {
        match error {
            grundy_draw::DrawError::Exhausted(stopped) => Error::from(stopped).into(),
            other => Self::input(other.to_string(), "ask for less"),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::input(error.to_string(), "use the same release of grundy on every machine")
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Invalid(message) => {
                let (text, help) = (message.text().to_owned(), message.help().to_owned());
                match message.place() {
                    None => InputError::new_err((text, help)),
                    Some(place) => {
                        let line = place.source.lines().nth(place.line - 1).unwrap_or_default().to_owned();
                        SourceError::new_err((text, help, place.name.to_owned(), place.line, line))
                    }
                }
            }
            Error::Exhausted(stopped) => match stopped.limit {
                Limit::Cancelled => PyKeyboardInterrupt::new_err(()),
                Limit::Time(_) => OutOfTime::new_err(stopped.to_string()),
                _ => OutOfMemory::new_err(stopped.to_string()),
            },
            other => InputError::new_err((other.to_string(), "")),
        })
    }
}

/// A result as JSON, from which the package builds its own types.
pub(crate) fn json(value: &impl serde::Serialize) -> Outcome<String> {
    Ok(serde_json::to_string(value)?)
}
