//! How the evaluator runs each function and method of the [library](crate::library).

mod call;
mod characters;
mod combinatorics;
mod copies;
mod dicts;
mod formats;
mod heaps;
mod iterators;
mod lists;
mod numbers;
mod repr;
mod strings;

use std::cmp::Ordering;

pub(super) use call::Call;
use combinatorics::Places;
pub(super) use formats::interpolate;
use lists::SortKey;
use strings::End;
pub(super) use strings::read_integer;

use super::{Eval, Producer, Value};
use crate::arith::{Binary, Comparison};
use crate::kind::{Flavour, Kind, Part};
use crate::library::Native;

#[derive(Clone, Copy)]
pub(super) enum Body {
    Eager(for<'m> fn(&mut Call<'_, 'm>) -> Eval<Value<'m>>),
    /// Makes an iterator, and does at once what Python does when that is made.
    Lazy(for<'m> fn(&mut Call<'_, 'm>) -> Eval<Producer<'m>>),
}

pub(super) fn body(native: Native) -> Body {
    use Body::{Eager, Lazy};
    match native {
        Native::Product => Lazy(combinatorics::product),
        Native::Combinations => Lazy(|call| combinatorics::choices(call, Places::Increasing)),
        Native::CombinationsWithReplacement => {
            Lazy(|call| combinatorics::choices(call, Places::NeverDecreasing))
        }
        Native::Permutations => Lazy(|call| combinatorics::choices(call, Places::Distinct)),
        Native::Enumerate => Lazy(iterators::enumerate),
        Native::Zip => Lazy(iterators::zip),
        Native::Next => Eager(iterators::next),
        Native::Spread => Eager(iterators::spread),
        Native::Accumulate => Lazy(iterators::accumulate),
        Native::Chain => Lazy(iterators::chain),
        Native::Flatten => Lazy(iterators::flatten),
        Native::Iter => Lazy(iterators::iter),
        Native::Repeat => Lazy(iterators::repeat),
        Native::Islice => Lazy(iterators::islice),
        Native::CountFrom => Lazy(iterators::count),
        Native::Groupby => Lazy(iterators::groupby),
        Native::Pairwise => Lazy(iterators::pairwise),
        Native::Sorted => Eager(|call| lists::sorted(call, SortKey::Item).map(Value::Sequence)),
        Native::SortedBy => Eager(|call| lists::sorted(call, SortKey::Paired).map(Value::Sequence)),
        Native::MinBy => Eager(|call| lists::extreme(call, Ordering::Less)),
        Native::MaxBy => Eager(|call| lists::extreme(call, Ordering::Greater)),
        Native::Candidates => Eager(lists::candidates),
        Native::BisectLeft => Eager(|call| lists::bisect(call, Comparison::Lt)),
        Native::BisectRight => Eager(|call| lists::bisect(call, Comparison::Le)),
        Native::Bisect => Eager(|call| lists::bisect(call, Comparison::Le)),
        Native::Deque => Eager(lists::deque),
        Native::Deepcopy => Eager(copies::deepcopy),
        Native::ShallowCopy => Eager(copies::shallow_copy),
        Native::Copy => Eager(copies::copy),
        Native::Count => Eager(lists::count),
        Native::Index => Eager(lists::index),
        Native::Append => Eager(lists::append),
        Native::AppendLeft => Eager(|call| lists::insert(call, 0, 1)),
        Native::Insert => Eager(|call| lists::insert(call, call.integer(1)?, 2)),
        Native::Extend => Eager(lists::extend),
        Native::Pop => Eager(lists::pop),
        Native::PopLeft => Eager(|call| lists::take(call, &Value::Int(0))),
        Native::Remove => Eager(lists::remove),
        Native::Reverse => Eager(lists::reverse),
        Native::Sort => Eager(lists::sort),
        Native::SortBy => Eager(lists::sort_by),
        Native::Clear => Eager(lists::clear),
        Native::DeleteItem => Eager(lists::delete_item),
        Native::SetSlice => Eager(lists::set_slice),
        Native::SetStrided => Eager(lists::set_strided),
        Native::DeleteStrided => Eager(lists::delete_strided),
        Native::Rotate => Eager(lists::rotate),
        Native::Insort => Eager(lists::insort),
        Native::Bytes => Eager(|call| lists::bytes(call, Kind::Bytes)),
        Native::ByteArray => Eager(|call| lists::bytes(call, Kind::ByteArray)),
        Native::HeapPush => Eager(heaps::push),
        Native::HeapPop => Eager(heaps::pop),
        Native::HeapReplace => Eager(heaps::replace),
        Native::HeapPushPop => Eager(heaps::push_and_pop),
        Native::Heapify => Eager(heaps::heapify),
        Native::Leading => Eager(lists::leading),
        Native::GcdOf => Eager(numbers::gcd),
        Native::Lcm => Eager(numbers::lcm),
        Native::Prod => Eager(numbers::prod),
        Native::Factorial => Eager(numbers::factorial),
        Native::Comb => Eager(numbers::comb),
        Native::Perm => Eager(numbers::perm),
        Native::RoundTo => Eager(numbers::round_to),
        Native::Str => Eager(repr::str_of),
        Native::Repr => Eager(repr::repr),
        Native::Format => Eager(formats::format),
        Native::Bin => Eager(|call| formats::in_base(call, 'b')),
        Native::Oct => Eager(|call| formats::in_base(call, 'o')),
        Native::Hex => Eager(|call| formats::in_base(call, 'x')),
        Native::Ord => Eager(strings::ord),
        Native::Chr => Eager(strings::chr),
        Native::IntInBase => Eager(strings::read_integer),
        Native::Join => Eager(strings::join),
        Native::Split => Eager(strings::split),
        Native::SplitLines => Eager(strings::split_lines),
        Native::Replace => Eager(strings::replace),
        Native::Find => Eager(|call| strings::find(call, End::Left)),
        Native::RFind => Eager(|call| strings::find(call, End::Right)),
        Native::StartsWith => Eager(|call| strings::has_end(call, End::Left)),
        Native::EndsWith => Eager(|call| strings::has_end(call, End::Right)),
        Native::Strip => Eager(|call| strings::strip(call, &[End::Left, End::Right])),
        Native::LStrip => Eager(|call| strings::strip(call, &[End::Left])),
        Native::RStrip => Eager(|call| strings::strip(call, &[End::Right])),
        Native::Upper => Eager(|call| strings::converted(call, str::to_uppercase)),
        Native::Lower => Eager(|call| strings::converted(call, str::to_lowercase)),
        Native::IsDigit => Eager(|call| strings::is_all(call, characters::is_digit, characters::is_digit)),
        Native::IsAlpha => Eager(|call| strings::is_all(call, characters::is_letter, characters::is_letter)),
        Native::IsUpper => Eager(strings::is_upper),
        Native::IsLower => Eager(strings::is_lower),
        Native::ZFill => Eager(strings::zfill),
        Native::LJust => Eager(|call| strings::justify(call, End::Left)),
        Native::RJust => Eager(|call| strings::justify(call, End::Right)),
        Native::RIndex => Eager(strings::rindex),
        Native::Partition => Eager(strings::partition),
        Native::RemovePrefix => Eager(|call| strings::remove_end(call, End::Left)),
        Native::RemoveSuffix => Eager(|call| strings::remove_end(call, End::Right)),
        Native::Set => Eager(|call| dicts::filled(call, Flavour::Set)),
        Native::FrozenSet => Eager(|call| dicts::filled(call, Flavour::FrozenSet)),
        Native::Dict => Eager(|call| dicts::filled(call, Flavour::Dict)),
        Native::Counter => Eager(|call| dicts::filled(call, Flavour::Counter)),
        Native::DefaultDictOfInts => Eager(|call| dicts::filled(call, Flavour::Integers)),
        Native::DefaultDictOfLists => Eager(|call| dicts::filled(call, Flavour::Lists)),
        Native::DefaultDictOfSets => Eager(|call| dicts::filled(call, Flavour::Sets)),
        Native::Add => Eager(dicts::add),
        Native::Discard => Eager(dicts::discard),
        Native::Update => Eager(dicts::update),
        Native::SetDefault => Eager(dicts::set_default),
        Native::Union => Eager(|call| dicts::combine(call, Binary::Or)),
        Native::Intersection => Eager(|call| dicts::combine(call, Binary::And)),
        Native::Difference => Eager(|call| dicts::combine(call, Binary::Sub)),
        Native::SymmetricDifference => Eager(|call| dicts::combine(call, Binary::Xor)),
        Native::IsSubset => Eager(dicts::is_subset),
        Native::IsSuperset => Eager(dicts::is_superset),
        Native::IsDisjoint => Eager(dicts::is_disjoint),
        Native::MostCommon => Eager(dicts::most_common),
        Native::Get => Eager(dicts::get),
        Native::Keys => Eager(|call| dicts::view(call, Part::Keys)),
        Native::Values => Eager(|call| dicts::view(call, Part::Values)),
        Native::Items => Eager(|call| dicts::view(call, Part::Items)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_lazy_just_where_its_declaration_says_so() {
        for &native in Native::ALL {
            assert_eq!(matches!(body(native), Body::Lazy(_)), native.is_lazy(), "{native:?}");
        }
    }
}
