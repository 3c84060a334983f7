//! Graphs, and their files.

use std::io::Read;
use std::sync::Arc;

use grundy_core::number::grouped;
use grundy_core::{Error, Message, Source, quoted};
use hashbrown::HashMap;

use super::chase::Reach;
use super::lists::{is_title, records, state};
use super::{Lights, Puzzle};

/// A graph with named vertices. A press changes a vertex and its neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Vec<String>,
    pub(super) reach: Reach,
    note: Option<Message>,
}

const MOST_VERTICES: usize = 10_000_000;
const HELP: &str =
    "write an edge on each line as `a b`, a one-way edge as `a -> b`, or neighbours as `a: b c d`";

impl Graph {
    /// A graph from the names of its vertices, and its edges as pairs of indices into them.
    pub fn new(names: Vec<String>, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        Self::directed(names, edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
    }

    /// Like [`Self::new`], where pressing the first of a pair changes the second, and not the other way.
    pub fn directed(
        names: Vec<String>,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        check_count(names.len())?;
        let mut arcs: Vec<_> = arcs.into_iter().chain((0..names.len()).map(|own| (own, own))).collect();
        if let Some((a, b)) = arcs.iter().find(|&&(a, b)| a.max(b) >= names.len()) {
            let help = format!("the vertices are 0 to {}", names.len() - 1);
            return Err(Error::invalid(format!("the edge {a} {b} leaves the graph"), help));
        }
        arcs.sort_unstable();
        let mut groups = arcs.chunk_by(|a, b| a.0 == b.0);
        let reach = Reach::new(names.len(), |_, lights| {
            lights.extend(groups.next().unwrap_or_default().iter().map(|&(_, to)| to as u32));
        });
        Ok(Self { names, reach, note: None })
    }

    /// Reads a list of edges, which messages call `name`. Vertices that are all numbers are put in
    /// order, and others stand as they first appear.
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Error> {
        let source = Source::read(name, stream, Source::MOST_DATA)?;
        let mut lines: Vec<_> = records(&source).collect();
        let (declared, note) = strip_heading(&source, &mut lines)?;
        let (mut seen, mut arcs) = (declared.iter().map(String::as_str).collect::<Vec<_>>(), Vec::new());
        for (line, words) in &lines {
            let (from, others, both_ways) = match &words[..] {
                [from, others @ ..] if from.ends_with(':') => (from.trim_end_matches(':'), others, true),
                [from, ":", others @ ..] => (*from, others, true),
                [from, "->", _] => (*from, &words[2..], false),
                [from, "--" | "-", _] => (*from, &words[2..], true),
                [from, to] if !["->", "--", "-"].contains(to) => (*from, &words[1..], true),
                [alone] if !line.contains(['-', ':', ',', ';']) => (*alone, &[][..], true),
                _ => return Err(source.blame(line, "this is not an edge", HELP).into()),
            };
            seen.push(from);
            seen.extend(others);
            arcs.extend(others.iter().map(|&to| (from, to)));
            arcs.extend(others.iter().filter(|_| both_ways).map(|&to| (to, from)));
        }
        if seen.iter().all(|name| name.parse::<u64>().is_ok()) {
            seen.sort_by_cached_key(|name| name.parse::<u64>().ok());
        }
        let (mut names, mut index) = (Vec::new(), HashMap::new());
        for name in seen {
            index.entry(name).or_insert_with(|| {
                names.push(name.to_owned());
                names.len() - 1
            });
        }
        Ok(Self {
            note,
            ..Self::directed(names, arcs.into_iter().map(|(from, to)| (index[from], index[to])))?
        })
    }

    /// The names of the vertices, in the order of a puzzle's lights and presses.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The other vertices that pressing one changes.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let reached = if vertex < self.names.len() { self.reach.of(vertex) } else { &[] };
        reached.iter().map(|&other| other as usize).filter(move |&other| other != vertex)
    }

    /// How a line of its file was read, if it could have meant something else.
    pub fn note(&self) -> Option<&Message> {
        self.note.as_ref()
    }
}

fn check_count(vertices: usize) -> Result<(), Error> {
    if (1..=MOST_VERTICES).contains(&vertices) {
        return Ok(());
    }
    let help = format!("a graph has from 1 to {} vertices; {HELP}", grouped(MOST_VERTICES as u64));
    Err(Error::invalid(format!("the graph has {} vertices", grouped(vertices as u64)), help))
}

/// Takes off titles, column names and a size line, DIMACS's or a contest's. Returns the vertices that a
/// size line declares.
fn strip_heading(
    source: &Arc<Source>,
    lines: &mut Vec<(&str, Vec<&str>)>,
) -> Result<(Vec<String>, Option<Message>), Error> {
    let number = |word: &str| word.parse::<usize>().ok();
    let numbered = |first: usize, count: usize| {
        check_count(count).map(|()| (first..first + count).map(|name| name.to_string()).collect::<Vec<_>>())
    };
    let dimacs = lines.iter().find(|(_, words)| words[0] != "c").and_then(|(_, words)| match words[..] {
        ["p", _, count, _] => number(count),
        _ => None,
    });
    if let Some(count) = dimacs {
        lines.retain(|(_, words)| !["c", "p"].contains(&words[0]));
        lines.iter_mut().filter(|(_, words)| words[0] == "e").for_each(|(_, words)| _ = words.remove(0));
        return Ok((numbered(1, count)?, None));
    }

    let is_numeric = |words: &[&str]| words.iter().all(|word| !word.contains(char::is_alphabetic));
    let are_columns = |words: &[&str]| {
        let names = words.join(" ").to_lowercase();
        ["source target", "from to"].contains(&names.as_str())
    };
    let start = match lines.iter().position(|(_, words)| is_numeric(words)) {
        // Words above nothing but numbers are no vertices.
        Some(start @ ..=3) if lines[start..].iter().all(|(_, words)| is_numeric(words)) => start,
        _ => usize::from(lines.first().is_some_and(|(_, words)| are_columns(words))),
    };
    let doubtful = lines[..start].iter().find(|(_, words)| !is_title(words));
    let start = match doubtful {
        Some((_, words)) if words.iter().any(|word| ["--", "->"].contains(word) || word.ends_with(':')) => 0,
        Some((line, _)) => {
            let help = "start a title with #, or write an edge as `a -- b`";
            return Err(source.blame(line, "this could be a title or an edge", help).into());
        }
        None => start,
    };
    lines.drain(..start);

    let Some(((line, first), edges)) = lines.split_first() else { return Ok((Vec::new(), None)) };
    let ends: Option<Vec<_>> = edges.iter().flat_map(|(_, words)| words).map(|word| number(word)).collect();
    let (Some([count, listed]), Some(ends)) = (
        first
            .iter()
            .map(|word| number(word))
            .collect::<Option<Vec<_>>>()
            .and_then(|n| <[usize; 2]>::try_from(n).ok()),
        ends,
    ) else {
        return Ok((Vec::new(), None));
    };
    let base = usize::from(!ends.contains(&0));
    if listed != edges.len()
        || listed == 0
        || ends.len() != 2 * listed
        || ends.iter().any(|&end| end - base >= count)
    {
        return Ok((Vec::new(), None));
    }
    let help = format!("if it is an edge, write `{count} -- {listed}`");
    let note = source.blame(line, "this line is read as the numbers of vertices and edges", help);
    lines.remove(0);
    Ok((numbered(base, count)?, Some(note)))
}

impl Lights {
    /// Reads the lit vertices of a graph: a name and perhaps a state on each line.
    pub fn read_vertices(&self, graph: Graph, name: &str, stream: impl Read) -> Result<Puzzle, Error> {
        const HELP: &str = "write a lit vertex on each line, as `name` or `name state`";
        self.digits()?;
        let source = Source::read(name, stream, Source::MOST_DATA)?;
        let index: HashMap<_, _> = graph.names.iter().map(String::as_str).zip(0..).collect();
        let mut lit = vec![None; index.len()];
        for (line, words) in records(&source) {
            let refuse = |place, text: String| Err(source.blame(place, text, HELP).into());
            match index.get(words[0]) {
                _ if words.len() > 2 => return refuse(line, "this is not one vertex".to_owned()),
                None => return refuse(words[0], format!("the graph has no vertex {}", quoted(words[0]))),
                Some(&at) if lit[at].is_some() => {
                    return refuse(line, "this vertex is listed twice".to_owned());
                }
                Some(&at) => lit[at] = Some(state(&source, words.get(1), self.modulus)?),
            }
        }
        let lit = lit.into_iter().map(Option::unwrap_or_default).collect();
        drop(index);
        Ok(Puzzle::Graph(graph, lit))
    }
}
