//! The names of the columns.

/// What the numbers of the value column stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Unknown,
    /// Grundy values or scores.
    Values,
    /// 0 for a loss, 1 for a win and 2 for a draw.
    Outcomes,
}

impl Meaning {
    pub fn of(column: &str) -> Self {
        match column.split([' ', '_', '-']).next().unwrap_or_default() {
            "wins" | "win" | "outcome" | "outcomes" => Self::Outcomes,
            "value" | "values" | "val" | "g" | "sg" | "grundy" | "nimber" | "nim" | "score" => Self::Values,
            // Such as `a(n)`.
            _ if column.ends_with("()") => Self::Values,
            _ => Self::Unknown,
        }
    }
}

/// A line that could name columns.
pub(super) struct Header<'a> {
    pub line: &'a str,
    /// In lower case, with nothing inside their parentheses.
    pub columns: Vec<String>,
    /// Whether more than spaces part the names.
    pub is_delimited: bool,
}

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// A longer line is a title.
const LONGEST: usize = 1_000;

impl<'a> Header<'a> {
    /// Capitalised words with only spaces between them are a title.
    pub fn new(line: &'a str) -> Option<Self> {
        if line.len() > LONGEST {
            return None;
        }
        let bare = without_arguments(line);
        let is_delimited = bare.trim().trim_end_matches(DELIMITERS).contains(DELIMITERS);
        let is_capitalised =
            |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        if !is_delimited
            && bare.split_whitespace().nth(1).is_some()
            && bare.split_whitespace().any(is_capitalised)
        {
            return None;
        }
        let fields = bare.split(|c: char| DELIMITERS.contains(&c) || !is_delimited && c.is_whitespace());
        let names = fields.map(|field| field.trim().trim_matches(['"', '\'', '`']).trim().to_lowercase());
        Some(Self { line, columns: names.filter(|name| !name.is_empty()).collect(), is_delimited })
    }

    /// The last column that is named like a value.
    pub fn value_column(&self) -> Option<usize> {
        self.columns.iter().rposition(|column| Meaning::of(column) != Meaning::Unknown)
    }

    /// Whether a column with no name comes first, as pandas writes its index.
    pub fn skips_a_column(&self) -> bool {
        self.line.trim_start_matches('"').starts_with([',', ';', '\t', ' '])
    }
}

/// `g(a, b)` as `g()`.
fn without_arguments(line: &str) -> String {
    let mut pieces = line.split('(');
    let mut bare = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // After a space, parentheses hold a unit or a remark.
        bare += if bare.ends_with(char::is_alphanumeric) { "()" } else { "" };
        bare += piece.split_once(')').map_or(piece, |(_, after)| after);
    }
    bare
}
