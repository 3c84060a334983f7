//! The fewest blockers that keep checkers on the border of a board apart.
//!
//! Checkers step to empty side neighbours. They cut the border into arcs, and by planar duality no two
//! can meet exactly when filled cells, touching at sides or corners, join all the arcs.

mod steiner;

use std::fmt;
use std::io::Read;

use grundy_base::{Budget, Error, Message, Meter, Source, Ticker};
use serde::Serialize;

use crate::text::{self, Signs};
use crate::{Board, Size};

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// Nothing: `.`.
    Empty,
    /// A fixed piece: `N`.
    Wall,
    /// A checker: `A`.
    Checker,
}

const PIECES: [Piece; 3] = [Piece::Empty, Piece::Wall, Piece::Checker];

/// A board with at least two checkers, all on its border. It displays as it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkers {
    /// Indices into [`PIECES`].
    board: Board,
}

/// The fewest cells to fill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blockers {
    /// False if two checkers share a side already.
    pub possible: bool,
    /// How many cells to fill.
    pub count: Option<usize>,
    /// The row and column of each, in order.
    pub cells: Option<Vec<[usize; 2]>>,
    /// Two checkers that share a side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touching: Option<[[usize; 2]; 2]>,
}

impl Checkers {
    /// A board from its rows, which are equally long.
    ///
    /// # Errors
    ///
    /// If there are no cells, or the rows differ in length.
    pub fn new<R: AsRef<[Piece]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let digits = |row: R| row.as_ref().iter().map(|&piece| piece as u8).collect::<Vec<_>>();
        Self::checked(Board::new(rows.into_iter().map(digits))?).map_err(|(_, message)| message.into())
    }

    /// Reads a board from a file, which messages call `name`.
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
        let meanings =
            [(b'.', 0), (b'0', 0), (b'n', 1), (b'#', 1), (b'x', 1), (b'*', 1), (b'1', 1), (b'a', 2)];
        let signs = Signs::new(meanings, "write A for a checker, N or # for a wall, and . for an empty cell");
        let (source, mut tally) = Source::read_within(name, stream, Source::MOST_DATA, budget)?;
        let text::Written { board, lines } = text::board(&source, &signs, &mut tally)?;
        Self::checked(board).map_err(|([row, col], message)| {
            let place = text::cells_of(lines[row]).nth(col).unwrap_or(lines[row]);
            source.blame(place, message.text(), message.help()).into()
        })
    }

    fn checked(board: Board) -> Result<Self, ([usize; 2], Message)> {
        let checkers = Self { board };
        let (rows, cols) = checkers.sides();
        let mut found = Vec::new();
        for [row, col] in checkers.checkers() {
            if (1..rows - 1).contains(&row) && (1..cols - 1).contains(&col) {
                let text = format!("the checker at row {row}, column {col} is not on the border");
                return Err((
                    [row, col],
                    Message::new(text, "every checker stands in an outer row or column"),
                ));
            }
            found.push([row, col]);
            if found.len() > steiner::MOST_ARCS && rows.min(cols) > 1 {
                let help = format!("the limit is {}", steiner::MOST_ARCS);
                return Err(([row, col], Message::new("there are too many checkers", help)));
            }
        }
        if found.len() < 2 {
            let text =
                format!("the board has {}", if found.is_empty() { "no checker" } else { "only one checker" });
            return Err((
                found.pop().unwrap_or_default(),
                Message::new(text, "mark two or more border cells with A"),
            ));
        }
        Ok(checkers)
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// What stands on a cell, if the board has that cell.
    pub fn piece(&self, [row, col]: [usize; 2]) -> Option<Piece> {
        let (rows, cols) = self.sides();
        (row < rows && col < cols).then(|| PIECES[usize::from(self.board.cells[row * cols + col])])
    }

    /// The board as text, with `#` on these cells.
    pub fn marked(&self, cells: &[[usize; 2]]) -> String {
        let mut text = self.to_string().into_bytes();
        for &[row, col] in cells.iter().filter(|&&cell| self.piece(cell).is_some()) {
            text[row * (self.board.cols + 1) + col] = b'#';
        }
        text.into_iter().map(char::from).collect()
    }

    fn sides(&self) -> (usize, usize) {
        (self.board.rows().len(), self.board.cols)
    }

    fn checkers(&self) -> impl Iterator<Item = [usize; 2]> {
        let found = self.board.cells.iter().enumerate().filter(|&(_, &piece)| piece == Piece::Checker as u8);
        found.map(|(at, _)| [at / self.board.cols, at % self.board.cols])
    }

    /// The fewest empty cells to fill so that no two checkers can ever share a side.
    ///
    /// With k checkers and n cells it takes about `k^2 n / 2` bytes, and as many steps of a search.
    ///
    /// # Errors
    ///
    /// If the checkers are too many, or not all on the border. [`Error::Exhausted`] if the budget runs out.
    pub fn block(&self, budget: &Budget) -> Result<Blockers, Error> {
        let mut pairs = self
            .checkers()
            .flat_map(|[row, col]| [[[row, col], [row, col + 1]], [[row, col], [row + 1, col]]]);
        if let Some(touching) = pairs.find(|&[_, other]| self.piece(other) == Some(Piece::Checker)) {
            return Ok(Blockers { possible: false, count: None, cells: None, touching: Some(touching) });
        }
        let mut cells = match self.sides() {
            (1, _) | (_, 1) => self.block_corridor(),
            _ => steiner::join(self, &self.arcs(), &mut Ticker::new(&Meter::counting("search", budget)))?,
        };
        cells.sort_unstable();
        Ok(Blockers { possible: true, count: Some(cells.len()), cells: Some(cells), touching: None })
    }

    /// In a corridor each checker is on the border twice, and any one cell parts it from the next.
    fn block_corridor(&self) -> Vec<[usize; 2]> {
        let cells = &self.board.cells;
        let cols = self.board.cols;
        let places: Vec<_> = self.checkers().map(|[row, col]| row + col).collect();
        let open = places.array_windows().filter(|&&[a, b]| !cells[a..b].contains(&(Piece::Wall as u8)));
        open.map(|&[a, b]| a.midpoint(b)).map(|at| [at / cols, at % cols]).collect()
    }

    /// The runs of border cells between checkers, clockwise.
    fn arcs(&self) -> Vec<Vec<[usize; 2]>> {
        let bottom = self.sides().0 - 1;
        let right = self.sides().1 - 1;
        let mut border: Vec<_> = (0..right).map(|col| [0, col]).collect();
        border.extend((0..bottom).map(|row| [row, right]));
        border.extend((1..=right).rev().map(|col| [bottom, col]));
        border.extend((1..=bottom).rev().map(|row| [row, 0]));
        let is_checker = |&cell: &[usize; 2]| self.piece(cell) == Some(Piece::Checker);
        let first = border.iter().position(is_checker).unwrap_or(0);
        border.rotate_left(first);
        border[1..].split(is_checker).map(<[_]>::to_vec).collect()
    }
}

impl fmt::Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |row: &[u8]| row.iter().map(|&piece| ['.', 'N', 'A'][usize::from(piece)]).collect::<String>();
        self.board.rows().try_for_each(|row| writeln!(f, "{}", line(row)))
    }
}
