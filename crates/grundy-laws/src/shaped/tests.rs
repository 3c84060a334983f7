//! Every word of the vocabulary means the same in the evaluator and in the three languages.

use std::collections::BTreeSet;
use std::process::Command;

use fastrand::Rng;

use super::family::{Family, Instance, ShapedQuestion, Structure};
use super::generate::Size;
use super::law::{Method, ShapedLaw};
use super::term::{
    Automaton, Number, Operator, Predicate, Reduction, Relation, Sequence, Step, Stride, Term, Test,
};
use super::vocabulary::Vocabulary;
use crate::words::listed;
use crate::{Language, Span};

fn family(structure: Structure) -> Family {
    // These names are those of helpers, so the code must change them.
    let parameters = vec![Span::new("total", 1, None)];
    Family {
        structure,
        parameters,
        entries: Span::new("gaps", 0, None),
        lengths: Span::new("length", 1, None),
    }
}

/// Numbers that together use each word. An alternating sum shows both the entries and their order.
fn numbers(family: &Family) -> Vec<Number> {
    let question = ShapedQuestion {
        title: String::new(),
        family: family.clone(),
        conditions: Vec::new(),
        outcome: false,
        has_values: true,
        numbers: BTreeSet::from([3]),
    };
    let words = Vocabulary::new(&question, &[Step::Every(Stride { period: 6, residues: 0b11010 })]);
    let shown = |sequence: Sequence| sequence.reduced(Reduction::AlternatingSum);
    let mut numbers: Vec<Number> = words.atoms.iter().map(|(_, atom)| atom.clone()).collect();
    numbers.extend(words.sources.iter().map(|(_, source)| shown(Sequence::of(source.clone()))));
    if family.structure != Structure::Array {
        return numbers;
    }
    // Gaps may be negative, or none at all, which is where the languages differ.
    let signed = || Sequence::entries().then(Step::Gaps);
    let takes_negatives = |step: &Step| !matches!(step, Step::BitColumns | Step::Map(_));
    for &(_, step) in &words.steps {
        numbers.push(shown(if takes_negatives(&step) { signed() } else { Sequence::entries() }.then(step)));
    }
    numbers.extend(words.reductions.iter().map(|&(_, reduction)| signed().reduced(reduction)));
    let left = || signed().reduced(Reduction::Sum);
    let right = || Sequence::entries().reduced(Reduction::Length);
    numbers.extend(words.operators.iter().map(|&(_, operator)| left().with(operator, right())));

    let odd = signed().reduced(Reduction::Count(Predicate::residue(2, 1))).compared(Relation::Greater, 0);
    let low = Test::Compare(Relation::Less, left().with(Operator::Xor, right()), right());
    let long = right().compared(Relation::AtLeast, 3);
    let either = odd.clone().choose(Test::Constant(true), low.clone());
    for test in [
        either.clone(),
        either.negated(),
        odd.clone().choose(low.clone().negated(), low.clone()),
        odd.choose(low, long),
    ] {
        numbers.push(Number::Choose(Box::new(test), Box::new([left(), Number::constant(-2)])));
    }
    let automaton = Automaton { next: vec![vec![1, 0], vec![1, 2], vec![0, 2]], outputs: vec![5, 7, 9] };
    numbers.push(Number::Run(automaton, Sequence::entries().then(Step::Rises)));
    numbers
}

/// One number that changes with each of many.
fn checksum(numbers: &[Number]) -> Number {
    if let [only] = numbers {
        return only.clone();
    }
    let (early, late) = numbers.split_at(numbers.len() / 2);
    checksum(early).with(Operator::Multiply, Number::constant(3)).with(Operator::Add, checksum(late))
}

fn arguments(family: &Family, instance: &Instance, language: Language) -> String {
    let list = |items: String| match language {
        Language::Python => format!("[{items}]"),
        Language::Cpp => format!("{{{items}}}"),
        Language::Rust => format!("&[{items}]"),
    };
    let edge = |(parent, child): (&i64, i64)| match language {
        Language::Cpp => list(format!("{parent}, {child}")),
        Language::Python | Language::Rust => format!("({parent}, {child})"),
    };
    let whole = match &family.structure {
        Structure::Array if language == Language::Python => listed(&instance.entries),
        Structure::Array => list(listed(&instance.entries)),
        Structure::Text(letters) => {
            format!("{:?}", String::from_iter(instance.entries.iter().map(|&place| letters[place as usize])))
        }
        Structure::Tree => list(listed(instance.entries.iter().zip(1..).map(edge))),
        Structure::Grid => list(listed(instance.grid().map(|row| list(listed(row))))),
    };
    format!("{}, {whole}", instance.parameters[0])
}

fn run(law: &ShapedLaw, instances: &[Instance], language: Language) -> Vec<i64> {
    let calls =
        instances.iter().map(|instance| format!("value({})", arguments(&law.family, instance, language)));
    let (file, main, command): (_, String, _) = match language {
        Language::Python => {
            ("law.py", calls.map(|call| format!("print({call})\n")).collect(), "python3 law.py")
        }
        Language::Cpp => {
            let body: String = calls.map(|call| format!("std::cout << {call} << '\\n';")).collect();
            (
                "law.cpp",
                format!("#include <iostream>\nint main() {{ {body} }}"),
                "c++ -std=c++11 law.cpp && ./a.out",
            )
        }
        Language::Rust => {
            let body: String = calls.map(|call| format!("println!(\"{{}}\", {call});")).collect();
            ("law.rs", format!("fn main() {{ {body} }}"), "rustc --edition 2021 law.rs && ./law")
        }
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), law.code(language, &[]) + &main).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn emitted_code_agrees_with_the_evaluator() {
    let mut rng = Rng::with_seed(1);
    for structure in
        [Structure::Array, Structure::Text(vec!['"', 'é', '?']), Structure::Tree, Structure::Grid]
    {
        let family = family(structure);
        let law = ShapedLaw::new(&family, Method::Formula, Term::Value(checksum(&numbers(&family))), None);
        let longest = if family.structure == Structure::Grid { 4 } else { 20 };
        let size =
            |round: usize| Size { length: 1 + round % longest, spread: 2 + round as i64 % 9, near: None };
        let instances: Vec<Instance> = (0..60).map(|round| family.random(size(round), &mut rng)).collect();
        let expected: Vec<i64> = instances.iter().map(|instance| law.at(instance).unwrap()).collect();
        for language in [Language::Python, Language::Cpp, Language::Rust] {
            assert_eq!(run(&law, &instances, language), expected, "{:?} in {language:?}", family.structure);
        }
    }
}
