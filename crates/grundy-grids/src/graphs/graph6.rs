//! graph6, the format of nauty and the House of Graphs: a graph on each line.
//!
//! Each character from `?` to `~` holds six bits. The number of vertices comes first, and then the upper
//! triangle of the adjacency matrix, column by column.

use std::sync::Arc;

use grundy_base::number::counted;
use grundy_base::{Error, Source, Tally};

use super::{Written, check_count};

const HEADER: &str = ">>graph6<<";
const HELP: &str = "graph6 has one graph on each line, in the characters from ? to ~";

/// Comments are no part of the format, but `#` is in no code.
fn lines(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source.text.lines().map(|line| line.trim().trim_matches('"'));
    lines.filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("```"))
}

pub(super) fn is_code(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| (b'?'..=b'~').contains(&byte))
}

/// Whether it is a code of just the length that its number of vertices asks for.
pub(super) fn is_whole(word: &str) -> bool {
    is_code(word) && split(word).is_some_and(|(vertices, bits)| length(vertices) == bits.len() as u128)
}

/// As a list of edges, a file of nothing but codes would have no edge.
pub(super) fn is_format(source: &Source) -> bool {
    let Some(first) = lines(source).next() else { return false };
    if first.starts_with(HEADER) || source.name.ends_with(".g6") {
        return !first.starts_with([':', '&']);
    }
    let is_alone = lines(source).nth(1).is_none();
    if is_alone {
        return is_code(first) && first.len() > 1;
    }
    is_whole(first) && lines(source).take(100).all(is_code)
}

pub(super) fn read<'a>(source: &'a Arc<Source>, tally: &mut Tally) -> Result<Vec<Written<'a>>, Error> {
    let mut graphs = Vec::new();
    for line in lines(source).filter(|&line| line != HEADER) {
        let graph = graph(source, line.strip_prefix(HEADER).unwrap_or(line), tally)?;
        tally.push(&mut graphs, graph)?;
    }
    if graphs.is_empty() {
        return Err(source.blame(source.end(), "there is no graph", HELP).into());
    }
    Ok(graphs)
}

fn graph<'a>(source: &Arc<Source>, code: &'a str, tally: &mut Tally) -> Result<Written<'a>, Error> {
    let parts = if is_code(code) { split(code) } else { None };
    let Some((vertices, bits)) = parts else {
        return Err(source.blame(code, "this is not a graph in graph6", HELP).into());
    };
    check_count(vertices)?;
    if length(vertices) != bits.len() as u128 {
        let needed = counted(code.len() - bits.len() + length(vertices) as usize, "character");
        let text = format!("in graph6, {vertices} vertices take {needed}, and this has {}", code.len());
        return Err(source.blame(code, text, HELP).into());
    }
    let mut graph = Written::numbered(code, 0, vertices, tally)?;
    let pairs = (1..vertices as u32).flat_map(|b| (0..b).map(move |a| [a, b]));
    for (at, pair) in pairs.enumerate() {
        tally.ticker().spend(2)?;
        if (bits[at / 6] - b'?') >> (5 - at % 6) & 1 == 1 {
            tally.push(&mut graph.edges, pair)?;
        }
    }
    Ok(graph)
}

/// The number of vertices of a code, and the characters of its matrix.
fn split(code: &str) -> Option<(usize, &[u8])> {
    let (digits, bits) = match code.as_bytes() {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    let vertices = digits.iter().fold(0, |number, digit| number << 6 | u64::from(digit - b'?'));
    Some((vertices.try_into().ok()?, bits))
}

/// The characters of the matrix.
fn length(vertices: usize) -> u128 {
    (vertices as u128 * vertices.saturating_sub(1) as u128 / 2).div_ceil(6)
}
