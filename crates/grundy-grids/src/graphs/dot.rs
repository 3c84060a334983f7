//! Graphviz's DOT: one `graph` or `digraph`. Attributes and ports only affect a drawing, and are skipped.

use std::sync::Arc;

use grundy_base::{Error, Message, Source, Tally, quoted};

use super::{Named, Written};

const HELP: &str = "DOT is read in the form `graph { a -- b -- c; d -- {a b}; e }`, or `digraph` with `->`";
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A keyword, or a name without quotes.
    Bare,
    Quoted,
    Sign,
    End,
}

#[derive(Clone, Copy, Debug)]
struct Token<'a> {
    kind: Kind,
    /// Without its quotes.
    text: &'a str,
}

impl Token<'_> {
    /// Whether it is this sign or keyword.
    fn is(self, text: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(text)
    }

    fn is_name(self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Quoted)
    }
}

#[derive(Clone, Copy)]
struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    fn skip_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            let length = self.rest.find(end).map_or(self.rest.len(), |at| at + end.len());
            self.rest = &self.rest[length..];
        }
    }

    fn next(&mut self) -> Token<'a> {
        self.skip_comments();
        let in_name =
            |c: char| c.is_ascii_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace();
        let name_end =
            |from: usize| self.rest[from..].find(|c| !in_name(c)).map_or(self.rest.len(), |at| from + at);
        let (kind, length) = match self.rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'-', b'-' | b'>', ..] => (Kind::Sign, 2),
            [b'-', b'0'..=b'9' | b'.', ..] => (Kind::Bare, name_end(1)),
            [b'"' | b'<', ..] => {
                self.quoted_length().map_or((Kind::Sign, 1), |length| (Kind::Quoted, length))
            }
            _ if self.rest.starts_with(in_name) => (Kind::Bare, name_end(0)),
            _ => (Kind::Sign, 1),
        };
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        Token { kind, text: if kind == Kind::Quoted { &text[1..length - 1] } else { text } }
    }

    /// The length of a string in quotes, or of HTML in angle brackets, if it is closed.
    fn quoted_length(self) -> Option<usize> {
        let is_html = self.rest.starts_with('<');
        let mut bytes = self.rest.bytes().enumerate().skip(1);
        let mut depth = 1;
        while let Some((at, byte)) = bytes.next() {
            match (is_html, byte) {
                (false, b'\\') => _ = bytes.next(),
                (true, b'<') => depth += 1,
                (false, b'"') | (true, b'>') => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(at + 1);
            }
        }
        None
    }

    fn peek(mut self) -> Token<'a> {
        self.next()
    }

    /// Passes over this sign or keyword, if it comes next.
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        if is_next {
            self.next();
        }
        is_next
    }

    /// Passes over the name that a graph may have.
    fn skip_name(&mut self) {
        if self.peek().is_name() {
            self.next();
        }
    }
}

/// What follows `graph NAME {`, which may stand under a title.
fn body(source: &Source) -> Option<Lexer<'_>> {
    let mut lexer = Lexer { rest: &source.text };
    for _ in 0..30 {
        let token = lexer.next();
        if token.is("graph") || token.is("digraph") {
            let mut body = lexer;
            body.skip_name();
            if body.take("{") {
                return Some(body);
            }
        }
        if token.is("--") || token.is("->") {
            break;
        }
    }
    None
}

pub(super) fn is_format(source: &Source) -> bool {
    body(source).is_some()
}

pub(super) fn read<'a>(source: &'a Arc<Source>, tally: &mut Tally) -> Result<Written<'a>, Error> {
    let lexer = body(source).unwrap_or(Lexer { rest: &source.text });
    let mut parser = Parser { lexer, named: Named::new(source), tally, met: Vec::new() };
    parser.statements(0)?;
    parser.lexer.take(";");
    let extra = parser.lexer.next();
    if extra.kind != Kind::End {
        return Err(source.blame(extra.text, "this follows the end of the graph", HELP).into());
    }
    parser.named.finish(parser.tally)
}

struct Parser<'a, 't> {
    lexer: Lexer<'a>,
    named: Named<'a>,
    tally: &'t mut Tally,
    /// The vertices of the current statement of the top level. An end of an edge is a stretch of them.
    met: Vec<u32>,
}

impl<'a> Parser<'a, '_> {
    fn unexpected(&self, token: Token) -> Message {
        let source = self.named.source;
        match token.kind {
            Kind::End => source.blame(source.end(), "the file ends inside the graph", "it seems cut short"),
            _ => source.blame(token.text, format!("{} is not expected here", quoted(token.text)), HELP),
        }
    }

    fn name(&mut self) -> Result<&'a str, Message> {
        let token = self.lexer.next();
        if token.is_name() { Ok(token.text) } else { Err(self.unexpected(token)) }
    }

    /// Reads up to the closing brace.
    fn statements(&mut self, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            let text = format!("subgraphs are nested more than {DEEPEST} deep");
            return Err(self.named.source.blame(self.lexer.peek().text, text, HELP).into());
        }
        while !self.lexer.take("}") {
            self.tally.ticker().spend(200)?;
            if depth == 0 {
                self.met.clear();
            }
            let mut ahead = self.lexer;
            let first = ahead.next();
            if first.is(";") || first.is(",") || ["graph", "node", "edge"].iter().any(|word| first.is(word)) {
                self.lexer = ahead;
            } else if ahead.take("=") {
                self.lexer = ahead;
                self.name()?;
            } else {
                self.chain(depth)?;
            }
            self.skip_attributes()?;
        }
        Ok(())
    }

    fn skip_attributes(&mut self) -> Result<(), Error> {
        while self.lexer.take("[") {
            while !self.lexer.take("]") {
                let token = self.lexer.next();
                self.tally.scan(token.text)?;
                if !token.is_name() && !["=", ",", ";", "+"].contains(&token.text) {
                    return Err(self.unexpected(token).into());
                }
            }
        }
        Ok(())
    }

    /// Reads `a -- b -- c`, or a single vertex or subgraph.
    fn chain(&mut self, depth: usize) -> Result<(), Error> {
        let mut tails = self.end(depth)?;
        loop {
            let is_arc = self.lexer.take("->");
            if !is_arc && !self.lexer.take("--") {
                return Ok(());
            }
            let heads = self.end(depth)?;
            let graph = &mut self.named.graph;
            let list = if is_arc { &mut graph.arcs } else { &mut graph.edges };
            for &tail in &self.met[tails] {
                for &head in &self.met[heads.clone()] {
                    self.tally.push(list, [tail, head])?;
                }
            }
            tails = heads;
        }
    }

    /// Reads a subgraph, or vertices with commas between them, and gives their stretch of `met`.
    fn end(&mut self, depth: usize) -> Result<std::ops::Range<usize>, Error> {
        let start = self.met.len();
        if self.lexer.take("subgraph") {
            self.lexer.skip_name();
            if !self.lexer.peek().is("{") {
                return Err(self.unexpected(self.lexer.peek()).into());
            }
        }
        if self.lexer.take("{") {
            self.statements(depth + 1)?;
            return Ok(start..self.met.len());
        }
        loop {
            let name = self.name()?;
            let vertex = self.named.vertex(name, self.tally)?;
            self.tally.push(&mut self.met, vertex)?;
            while self.lexer.take(":") {
                self.name()?;
            }
            if !self.lexer.take(",") {
                return Ok(start..self.met.len());
            }
        }
    }
}
