//! Pictures of every shape can be rendered, and show what their tables hold.

use grundy::{Game, Table, TableRequest};
use resvg::tiny_skia::Pixmap;

fn table(game: &Game, ranges: &[&str]) -> Table {
    game.table(&TableRequest::new(ranges.iter().map(|range| range.parse().unwrap()))).unwrap()
}

/// The pixels in the colour of lost positions.
fn orange(table: &Table) -> usize {
    let png = grundy_draw::table(table).unwrap().png().unwrap();
    Pixmap::decode_png(&png).unwrap().data().chunks(4).filter(|pixel| *pixel == [240, 110, 20, 255]).count()
}

#[test]
fn lost_positions_are_seen_at_every_size() {
    let wythoff = Game::open("wythoff").unwrap();
    let key_alone = orange(&table(&wythoff, &["0..1", "5..6"]));
    for ranges in [["0", "0"], ["0..2", "0..2"], ["3", "0..4000"], ["0..1", "0..2000"], ["0..420", "0..420"]]
    {
        assert!(orange(&table(&wythoff, &ranges)) > key_alone, "{ranges:?}");
    }
}

#[test]
fn a_name_stays_text() {
    let game = Game::loader().rules("<script>&\u{1}.py", "def moves(n):\n    yield from range(n)").unwrap();
    let picture = grundy_draw::table(&table(&game, &["0..9"])).unwrap();
    assert!(picture.svg().contains("&lt;script&gt;&amp;\u{fffd}.py") && picture.png().is_ok());
}

#[test]
fn three_directions_are_refused() {
    let table = table(&Game::open("moore-nim").unwrap(), &["0..1"; 3]);
    assert!(matches!(grundy_draw::table(&table), Err(grundy_draw::DrawError::Dimensions(3))));
}
