//! A law as a kind proposes it, as it fits a table, and as a part of another.

use crate::Exception;
use crate::code::{Expr, Function, Type, call};
use crate::form::Form;
use crate::integer_law::FAR;
use crate::kinds::Kind;

/// A law as a kind proposes it.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    /// The lines that say it to a person.
    pub words: Vec<String>,
    pub form: Form,
    /// If the form takes a shortcut: the form as the words say it, which is what a proof is about.
    pub as_said: Option<Form>,
    /// The functions of its own that the form calls.
    pub callees: Vec<Function>,
    /// About the number of symbols that a person would write.
    pub cost: u32,
    /// So many first values of each coordinate may be exceptions.
    pub early: i64,
    /// The largest coordinate at which it is quick.
    pub reach: i64,
    /// The largest coordinate of which it says anything, as a list of places ends somewhere.
    pub extent: i64,
    /// Whether it rests on so few numbers that it needs a longer test.
    pub is_thin: bool,
    /// In one coordinate: far points where it is most likely to be wrong.
    pub landmarks: Vec<i64>,
}

impl Fit {
    pub fn new(words: Vec<String>, form: Form, cost: u32) -> Self {
        Self {
            words,
            form,
            as_said: None,
            callees: Vec::new(),
            cost,
            early: 0,
            reach: FAR,
            extent: FAR,
            is_thin: false,
            landmarks: Vec::new(),
        }
    }

    pub fn early(self, early: i64) -> Self {
        Self { early, ..self }
    }

    /// Makes `part` a part of this law.
    pub fn with(mut self, part: &Part) -> Self {
        if let Usage::Called { functions, .. } = &part.usage {
            self.words.extend_from_slice(&part.fit.words);
            self.callees.extend_from_slice(functions);
        }
        self.cost += part.fit.cost;
        self.reach = self.reach.min(part.fit.reach);
        self.extent = self.extent.min(part.fit.extent);
        self.is_thin |= part.fit.is_thin;
        self
    }
}

/// A law that gives every value of the table that it was fitted on. Its words and cost include its exceptions.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub kind: Kind,
    pub fit: Fit,
    pub exceptions: Vec<Exception>,
    /// Whether its table has missing points.
    pub has_gaps: bool,
}

/// The law of a smaller table, which another law uses.
pub(crate) struct Part {
    pub kind: Kind,
    pub fit: Fit,
    pub usage: Usage,
}

pub(crate) enum Usage {
    /// The part is written out wherever it is used.
    Inline { variables: Vec<String>, expression: Expr },
    /// The part is the last of these functions, which has one name in code and a shorter symbol in words.
    Called { functions: Vec<Function>, name: String, symbol: String, result: Type },
}

/// The value of a [`Part`] at some arguments.
pub(crate) struct Applied {
    pub code: Expr,
    pub words: Expr,
}

impl Part {
    pub fn is_inline(&self) -> bool {
        matches!(self.usage, Usage::Inline { .. })
    }

    pub fn applied(&self, arguments: &[Expr]) -> Applied {
        match &self.usage {
            Usage::Inline { variables, expression } => {
                let code = expression.substituted(variables, arguments);
                Applied { words: code.clone(), code }
            }
            Usage::Called { name, symbol, result, .. } => {
                Applied { code: call(name, *result, arguments), words: call(symbol, *result, arguments) }
            }
        }
    }
}
