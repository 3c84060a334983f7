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
    /// A `bytes`.
    Bytes,
    /// A `bytearray`.
    ByteArray,
    /// In compiled code only: a set, as its items in order.
    Set,
    /// In compiled code only: a frozen set, as its items in order.
    FrozenSet,
    /// In compiled code only: a dict, as its keys, its values, the places of its keys in their order, and what
    /// a missing key gives.
    Dict,
    /// In compiled code only: the `keys`, `values` or `items` of a dict, which can only be gone through.
    View,
}

impl Kind {
    /// Whether a sequence of this kind can be changed in place.
    pub fn is_mutable(self) -> bool {
        matches!(self, Self::List | Self::Deque | Self::ByteArray)
    }

    /// Whether the items are integers from 0 to 255.
    pub fn holds_bytes(self) -> bool {
        matches!(self, Self::Bytes | Self::ByteArray)
    }

    /// Whether sequences of the two kinds can be compared and joined.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self == other || self.holds_bytes() && other.holds_bytes()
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

/// A type that `isinstance` can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `int`, which includes `bool`.
    Int,
    /// `bool`.
    Bool,
    /// `float`.
    Float,
    /// `range`.
    Range,
    /// A kind of sequence, a set, or any dict.
    Container(Kind),
}

impl Type {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "int" => Self::Int,
            "bool" => Self::Bool,
            "float" => Self::Float,
            "range" => Self::Range,
            "tuple" => Self::Container(Kind::Tuple),
            "list" => Self::Container(Kind::List),
            "deque" => Self::Container(Kind::Deque),
            "str" => Self::Container(Kind::Text),
            "bytes" => Self::Container(Kind::Bytes),
            "bytearray" => Self::Container(Kind::ByteArray),
            "set" => Self::Container(Kind::Set),
            "frozenset" => Self::Container(Kind::FrozenSet),
            "dict" => Self::Container(Kind::Dict),
            _ => return None,
        })
    }
}
