//! What a sweep found for one game, and its line of CSV.

use csv::StringRecord;
use serde::{Deserialize, Serialize};

pub(crate) const FORMAT: &str = "1";
pub(crate) const COLUMNS: [&str; 10] =
    ["format", "game", "constants", "status", "preperiod", "period", "checked_to", "up_to", "rules", "error"];
/// A spreadsheet would run a cell that starts with one of these, so it gets an apostrophe first.
const ACTIVE: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// How the search for a period ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The Guy-Smith theorem proves the period.
    Proved,
    /// The last values repeat, and may not go on so.
    Unproved,
    /// They do not repeat.
    None,
    /// The game has an error, or ran out of budget.
    Failed,
}

/// The result of a [`Job`](crate::Job).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// Its name.
    pub game: String,
    /// Its constants, as `A=1; B=2`.
    pub constants: String,
    /// How it ended.
    pub status: Status,
    /// The least heap from which the values repeat.
    pub preperiod: Option<u64>,
    /// The least period.
    pub period: Option<u64>,
    /// The last heap that a proof needs or, without one, the last that was computed.
    pub checked_to: Option<u64>,
    /// The last heap that was asked for.
    pub up_to: u64,
    /// A checksum of its rules file, so that a changed file is run again.
    pub rules: String,
    /// Why it failed.
    pub error: String,
}

/// What makes two rows be about one game.
pub(crate) type Key = [String; 3];

impl Row {
    pub(crate) fn key(&self) -> Key {
        [&self.game, &self.constants, &self.rules].map(String::clone)
    }

    /// Whether a search to this heap would find nothing new.
    pub(crate) fn settles(&self, up_to: u64) -> bool {
        self.status == Status::Proved || self.status != Status::Failed && self.up_to >= up_to
    }

    pub(crate) fn write(&self, out: &mut csv::Writer<impl std::io::Write>) -> csv::Result<()> {
        let row =
            self.clone().with_texts(|text| if text.starts_with(ACTIVE) { format!("'{text}") } else { text });
        out.serialize((FORMAT, row))
    }

    pub(crate) fn read(record: &StringRecord) -> csv::Result<Self> {
        let (_, row): (String, Self) = record.deserialize(None)?;
        Ok(row.with_texts(|text| text.strip_prefix('\'').unwrap_or(&text).to_owned()))
    }

    fn with_texts(self, change: fn(String) -> String) -> Self {
        Self { game: change(self.game), constants: change(self.constants), error: change(self.error), ..self }
    }
}
