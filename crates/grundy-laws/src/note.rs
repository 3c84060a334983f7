//! The remarks of a search. They stay typed, since each front end has its own words for options.

use grundy_base::{Message, Phrase, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Remark(Phrase),
    /// The failure of the rules that kept the table from growing.
    Obstacle(Message),
}

impl Note {
    pub fn remark(phrase: impl Into<Phrase>) -> Self {
        Self::Remark(phrase.into())
    }

    pub fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Remark(phrase) => phrase.worded(wording),
            Self::Obstacle(message) => {
                let (text, _) = message.worded(wording);
                let place = match message.place() {
                    Some(place) => format!("{}:{}: ", place.worded_name(wording), place.line),
                    None => String::new(),
                };
                format!("A larger table met an error: {place}{text}.")
            }
        }
    }
}
