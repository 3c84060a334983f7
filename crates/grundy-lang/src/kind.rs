//! The kinds of container that rules have.

/// The kinds of sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A `tuple`.
    Tuple,
    /// A `list`.
    List,
    /// A `collections.deque`.
    Deque,
    /// A string, as the numbers of its characters.
    Text,
    /// In compiled code only: a set, as its items in order.
    Set,
    /// In compiled code only: a frozen set, as its items in order.
    FrozenSet,
    /// In compiled code only: a dict, as its keys, its values, and the places of its keys in their order.
    Dict,
    /// In compiled code only: the `keys`, `values` or `items` of a dict, which can only be gone through.
    View,
}

impl Kind {
    /// Whether a sequence of this kind can be changed in place.
    pub(crate) fn is_mutable(self) -> bool {
        matches!(self, Self::List | Self::Deque)
    }
}

/// What a view shows of each entry of a dict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// `dict.keys()`.
    Keys,
    /// `dict.values()`.
    Values,
    /// `dict.items()`.
    Items,
}

/// The kinds of set and dict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// A `set`.
    Set,
    /// A `frozenset`.
    FrozenSet,
    /// A plain `dict`.
    Dict,
    /// A `collections.Counter`.
    Counter,
    /// A `defaultdict(int)`.
    Integers,
    /// A `defaultdict(list)`.
    Lists,
    /// A `defaultdict(set)`.
    Sets,
}

impl Flavour {
    pub(crate) fn is_set(self) -> bool {
        matches!(self, Self::Set | Self::FrozenSet)
    }
}
