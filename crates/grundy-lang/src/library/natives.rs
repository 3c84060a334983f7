//! Every function and method of the library, with its declaration.

use super::Namespace::{Builtins, Methods, Module, Syntax};
use super::Reading::{Item, Items, SliceStart, SliceStop};
use super::declaration::{form, takes};
use super::parameter::{SELF, integer, keyword, optional, required, rest};
use super::{Declaration, Intrinsic, Namespace};

/// Defines [`Native`] from lines of the form `Variant = namespace, "name", declaration;`.
macro_rules! natives {
    ($($(#[$doc:meta])* $variant:ident = $namespace:expr, $name:literal, $declaration:expr;)+) => {
        /// A function or method of Python's library, or one that stands for a piece of syntax.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Native {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* $variant,)+
        }

        impl Native {
            /// Every native, in the order in which advice lists them.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name in rules, and in messages.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// Where rules find the name.
            pub(crate) fn namespace(self) -> Namespace {
                match self {
                    $(Self::$variant => $namespace,)+
                }
            }

            /// The parameters, the effect and the compiled form.
            pub fn declaration(self) -> &'static Declaration {
                static DECLARATIONS: &[Declaration] = &[$($declaration),+];
                &DECLARATIONS[self as usize]
            }
        }
    };
}

natives! {
    // The iterators of `itertools` that choose items.
    Product = Module("itertools"), "product",
        takes(&[rest("iterables").read_as(Items), keyword("repeat", 1)])
            .lazy()
            .in_prelude(&[form("cartesian_product", 2)]);
    Combinations = Module("itertools"), "combinations",
        takes(&[required("iterable").read_as(Items), required("r")]).lazy().in_prelude(&[form("subsets", 2)]);
    CombinationsWithReplacement = Module("itertools"), "combinations_with_replacement",
        takes(&[required("iterable").read_as(Items), required("r")])
            .lazy()
            .in_prelude(&[form("multisets", 2)]);
    Permutations = Module("itertools"), "permutations",
        takes(&[required("iterable").read_as(Items), optional("r")])
            .lazy()
            .in_prelude(&[form("orderings", 1), form("arrangements", 2)]);

    // The iterators that read their input item by item.
    Enumerate = Builtins, "enumerate",
        takes(&[required("iterable"), integer("start", 0)]).lazy().intrinsic(Intrinsic::Enumerate);
    Zip = Builtins, "zip",
        takes(&[rest("iterables").read_as(Items), keyword("strict", 0)])
            .lazy()
            .in_prelude(&[form("zipped", 2)]);
    Next = Builtins, "next", takes(&[required("generator"), rest("default")]).intrinsic(Intrinsic::Next);
    /// The arguments of a call with a star, once their number is checked.
    Spread = Syntax, "spread",
        takes(&[required("items"), required("count")]).in_prelude(&[form("spread", 2)]);
    Accumulate = Module("itertools"), "accumulate",
        takes(&[required("iterable").read_as(Items)]).lazy().in_prelude(&[form("running_totals", 1)]);
    Chain = Module("itertools"), "chain",
        takes(&[rest("iterables").read_as(Items)]).lazy().in_prelude(&[form("chained", 1)]);
    /// `chain.from_iterable`.
    Flatten = Syntax, "from_iterable",
        takes(&[required("iterables").read_as(Items)]).lazy().in_prelude(&[form("chained", 1)]);
    Iter = Builtins, "iter", takes(&[required("iterable")]).lazy();
    Repeat = Module("itertools"), "repeat",
        takes(&[required("object").read_as(Item), optional("times")]).lazy().in_prelude(&[form("repeated", 2)]);
    Islice = Module("itertools"), "islice", takes(&[required("iterable"), rest("bounds")]).lazy();
    CountFrom = Module("itertools"), "count", takes(&[integer("start", 0), integer("step", 1)]).lazy();
    Groupby = Module("itertools"), "groupby",
        takes(&[required("iterable").read_as(Items)]).lazy().in_prelude(&[form("runs", 1)]);
    Pairwise = Module("itertools"), "pairwise",
        takes(&[required("iterable").read_as(Items)]).lazy().in_prelude(&[form("neighbours", 1)]);

    // Sorting, searching and lists.
    Sorted = Builtins, "sorted",
        takes(&[required("iterable").read_as(Items), keyword("reverse", 0)])
            .in_prelude(&[form("sorted_list", 2)]);
    /// `sorted` with a `key`, on pairs of a key and an item.
    SortedBy = Syntax, "sorted_by",
        takes(&[required("pairs").read_as(Items), required("reverse")]).in_prelude(&[form("sorted_by", 2)]);
    /// `min` with a `key`, on pairs of a key and an item.
    MinBy = Syntax, "min_by",
        takes(&[required("pairs").read_as(Items), rest("default")]).in_prelude(&[form("min_by", 2)]);
    /// `max` with a `key`, on pairs of a key and an item.
    MaxBy = Syntax, "max_by",
        takes(&[required("pairs").read_as(Items), rest("default")]).in_prelude(&[form("max_by", 2)]);
    /// What `max(*arguments)` chooses from.
    Candidates = Syntax, "candidates", takes(&[required("arguments")]).in_prelude(&[form("candidates", 1)]);
    BisectLeft = Module("bisect"), "bisect_left",
        takes(&[required("a"), required("x").read_as(Item), optional("lo"), optional("hi")])
            .in_prelude(&[form("lower_bound", 2)]);
    BisectRight = Module("bisect"), "bisect_right",
        takes(&[required("a"), required("x").read_as(Item), optional("lo"), optional("hi")])
            .in_prelude(&[form("upper_bound", 2)]);
    Bisect = Module("bisect"), "bisect",
        takes(&[required("a"), required("x").read_as(Item), optional("lo"), optional("hi")])
            .in_prelude(&[form("upper_bound", 2)]);
    Insort = Module("bisect"), "insort",
        takes(&[SELF, required("x").read_as(Item), optional("lo"), optional("hi")])
            .changing()
            .in_prelude(&[form("list_insort", 2)]);
    Deque = Module("collections"), "deque",
        takes(&[optional("iterable").read_as(Items)]).in_prelude(&[form("empty_deque", 0), form("deque_of", 1)]);
    Bytes = Builtins, "bytes", takes(&[integer("source", 0).read_as(Items)]);
    ByteArray = Builtins, "bytearray",
        takes(&[integer("source", 0).read_as(Items)]).in_prelude(&[form("bytearray_of", 1)]);
    ShallowCopy = Module("copy"), "copy", takes(&[required("x")]).in_prelude(&[form("copy_of", 1)]);
    Deepcopy = Module("copy"), "deepcopy", takes(&[required("x")]);
    Copy = Methods, "copy", takes(&[SELF]).in_prelude(&[form("copy_of", 1)]);
    Count = Methods, "count", takes(&[SELF, required("item").read_as(Item)]).in_prelude(&[form("count_of", 2)]);
    Index = Methods, "index",
        takes(&[SELF, required("item"), optional("start"), optional("stop")])
            .in_prelude(&[form("index_of", 2)]);
    Append = Methods, "append",
        takes(&[SELF, required("item").read_as(Item)]).changing().in_prelude(&[form("list_append", 2)]);
    AppendLeft = Methods, "appendleft",
        takes(&[SELF, required("item").read_as(Item)]).changing().in_prelude(&[form("deque_appendleft", 2)]);
    Rotate = Methods, "rotate", takes(&[SELF, integer("n", 1)]).changing();
    Insert = Methods, "insert",
        takes(&[SELF, required("index"), required("item").read_as(Item)])
            .changing()
            .in_prelude(&[form("list_insert", 3)]);
    Extend = Methods, "extend",
        takes(&[SELF, required("iterable").read_as(Items)]).changing().in_prelude(&[form("list_extend", 2)]);
    Pop = Methods, "pop", takes(&[SELF, rest("index")]).changing().intrinsic(Intrinsic::Pop);
    PopLeft = Methods, "popleft", takes(&[SELF]).changing().intrinsic(Intrinsic::PopLeft);
    Remove = Methods, "remove",
        takes(&[SELF, required("item")]).changing().in_prelude(&[form("remove_item", 2)]);
    Reverse = Methods, "reverse", takes(&[SELF]).changing().in_prelude(&[form("list_reverse", 1)]);
    Sort = Methods, "sort",
        takes(&[SELF, keyword("reverse", 0)]).changing().in_prelude(&[form("list_sort", 2)]);
    /// `sort` with a `key`, on pairs of a key and an item.
    SortBy = Syntax, "_sort_by",
        takes(&[SELF, required("pairs").read_as(Items), required("reverse")])
            .changing()
            .in_prelude(&[form("list_sort_by", 3)]);
    Clear = Methods, "clear", takes(&[SELF]).changing().in_prelude(&[form("cleared", 1)]);
    /// `del items[index]`.
    DeleteItem = Syntax, "__delitem__",
        takes(&[SELF, required("index")]).changing().in_prelude(&[form("delete_item", 2)]);
    /// `items[start:stop] = others`.
    SetSlice = Syntax, "__setslice__",
        takes(&[SELF, required("start").read_as(SliceStart), required("stop").read_as(SliceStop), required("others").read_as(Items)])
            .changing()
            .in_prelude(&[form("list_set_slice", 4)]);
    /// `items[start:stop:step] = others`.
    SetStrided = Syntax, "__setslice__",
        takes(&[
            SELF,
            required("start").read_as(SliceStart),
            required("stop").read_as(SliceStop),
            required("step"),
            required("others").read_as(Items),
        ])
        .changing()
        .in_prelude(&[form("list_set_strided", 5)]);
    /// `del items[start:stop:step]`.
    DeleteStrided = Syntax, "__delslice__",
        takes(&[SELF, required("start"), required("stop"), required("step")]).changing();

    // Heaps.
    HeapPush = Module("heapq"), "heappush",
        takes(&[SELF, required("item").read_as(Item)]).changing().in_prelude(&[form("heap_push", 2)]);
    HeapPop = Module("heapq"), "heappop", takes(&[SELF]).changing().intrinsic(Intrinsic::HeapPop);
    HeapReplace = Module("heapq"), "heapreplace", takes(&[SELF, required("item")]).changing();
    HeapPushPop = Module("heapq"), "heappushpop", takes(&[SELF, required("item")]).changing();
    Heapify = Module("heapq"), "heapify", takes(&[SELF]).changing().in_prelude(&[form("heap_of", 1)]);
    /// `nsmallest` and `nlargest`, once the items are sorted.
    Leading = Syntax, "leading", takes(&[required("n"), required("items")]).in_prelude(&[form("leading", 2)]);

    // Numbers.
    /// `gcd(*numbers)`.
    GcdOf = Syntax, "gcd", takes(&[required("numbers")]).in_prelude(&[form("gcd_of", 1)]);
    Lcm = Module("math"), "lcm", takes(&[rest("numbers")]).in_prelude(&[form("lcm_of", 1)]);
    Prod = Module("math"), "prod",
        takes(&[required("iterable").read_as(Items)]).in_prelude(&[form("product_of", 1)]);
    Factorial = Module("math"), "factorial", takes(&[required("n")]).in_prelude(&[form("factorial_of", 1)]);
    Comb = Module("math"), "comb", takes(&[required("n"), required("k")]).in_prelude(&[form("binomial", 2)]);
    Perm = Module("math"), "perm", takes(&[required("n"), optional("k")]);
    /// `round(number, digits)`.
    RoundTo = Syntax, "round", takes(&[required("number"), required("ndigits")]);

    // Strings.
    Str = Builtins, "str", takes(&[required("value")]).in_prelude(&[form("str_of", 1)]);
    Bin = Builtins, "bin", takes(&[required("number")]).in_prelude(&[form("binary_of", 1)]);
    Oct = Builtins, "oct", takes(&[required("number")]);
    Hex = Builtins, "hex", takes(&[required("number")]);
    Repr = Builtins, "repr", takes(&[required("value")]);
    Format = Builtins, "format",
        takes(&[required("value"), optional("format_spec")]).in_prelude(&[form("str_of", 1), form("formatted", 2)]);
    Ord = Builtins, "ord", takes(&[required("character")]).in_prelude(&[form("code_of", 1)]);
    Chr = Builtins, "chr", takes(&[required("code")]).in_prelude(&[form("character_of", 1)]);
    /// `int(text, base)`.
    IntInBase = Syntax, "int_in_base",
        takes(&[required("text"), required("base")]).in_prelude(&[form("int_in_base", 2)]);
    Join = Methods, "join",
        takes(&[SELF, required("iterable").read_as(Items)]).in_prelude(&[form("str_join", 2)]);
    Split = Methods, "split",
        takes(&[SELF, optional("sep"), integer("maxsplit", -1)]).in_prelude(&[form("str_split", 3)]);
    SplitLines = Methods, "splitlines", takes(&[SELF]);
    Replace = Methods, "replace",
        takes(&[SELF, required("old"), required("new"), integer("count", -1)])
            .in_prelude(&[form("str_replace", 4)]);
    Find = Methods, "find",
        takes(&[SELF, required("sub"), optional("start"), optional("end")])
            .in_prelude(&[form("str_find", 2), form("str_find_from", 3)]);
    RFind = Methods, "rfind", takes(&[SELF, required("sub"), optional("start"), optional("end")]);
    StartsWith = Methods, "startswith",
        takes(&[SELF, required("prefix"), optional("start"), optional("end")])
            .in_prelude(&[form("str_startswith", 2), form("str_startswith_from", 3)]);
    EndsWith = Methods, "endswith",
        takes(&[SELF, required("suffix"), optional("start"), optional("end")])
            .in_prelude(&[form("str_endswith", 2)]);
    Strip = Methods, "strip", takes(&[SELF, optional("chars")]).in_prelude(&[form("str_strip", 2)]);
    LStrip = Methods, "lstrip", takes(&[SELF, optional("chars")]).in_prelude(&[form("str_lstrip", 2)]);
    RStrip = Methods, "rstrip", takes(&[SELF, optional("chars")]).in_prelude(&[form("str_rstrip", 2)]);
    Upper = Methods, "upper", takes(&[SELF]);
    Lower = Methods, "lower", takes(&[SELF]);
    IsDigit = Methods, "isdigit", takes(&[SELF]);
    IsAlpha = Methods, "isalpha", takes(&[SELF]);
    IsUpper = Methods, "isupper", takes(&[SELF]);
    IsLower = Methods, "islower", takes(&[SELF]);
    ZFill = Methods, "zfill", takes(&[SELF, required("width")]).in_prelude(&[form("str_zfill", 2)]);
    LJust = Methods, "ljust",
        takes(&[SELF, required("width"), optional("fillchar")]).in_prelude(&[form("str_ljust", 3)]);
    RJust = Methods, "rjust",
        takes(&[SELF, required("width"), optional("fillchar")]).in_prelude(&[form("str_rjust", 3)]);
    RIndex = Methods, "rindex", takes(&[SELF, required("sub"), optional("start"), optional("end")]);
    Partition = Methods, "partition", takes(&[SELF, required("sep")]);
    RemovePrefix = Methods, "removeprefix", takes(&[SELF, required("prefix")]);
    RemoveSuffix = Methods, "removesuffix", takes(&[SELF, required("suffix")]);

    // Sets and dicts.
    Set = Builtins, "set",
        takes(&[optional("iterable").read_as(Items)]).in_prelude(&[form("empty_set", 0), form("set_of", 1)]);
    FrozenSet = Builtins, "frozenset",
        takes(&[optional("iterable").read_as(Items)])
            .in_prelude(&[form("empty_frozenset", 0), form("frozenset_of", 1)]);
    Dict = Builtins, "dict",
        takes(&[optional("pairs").read_as(Items)]).in_prelude(&[form("empty_dict", 0), form("dict_of", 1)]);
    Counter = Module("collections"), "Counter",
        takes(&[optional("iterable").read_as(Items)]).in_prelude(&[form("empty_counter", 0), form("counter_of", 1)]);
    /// `defaultdict(int, pairs)`.
    DefaultDictOfInts = Syntax, "defaultdict",
        takes(&[optional("pairs")]).in_prelude(&[form("empty_defaultdict", 0)]);
    /// `defaultdict(list, pairs)`.
    DefaultDictOfLists = Syntax, "defaultdict", takes(&[optional("pairs")]);
    /// `defaultdict(set, pairs)`.
    DefaultDictOfSets = Syntax, "defaultdict", takes(&[optional("pairs")]);
    Add = Methods, "add", takes(&[SELF, required("item")]).changing().in_prelude(&[form("set_add", 2)]);
    Discard = Methods, "discard",
        takes(&[SELF, required("item")]).changing().in_prelude(&[form("set_discard", 2)]);
    Update = Methods, "update",
        takes(&[SELF, required("other").read_as(Items)]).changing().in_prelude(&[form("updated", 2)]);
    SetDefault = Methods, "setdefault", takes(&[SELF, required("key"), optional("default")]).changing();
    Union = Methods, "union",
        takes(&[SELF, rest("others").read_as(Items)]).in_prelude(&[form("union_of", 2)]);
    Intersection = Methods, "intersection",
        takes(&[SELF, rest("others").read_as(Items)]).in_prelude(&[form("intersection_of", 2)]);
    Difference = Methods, "difference",
        takes(&[SELF, rest("others").read_as(Items)]).in_prelude(&[form("difference_of", 2)]);
    SymmetricDifference = Methods, "symmetric_difference",
        takes(&[SELF, rest("other").read_as(Items)]).in_prelude(&[form("symmetric_difference_of", 2)]);
    IsSubset = Methods, "issubset",
        takes(&[SELF, required("other").read_as(Items)]).in_prelude(&[form("is_subset", 2)]);
    IsSuperset = Methods, "issuperset",
        takes(&[SELF, required("other").read_as(Items)]).in_prelude(&[form("is_superset", 2)]);
    IsDisjoint = Methods, "isdisjoint",
        takes(&[SELF, required("other").read_as(Items)]).in_prelude(&[form("is_disjoint", 2)]);
    MostCommon = Methods, "most_common",
        takes(&[SELF, optional("n")]).in_prelude(&[form("by_count", 1), form("most_common", 2)]);
    Get = Methods, "get",
        takes(&[SELF, required("key"), optional("default").read_as(Item)])
            .in_prelude(&[form("dict_get_or_none", 2), form("dict_get", 3)]);
    Keys = Methods, "keys", takes(&[SELF]).in_prelude(&[form("dict_keys", 1)]);
    Values = Methods, "values", takes(&[SELF]).in_prelude(&[form("dict_values", 1)]);
    Items = Methods, "items", takes(&[SELF]).in_prelude(&[form("dict_items", 1)]);
}
