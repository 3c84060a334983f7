//! The kinds of law. To add one, write a module with a function `fit`, and give it a line in the list here.

mod beatty;
mod beatty_family;
mod breakpoints;
mod columns;
mod cones;
mod digits;
mod feature;
mod formula;
mod fractal;
mod halves;
mod orbit;
pub(crate) mod periodic;
mod primes;
mod product;
mod regions;
mod similar;
mod statistic;
mod tiles;
mod zeckendorf;

use crate::fit::Fit;
use crate::subject::Subject;

macro_rules! kinds {
    ($($kind:ident: $name:literal, $scope:ident, $fit:path;)*) => {
        /// A family of laws.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($kind,)*
            /// This one is never fitted. The oracle learns it, and offers it only with a proof.
            Automaton,
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                    Self::Automaton => "automaton",
                }
            }

            fn scope(self) -> Scope {
                match self {
                    $(Self::$kind => Scope::$scope,)*
                    Self::Automaton => Scope::Any,
                }
            }

            /// Proposes laws. Each is then tested on the whole table, and given its exceptions.
            pub fn fit(self, subject: &Subject) -> Vec<Fit> {
                match self {
                    $(Self::$kind => $fit(subject).into_iter().collect(),)*
                    Self::Automaton => Vec::new(),
                }
            }
        }
    };
}

// Each kind has its name, its scope, and a function that gives a `Vec` or an `Option` of fits.
// Of two laws that are equally simple, the one of the earlier kind is taken.
kinds! {
    Periodic: "periodic", Sequences, periodic::fit;
    DigitRecurrence: "digit recurrence", Sequences, digits::fit;
    GeometricSteps: "geometric steps", Sequences, similar::fit;
    GrowingBreakpoints: "growing breakpoints", Sequences, breakpoints::fit;
    DigitStatistic: "digit statistic", Sequences, statistic::fit;
    PrimeFactors: "prime factors", Sequences, primes::fit;
    BeattySequence: "Beatty sequence", Sequences, beatty::fit_sequence;
    BeattyLines: "Beatty lines", Pairs, beatty::fit;
    BeattyFamily: "Beatty lines in a parameter", Outcomes, beatty_family::fit;
    Cone: "cone", Pairs, cones::fit;
    ZeckendorfDigits: "Zeckendorf digits", Pairs, zeckendorf::fit;
    DigitColumns: "digit columns", Outcomes, columns::fit;
    Product: "product", Grids, product::fit;
    FractalRecurrence: "fractal recurrence", Any, fractal::fit;
    Tiling: "tiling", Grids, tiles::fit;
    OfAnExpression: "law of an expression", Grids, feature::fit;
    BreakpointFamily: "breakpoints in a parameter", Outcomes, orbit::fit;
    ExceptionalClasses: "formula with exceptional classes", Grids, formula::classes::fit;
    Regions: "residues in regions", Grids, regions::fit;
    Formula: "formula", Any, formula::fit;
}

/// The tables that a kind is for.
#[derive(Clone, Copy)]
enum Scope {
    Any,
    Sequences,
    /// Those of two or more coordinates.
    Grids,
    /// Who wins, in two or more.
    Outcomes,
    /// Who wins, in exactly two.
    Pairs,
}

impl Kind {
    /// The kinds for a part of a law that has only a few values to go on.
    const PLAIN: &[Self] = &[Self::Periodic, Self::Formula];

    pub fn suits(self, subject: &Subject) -> bool {
        let axes = subject.table.axes();
        match self.scope() {
            Scope::Any => true,
            Scope::Sequences => axes == 1,
            Scope::Grids => axes > 1,
            Scope::Outcomes => axes > 1 && subject.is_test(),
            Scope::Pairs => axes == 2 && subject.is_test(),
        }
    }
}

impl serde::Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
