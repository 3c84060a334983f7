//! Files of graphs. The content tells the format, and each format has a module.

mod dimacs;
mod dot;
mod edges;
mod graph6;
mod matrix;

use std::sync::Arc;

use grundy_base::number::grouped;
use grundy_base::{Error, Message, Source, Tally};
use hashbrown::HashMap;

use crate::records::Records;

const MOST_VERTICES: usize = 10_000_000;
/// What a name takes besides its text: its `String`, and the allocator's overhead.
pub(crate) const NAME_BYTES: usize = 48;

/// A graph as its file gives it, perhaps with loops and repeated edges.
#[derive(Debug, Default)]
pub(crate) struct Written<'a> {
    /// Where it starts.
    pub place: &'a str,
    pub names: Vec<String>,
    /// Indices into `names`.
    pub edges: Vec<[u32; 2]>,
    /// The edges that lead only from the first end to the second.
    pub arcs: Vec<[u32; 2]>,
    /// How a line was read, if it could have meant something else.
    pub note: Option<Message>,
}

/// Every graph of a file. There is at least one, and only graph6 can hold more.
pub(crate) fn read<'a>(source: &'a Arc<Source>, tally: &mut Tally) -> Result<Vec<Written<'a>>, Error> {
    if graph6::is_format(source) {
        return graph6::read(source, tally);
    }
    if dot::is_format(source) {
        return Ok(vec![dot::read(source, tally)?]);
    }
    let records = Records::new(source, tally)?;
    refuse_other_formats(source, records.clone())?;
    let graph = if dimacs::is_format(records.clone()) {
        dimacs::read(source, records, tally)?
    } else if matrix::is_format(records.clone()) {
        matrix::read(source, records, tally)?
    } else {
        edges::read(source, records, tally)?
    };
    Ok(vec![graph])
}

/// The keywords of these formats would otherwise become vertices.
fn refuse_other_formats(source: &Arc<Source>, records: Records) -> Result<(), Message> {
    for record in records.take(4) {
        let after = |word: &str| record.line.strip_prefix(word).map(str::trim_start);
        let opens_list =
            || source.text.split_once("graph").is_some_and(|(_, rest)| rest.trim_start().starts_with('['));
        let format = match record.first().to_lowercase().as_str() {
            "graph" if opens_list() => "GML",
            "*vertices" | "*network" => "Pajek",
            "<?xml" | "<graphml" | "<graphml>" | "<gexf" => "XML",
            _ if after(">>sparse6<<").or(after(":")).is_some_and(graph6::is_code) => "sparse6",
            _ if after(">>digraph6<<").or(after("&")).is_some_and(graph6::is_code) => "digraph6",
            _ if after(">>sparse6<<").is_some() => "sparse6",
            _ => continue,
        };
        let help = "save it as a list of edges, a matrix of 0 and 1, DIMACS, DOT or graph6";
        return Err(source.blame(record.line, format!("graphs in {format} are not read"), help));
    }
    Ok(())
}

pub(crate) fn check_count(vertices: usize) -> Result<(), Error> {
    if (1..=MOST_VERTICES).contains(&vertices) {
        return Ok(());
    }
    let help = format!("a graph has from 1 to {} vertices; {}", grouped(MOST_VERTICES as u64), edges::HELP);
    Err(Error::invalid(format!("the graph has {} vertices", grouped(vertices as u64)), help))
}

impl<'a> Written<'a> {
    /// A graph with no edges yet, whose vertices are numbered from `first`.
    fn numbered(place: &'a str, first: usize, count: usize, tally: &mut Tally) -> Result<Self, Error> {
        check_count(count)?;
        tally.hold(count * NAME_BYTES)?;
        let mut names = Vec::with_capacity(count);
        for number in first..first + count {
            tally.push(&mut names, number.to_string())?;
        }
        Ok(Self { place, names, ..Self::default() })
    }
}

/// A graph whose vertices are met by name.
struct Named<'a> {
    source: &'a Arc<Source>,
    graph: Written<'a>,
    indices: HashMap<&'a str, u32>,
}

impl<'a> Named<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let graph = Written { place: &source.text[..0], ..Written::default() };
        Self { source, graph, indices: HashMap::new() }
    }

    /// The index of a vertex, which is added if it is new.
    fn vertex(&mut self, name: &'a str, tally: &mut Tally) -> Result<u32, Error> {
        tally.scan(name)?;
        if let Some(&index) = self.indices.get(name) {
            return Ok(index);
        }
        self.source.decoded(name)?;
        let index = self.graph.names.len();
        check_count(index + 1)?;
        tally.hold(NAME_BYTES - size_of::<String>() + name.len())?;
        tally.push(&mut self.graph.names, name.to_owned())?;
        tally.reserve_entry(&mut self.indices)?;
        self.indices.insert(name, index as u32);
        Ok(index as u32)
    }

    /// Vertices that are all numbers are put in order, and others stand as they first appeared.
    fn finish(self, tally: &mut Tally) -> Result<Written<'a>, Error> {
        // What follows takes less memory than the indices give back.
        let Self { mut graph, indices, .. } = self;
        drop(indices);
        check_count(graph.names.len())?;
        let numbers = graph.names.iter().zip(0..).map(|(name, index)| Some((name.parse().ok()?, index)));
        let Some(mut order) = numbers.collect::<Option<Vec<(u64, u32)>>>() else { return Ok(graph) };
        tally.ticker().check()?;
        order.sort_unstable();
        let mut ranks = vec![0; order.len()];
        for (rank, (_, index)) in (0..).zip(order) {
            ranks[index as usize] = rank;
        }
        for edge in graph.edges.iter_mut().chain(&mut graph.arcs) {
            tally.ticker().spend(20)?;
            *edge = edge.map(|end| ranks[end as usize]);
        }
        // Each swap puts one name in its place.
        for index in 0..ranks.len() {
            while ranks[index] as usize != index {
                tally.ticker().spend(50)?;
                let rank = ranks[index] as usize;
                graph.names.swap(index, rank);
                ranks.swap(index, rank);
            }
        }
        Ok(graph)
    }
}
