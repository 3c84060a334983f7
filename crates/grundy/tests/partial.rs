//! A table that is stopped gives a true first part of itself.

use grundy::{Budget, CancelToken, Game, Limit, TableRequest};

/// Tables that are far too long are stopped once they have made some progress.
#[test]
fn the_finished_terms_are_those_of_a_shorter_table() {
    for (name, inner) in [("officers", None), ("subtract-a-square", None), ("wythoff", Some(0..=299))] {
        let game = Game::open(name).unwrap();
        let request =
            |last: u64| TableRequest::new([0..=last].into_iter().chain(inner.clone()).map(Into::into));
        let token = CancelToken::default();
        let budget = Budget::default().cancel_token(token.clone()).on_progress(move |progress| {
            if progress.done > 3_000 {
                token.cancel();
            }
        });
        let last = if inner.is_some() { 300_000 } else { 100_000_000 };
        let partial = game.partial_table(&request(last).budget(budget)).unwrap();
        assert_eq!(partial.stopped.map(|stopped| stopped.limit), Some(Limit::Cancelled), "{name}");

        let finished = partial.table.values().len();
        assert_eq!(partial.table.points().count(), finished);
        let last_point = partial.table.points().last().unwrap();
        let shorter = game.table(&request(last_point.integers().unwrap()[0])).unwrap();
        assert!(partial.table.values().eq(shorter.values().take(finished)), "{name}");
    }
}
