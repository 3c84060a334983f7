//! Automata that read a string, or the classes of an array's entries, from either end.
//!
//! Myhill and Nerode: two words lead to the same state of the least automaton exactly if no ending tells
//! them apart. Here the endings are all the short words, so the result is only a guess until it is tested.

use std::collections::HashMap;

use grundy_base::Error;

use super::evaluate::Context;
use super::family::{Instance, Structure};
use super::pool::Pool;
use super::term::{Amount, Automaton, Function, Number, Operator, Sequence, Step};
use super::vocabulary::Cost;

const MOST_STATES: usize = 16;
const MOST_SYMBOLS: i64 = 6;
const MOST_ENDINGS: usize = 45;
/// Classes are believed only once so many positions have agreed with another of the same classes.
const LEAST_AGREEMENTS: usize = 30;

type Word = Vec<i64>;

/// A way to read a position.
pub(super) struct Reading {
    /// The symbols, in the order in which they are read.
    sequence: Sequence,
    /// An entry for each symbol that can occur.
    entries: Vec<Option<i64>>,
}

/// The ways to read the positions of a pool that do not confuse two with different answers.
pub(super) fn readings(pool: &Pool) -> Vec<Reading> {
    let family = &pool.question.family;
    if !family.is_linear() || !family.parameters.is_empty() {
        return Vec::new();
    }
    let (least, greatest) = family.entry_ends();
    let mut classifiers = Vec::new();
    if greatest < MOST_SYMBOLS {
        classifiers.push(Sequence::entries());
    } else if family.structure == Structure::Array {
        let classes = [(Operator::Min, 1), (Operator::Min, 2), (Operator::Modulo, 2), (Operator::Min, 3)];
        for (operator, constant) in classes.into_iter().chain([(Operator::Modulo, 3), (Operator::Modulo, 4)])
        {
            classifiers.push(
                Sequence::entries().then(Step::Map(Function::With(operator, Amount::Constant(constant)))),
            );
        }
    }
    let is_sound = |sequence: &Sequence| sequence.steps.is_empty() || decides_answers(sequence, pool);
    let Some(sequence) = classifiers.into_iter().find(is_sound) else { return Vec::new() };
    let mut entries = Vec::new();
    for entry in (least..=greatest).take(MOST_SYMBOLS as usize) {
        let alone = Instance { entries: vec![entry], ..Instance::default() };
        let symbol = Context::of(&alone).sequence(&sequence).map_or(0, |symbols| symbols[0] as usize);
        entries.resize(entries.len().max(symbol + 1), None);
        entries[symbol].get_or_insert(entry);
    }
    let backwards = Reading { sequence: sequence.clone().then(Step::Reversed), entries: entries.clone() };
    vec![Reading { sequence, entries }, backwards]
}

fn decides_answers(sequence: &Sequence, pool: &Pool) -> bool {
    let mut answers = HashMap::new();
    let agree = |(instance, answer): &(Instance, i64)| {
        answers.insert(Context::of(instance).sequence(sequence), *answer).is_none_or(|other| other == *answer)
    };
    pool.solved.iter().all(agree) && pool.solved.len() - answers.len() >= LEAST_AGREEMENTS
}

impl Reading {
    fn symbols(&self) -> impl Iterator<Item = i64> + Clone {
        (0..).zip(&self.entries).filter(|(_, entry)| entry.is_some()).map(|(symbol, _)| symbol)
    }

    fn position(&self, word: impl Iterator<Item = i64>) -> Instance {
        let mut entries: Vec<i64> = word.filter_map(|symbol| self.entries[symbol as usize]).collect();
        if self.sequence.steps.last() == Some(&Step::Reversed) {
            entries.reverse();
        }
        Instance { entries, ..Instance::default() }
    }

    /// The empty word first, and then whole lengths while they are few.
    fn endings(&self) -> Vec<Word> {
        let mut endings = vec![Word::new()];
        let mut longest = endings.clone();
        loop {
            let longer = |word: &Word| {
                self.symbols().map(|symbol| [&word[..], &[symbol]].concat()).collect::<Vec<_>>()
            };
            longest = longest.iter().flat_map(longer).collect();
            if endings.len() + longest.len() > MOST_ENDINGS || longest[0].len() > 6 {
                return endings;
            }
            endings.extend(longest.iter().cloned());
        }
    }

    /// The automaton of the answers, unless it has many states or the words take more than so many steps.
    pub fn learn(&self, pool: &mut Pool, steps: u64) -> Result<Option<(Cost, Number)>, Error> {
        let end = pool.work.spent() + steps;
        let endings = self.endings();
        // State 0 is the start. The empty position may be no position at all, so it is never asked about.
        let mut words = vec![Word::new()];
        let mut states: HashMap<Vec<i64>, usize> = HashMap::new();
        let mut automaton = Automaton { next: Vec::new(), outputs: vec![0] };
        while let Some(word) = words.get(automaton.next.len()).cloned() {
            let extended = |symbol| {
                let word = &word;
                endings.iter().map(move |ending| {
                    self.position(word.iter().copied().chain([symbol]).chain(ending.clone()))
                })
            };
            let positions: Vec<Instance> = self.symbols().flat_map(extended).collect();
            let Some(values) = pool.ask(&positions, pool.detail(), pool.work.until(end))? else {
                return Ok(None);
            };
            let mut next = vec![0; self.entries.len()];
            for (symbol, values) in self.symbols().zip(values.chunks(endings.len())) {
                let answers: Vec<i64> = values.iter().map(|&value| pool.expected(value)).collect();
                next[symbol as usize] = *states.entry(answers).or_insert_with_key(|answers| {
                    words.push([&word[..], &[symbol]].concat());
                    automaton.outputs.push(answers[0]);
                    words.len() - 1
                });
            }
            automaton.next.push(next);
            if words.len() > MOST_STATES {
                return Ok(None);
            }
        }
        merge_start(&mut automaton);
        let cost = 4 + automaton.next.len() * self.symbols().count();
        Ok(Some((cost, Number::Run(automaton, self.sequence.clone()))))
    }
}

/// Where another state moves as the start does, the two are one.
fn merge_start(automaton: &mut Automaton) {
    let Automaton { next, outputs } = automaton;
    let Some(twin) = (1..next.len()).find(|&state| next[state] == next[0]) else { return };
    next.remove(twin);
    outputs[0] = outputs.remove(twin);
    for state in next.iter_mut().flatten() {
        *state = if *state == twin { 0 } else { *state - usize::from(*state > twin) };
    }
}
