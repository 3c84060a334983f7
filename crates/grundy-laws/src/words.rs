//! Lists, as a sentence has them.

pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The first items of a list, and dots if there are more.
pub(crate) fn abridged(items: &[i64], most: usize) -> String {
    let shown = listed(items.iter().take(most));
    if items.len() > most { shown + ", ..." } else { shown }
}
