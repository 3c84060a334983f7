//! The nodes of terms and formulas. They are shared, and each knows some facts about all that is below it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use grundy_base::Numeration;

use super::{Formula, Relation, Term, Var};
use crate::obstacle::Obstacle;

/// The most nodes of a term or a formula, if it were written out as a tree.
const LARGEST: u32 = 400_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// In rising order.
    pub free: Vec<Var>,
    /// A number above those of all variables that occur, free or bound.
    unused: u32,
    /// The numeration that some operation needs.
    pub numeration: Option<Numeration>,
    /// Why no automaton can be had.
    pub obstacle: Option<Obstacle>,
    size: u32,
}

impl Facts {
    pub fn of_variable(variable: Var) -> Self {
        Self { free: vec![variable], unused: variable.0 + 1, ..Self::default() }
    }

    pub fn of_terms<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Self {
        let atoms = terms.into_iter().flat_map(Term::atoms);
        atoms.fold(Self::default(), |facts, atom| facts.with(atom.facts()))
    }

    pub fn of_formulas<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> Self {
        formulas.into_iter().fold(Self::default(), |facts, formula| facts.with(formula.facts()))
    }

    pub fn with(mut self, other: &Self) -> Self {
        for variable in &other.free {
            if let Err(place) = self.free.binary_search(variable) {
                self.free.insert(place, *variable);
            }
        }
        self.unused = self.unused.max(other.unused);
        self.size = self.size.saturating_add(other.size);
        self.obstacle = self.obstacle.or_else(|| other.obstacle.clone());
        self.needing(other.numeration)
    }

    pub fn needing(mut self, numeration: Option<Numeration>) -> Self {
        if self.numeration.zip(numeration).is_some_and(|(own, other)| own != other) {
            self.obstacle.get_or_insert(Obstacle::MixedDigits);
        }
        self.numeration = self.numeration.or(numeration);
        self
    }

    pub fn using(self, relation: &Relation) -> Self {
        self.needing(relation.numeration())
    }

    pub fn binding(mut self, variable: Var) -> Self {
        self.free.retain(|&free| free != variable);
        self.unused = self.unused.max(variable.0 + 1);
        self
    }

    pub fn blocked_by(self, obstacle: Obstacle) -> Self {
        Self { obstacle: Some(obstacle), ..self }
    }

    /// A variable to bind around it, which no substitution can capture.
    pub fn fresh(&self) -> Var {
        Var(self.unused.max(super::FIRST_BOUND))
    }

    /// Whether it must not be built upon, since even comparing it could take too long.
    pub fn is_too_large(&self) -> bool {
        self.size > LARGEST
    }
}

#[derive(Debug)]
pub(crate) struct Shared<T>(Arc<Node<T>>);

#[derive(Debug)]
struct Node<T> {
    value: T,
    hash: u64,
    facts: Facts,
}

impl<T: Hash> Shared<T> {
    /// A node, with the facts of its children.
    pub(super) fn new(value: T, mut facts: Facts) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        facts.size = facts.size.saturating_add(1);
        if facts.is_too_large() {
            facts.obstacle = Some(Obstacle::TooLarge);
        }
        Self(Arc::new(Node { value, hash: hasher.finish(), facts }))
    }
}

impl<T> Shared<T> {
    pub fn facts(&self) -> &Facts {
        &self.0.facts
    }

    /// A number by which to sort nodes, the same on every run.
    pub(super) fn fingerprint(&self) -> u64 {
        self.0.hash
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Eq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.hash == other.0.hash && self.0.value == other.0.value
    }
}

impl<T: Eq> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}
