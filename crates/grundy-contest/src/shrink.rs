//! Steps towards a simpler input.

/// Numbers from `least` up to just below `number`, each closer to it than the last.
pub fn below(number: u64, least: u64) -> impl Iterator<Item = u64> + Clone {
    let gaps = std::iter::successors(Some(number.saturating_sub(least)), |gap| Some(gap / 2));
    gaps.take_while(|&gap| gap > 0).map(move |gap| number - gap)
}

/// The list without each half, then without each quarter, and so on, keeping at least `least` items.
pub fn shorter<T: Clone>(items: Vec<T>, least: usize) -> impl Iterator<Item = Vec<T>> {
    let len = items.len();
    let cuts = below(len as u64, least as u64).map(move |kept| len - kept as usize);
    let spans = cuts.flat_map(move |cut| (0..len).step_by(cut).map(move |start| start..len.min(start + cut)));
    spans.map(move |span| [&items[..span.start], &items[span.end..]].concat())
}

/// The list made shorter, and then with each item made simpler.
pub fn list<T: Clone, I: Iterator<Item = T>>(
    items: Vec<T>,
    least: usize,
    simpler: impl Fn(T) -> I,
) -> impl Iterator<Item = Vec<T>> {
    let changes = (0..items.len()).flat_map({
        let items = items.clone();
        move |at| simpler(items[at].clone()).map(move |item| (at, item))
    });
    shorter(items.clone(), least).chain(changes.map(move |(at, item)| {
        let mut items = items.clone();
        items[at] = item;
        items
    }))
}

/// Whether no two items are equal.
pub fn distinct<T: Ord + Clone>(items: &[T]) -> bool {
    crate::read::first_repeat(items).is_none()
}
