//! The result of a search for a law.

use std::fmt;

use grundy_base::number::{counted, grouped};
use grundy_base::{OptionName, Wording, phrase};
use serde::Serialize;

use crate::note::Note;
use crate::words::listed;
use crate::work::Shortage;
use crate::{Language, Law, Question};

/// How sure a law is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The program has checked an argument that covers every position.
    Proved,
    /// It holds wherever it was tested, and may fail elsewhere.
    Conjectured,
    /// No law was found.
    None,
}

/// The values of one coordinate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Span {
    /// The coordinate or variable.
    pub name: String,
    /// Its first value.
    pub first: u64,
    /// Its last, if it has one.
    pub last: Option<u64>,
}

impl Span {
    #[doc(hidden)]
    pub fn new(name: &str, first: u64, last: Option<u64>) -> Self {
        Self { name: name.to_owned(), first, last }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            Some(last) => write!(f, "{} = {}..{last}", self.name, self.first),
            None => write!(f, "{} >= {}", self.name, self.first),
        }
    }
}

/// The positions that a search has seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The box that a conjecture was fitted on.
    pub fitted: Vec<Span>,
    /// The box of which every position was computed.
    pub table: Vec<Span>,
    /// The number of positions in that.
    pub positions: u64,
    /// Whether that box is the whole of the ranges that were asked about.
    pub whole: bool,
    /// The number of scattered positions outside it. For a law of who wins, only the lost ones count.
    pub far: u64,
    /// The largest coordinate among those.
    pub farthest: Option<u64>,
    /// Where several coordinates go on past the box: each scattered position has one that is at most this.
    pub deepest: Option<u64>,
    /// For arrays, strings, trees and grids, whose `positions` are drawn at random and fill no box.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Reached>,
}

/// How far the arrays, strings, trees or grids of a search went.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reached {
    /// How many of them the first player does not win.
    pub lost: u64,
    /// The most entries, letters or vertices of one, or the longest side of a grid.
    pub longest: u64,
    /// The largest entry of an array or a grid.
    pub largest_entry: Option<u64>,
    /// The same as a sentence, with how long the positions of the largest entries were.
    #[serde(skip)]
    pub(crate) words: String,
}

/// A law and the evidence for it, or the lack of one. It displays as a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// How sure the law is.
    pub status: Status,
    /// Whether the search was for who wins, and not for the values.
    pub outcome: bool,
    /// The law, unless there is none.
    pub law: Option<Law>,
    /// What it was checked on.
    pub checked: Evidence,
    /// The argument, if it is proved.
    pub proof: Option<String>,
    /// For a conjecture about a game of integers: why it was not proved, as a clause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// If it was asked for, and the law is proved: a script with which Walnut can check the proof.
    #[serde(skip)]
    pub walnut: Option<String>,
    /// Without a law: the kinds that were tried.
    pub tried: Vec<&'static str>,
    /// Without a law of the values: a conjecture of who wins, if there is one.
    pub outcome_law: Option<Law>,
    /// Doubts about the law, or without one, what was seen.
    pub notes: Vec<String>,
    /// Whether time or memory ran out before the search had done its work, so that another run may differ.
    pub cut_short: bool,
    #[serde(skip)]
    pub(crate) title: String,
    /// The positions that it is about.
    #[serde(skip)]
    pub(crate) domain: String,
    /// What `notes` is worded from.
    #[serde(skip)]
    pub(crate) typed_notes: Vec<Note>,
    #[serde(skip)]
    pub(crate) wording: Wording,
}

impl Guess {
    /// The guess of a search that has found and seen nothing.
    pub(crate) fn blank(question: &Question) -> Self {
        let ranges = question.axes.iter().map(Span::to_string);
        let domain = ranges.chain(question.conditions.iter().cloned());
        let mut guess = Self::about(question.title.clone(), domain, question.outcome);
        guess.add_notes(question.caveat.as_ref().map(Note::remark));
        guess
    }

    /// The same, from the words for the game and for each limit on its positions.
    pub(crate) fn about(title: String, domain: impl Iterator<Item = String>, outcome: bool) -> Self {
        Self {
            status: Status::None,
            outcome,
            law: None,
            checked: Evidence::default(),
            proof: None,
            obstacle: None,
            walnut: None,
            tried: Vec::new(),
            outcome_law: None,
            notes: Vec::new(),
            cut_short: false,
            title,
            domain: listed(domain),
            typed_notes: Vec::new(),
            wording: OptionName::in_rust,
        }
    }

    /// Says so if time or memory ran out before the counted work did.
    pub(crate) fn note_shortage(&mut self, shortage: Option<Shortage>) {
        let cause = match shortage {
            None => return,
            Some(Shortage::Time) => phrase!("time; ", OptionName::Timeout, " gives it more"),
            Some(Shortage::Memory) => phrase!("memory"),
        };
        self.cut_short = true;
        let note = phrase!("The search was cut short, so another run may differ. It ran out of ", cause, ".");
        self.add_notes([Note::Remark(note)]);
    }

    /// Adds each of these notes that is new.
    pub(crate) fn add_notes(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            if !self.typed_notes.contains(&note) {
                self.notes.push(note.worded(self.wording));
                self.typed_notes.push(note);
            }
        }
    }

    /// The same guess, whose notes, report and code name options in the words of a front end.
    #[doc(hidden)]
    #[must_use]
    pub fn worded(self, wording: Wording) -> Self {
        let notes = self.typed_notes.iter().map(|note| note.worded(wording)).collect();
        Self { notes, wording, ..self }
    }

    /// The law as a function `value` or `wins`, under a comment on its status.
    pub fn code(&self, language: Language) -> Option<String> {
        let law = self.law.as_ref()?;
        let what = if self.outcome { "Whether the first player wins" } else { "The values of" };
        let head = [format!("{what} {}, for {}.", self.title, self.domain)];
        let lines = head
            .into_iter()
            .chain(law.explanation())
            .chain(self.evidence())
            .chain(law.limit(language))
            .chain(law.needs(language))
            .chain(self.notes.clone());
        // A path or a condition must not end the comment, or join the next line to it.
        let is_safe = |c: char| {
            !c.is_control() && !matches!(c, '\\' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let safe = |line: String| {
            line.replace(|c| !is_safe(c), " ").replace("coding", "Coding").replace("??/", "? /")
        };
        Some(law.code(language, &lines.map(safe).collect::<Vec<_>>()))
    }

    fn evidence(&self) -> Vec<String> {
        if let Some(proof) = &self.proof {
            return format!("Proved: {proof}.")
                .split_inclusive(". ")
                .map(|line| line.trim_end().to_owned())
                .collect();
        }
        let Evidence { fitted, table, positions, whole, far, farthest, deepest, reached } = &self.checked;
        if let Some(Reached { lost, words, .. }) = reached {
            return vec![
                "This is a conjecture, not a proof.".to_owned(),
                format!(
                    "It holds at {} chosen positions, of which {} are lost.",
                    grouped(*positions),
                    grouped(*lost)
                ),
                words.clone(),
            ];
        }
        let noun = if self.outcome { "scattered lost position" } else { "scattered position" };
        let beyond = match farthest {
            Some(farthest) => {
                format!(", and at {} up to {}", counted(*far as usize, noun), grouped(*farthest))
            }
            None if *whole => ", which is the whole range".to_owned(),
            None => String::new(),
        };
        let mut lines = vec![
            format!("This is a conjecture, not a proof. It was fitted on {}.", listed(fitted)),
            format!("It holds at all {} positions of {}{beyond}.", grouped(*positions), listed(table)),
        ];
        if let Some(deepest) = deepest {
            lines.push(format!("Each scattered one has a coordinate of at most {}.", grouped(*deepest)));
        }
        lines.extend(self.obstacle.iter().map(|obstacle| format!("No proof was found, because {obstacle}.")));
        lines
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indented =
            |law: &Law| law.to_string().lines().map(|line| format!("  {line}\n")).collect::<String>();
        let mut lines = match &self.law {
            Some(law) => {
                writeln!(f, "For {}:\n\n{}", self.domain, indented(law))?;
                self.evidence()
            }
            None => {
                let subject = if self.outcome { "who wins" } else { "the values" };
                let positions = grouped(self.checked.positions);
                let seen = match &self.checked.reached {
                    Some(reached) => format!("{positions} chosen positions. {}", reached.words),
                    None => format!("the {positions} positions of {}.", listed(&self.checked.table)),
                };
                vec![
                    format!("No law of {subject} was found in {seen}"),
                    format!("Tried: {}.", listed(&self.tried)),
                ]
            }
        };
        lines.extend(self.notes.iter().cloned());
        if let Some(law) = &self.outcome_law {
            let option = (self.wording)(OptionName::Outcome);
            let law = indented(law);
            lines.push(format!(
                "\nWho wins does seem to have a law, which {option} gives:\n\n{}",
                law.trim_end()
            ));
        }
        f.write_str(&lines.join("\n"))
    }
}
