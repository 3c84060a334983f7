//! Graphs to play on.

use std::io::Read;
use std::sync::Arc;

use grundy_base::{Budget, Error, Message, Source, Tally};

use super::chase::Reach;
use crate::graphs::{self, NAME_BYTES, Written, check_count};

/// A graph with named vertices. A press changes a vertex and its neighbours. Clones share their memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Arc<Vec<String>>,
    pub(super) reach: Arc<Reach>,
    note: Option<Message>,
}

impl Graph {
    /// A graph from the names of its vertices, and its edges as pairs of indices into them.
    ///
    /// # Errors
    ///
    /// If an edge names no vertex.
    pub fn new(names: Vec<String>, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let edges = checked(names.len(), edges)?;
        Self::of(Written { names, edges, ..Written::default() }, &mut Tally::start(&Budget::default()))
    }

    /// Like [`Self::new`], where pressing the first of a pair changes the second, and not the other way.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn directed(
        names: Vec<String>,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let arcs = checked(names.len(), arcs)?;
        Self::of(Written { names, arcs, ..Written::default() }, &mut Tally::start(&Budget::default()))
    }

    /// Reads a file, which messages call `name`: a list of edges, an adjacency matrix, DIMACS, DOT or
    /// graph6. Vertices that are all numbers are put in order, and others stand as they first appear.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is malformed. The message has the place.
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Error> {
        Self::read_within(name, stream, &Budget::default())
    }

    /// Like [`Self::read`], within a budget.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is malformed. The message has the place. [`Error::Exhausted`] if the
    /// budget runs out.
    pub fn read_within(name: &str, stream: impl Read, budget: &Budget) -> Result<Self, Error> {
        let (source, mut tally) = Source::read_within(name, stream, Source::MOST_DATA, budget)?;
        let mut written = graphs::read(&source, &mut tally)?;
        if let Some(second) = written.get(1) {
            return Err(source.blame(second.place, "a second graph starts here", "give one graph").into());
        }
        Self::of(written.remove(0), &mut tally)
    }

    fn of(written: Written, tally: &mut Tally) -> Result<Self, Error> {
        let Written { names, edges, arcs, note, .. } = written;
        tally.hold(Reach::bytes_for(names.len(), names.len() + 2 * edges.len() + arcs.len()))?;
        let own = (0..names.len() as u32).map(|vertex| [vertex, vertex]);
        let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let all = own.chain(both_ways).chain(arcs.iter().copied());
        let reach = Reach::of_arcs(names.len(), all, tally.ticker())?;
        Ok(Self { names: Arc::new(names), reach: Arc::new(reach), note })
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

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.names.len() * NAME_BYTES + self.reach.bytes()
    }
}

fn checked(vertices: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Result<Vec<[u32; 2]>, Error> {
    check_count(vertices)?;
    let checked = |(a, b): (usize, usize)| {
        if a.max(b) < vertices {
            return Ok([a as u32, b as u32]);
        }
        let help = format!("the vertices are 0 to {}", vertices - 1);
        Err(Error::invalid(format!("the edge {a} {b} leaves the graph"), help))
    };
    pairs.into_iter().map(checked).collect()
}
