//! A law of shaped positions as Python, C++ or Rust: the helpers that it needs, and then one function.

mod helpers;
mod printer;

use helpers::Helper;
use printer::Printer;

use super::family::Structure;
use super::law::ShapedLaw;
use super::term::Term;
use crate::Language;
use crate::code::{comment_lines, is_reserved};

/// What the code calls the law of one piece.
pub(super) const PIECE: &str = "piece";
/// The names that the code itself uses, beside those of its helpers.
const OWN_NAMES: [&str; 24] = [
    "all",
    "any",
    "below",
    "c",
    "functools",
    "i",
    "itertools",
    "len",
    "list",
    "math",
    "max",
    "min",
    "parent",
    "places",
    "r",
    "set",
    "sorted",
    "sum",
    "value",
    "wins",
    "x",
    "y",
    "Numbers",
    PIECE,
];

/// The names of the parameters, and that of the array, string, tree or grid. A name of the rules is changed
/// if the code needs it for something else in any of the three languages.
fn names(law: &ShapedLaw) -> (Vec<String>, String) {
    let spans = law.family.parameters.iter().chain([&law.family.entries]);
    let mut names: Vec<String> = spans.map(|span| span.name.clone()).collect();
    let mut helpers = vec![&helpers::LETTER_PLACES, &helpers::PARENTS];
    for language in [Language::Python, Language::Cpp, Language::Rust] {
        let mut printer = Printer::new(law, language, (names.clone(), String::new()));
        printer.term(&law.term);
        helpers.extend(printer.named);
    }
    for (place, name) in names.iter_mut().enumerate() {
        let is_helper = helpers.iter().any(|helper| helper.name == name);
        if !name.is_ascii() {
            *name = format!("argument{place}");
        } else if is_helper || is_reserved(name) || OWN_NAMES.contains(&name.as_str()) {
            name.push('_');
        }
    }
    let whole = names.pop().unwrap_or_default();
    (names, whole)
}

/// The law's term, in Python.
pub(super) fn expression(law: &ShapedLaw) -> String {
    Printer::new(law, Language::Python, names(law)).term(&law.term)
}

pub(super) fn text(law: &ShapedLaw) -> String {
    let mut printer = Printer::new(law, Language::Python, names(law));
    let expression = printer.term(&law.term);
    let mut lines = vec![match law.term {
        Term::Value(_) => format!("the value is {expression}"),
        Term::Wins(_) => format!("the first player wins exactly if {expression}"),
    }];
    let (_, whole) = names(law);
    let mut glossary = Vec::new();
    match &law.family.structure {
        Structure::Text(letters) => {
            glossary.push(format!(
                "places: for each letter of {whole}, its place in {:?}",
                String::from_iter(letters)
            ));
        }
        Structure::Tree => glossary.push("parent: the parent of each vertex".to_owned()),
        Structure::Array | Structure::Grid => {}
    }
    glossary.extend(printer.named.iter().map(|helper| format!("{}: {}", helper.name, helper.meaning)));
    if let Some(part) = &law.part {
        glossary.push(format!("{PIECE}: the value g of one piece"));
        glossary.extend(part.to_string().lines().map(|line| format!("  {line}")));
    }
    if !glossary.is_empty() {
        lines.push("where".to_owned());
        lines.extend(glossary.into_iter().map(|line| format!("  {line}")));
    }
    lines.join("\n")
}

pub(super) fn code(law: &ShapedLaw, language: Language, comment: &[String]) -> String {
    let mut printer = Printer::new(law, language, names(law));
    let function = function(law, &mut printer);
    let mut needed = Vec::new();
    printer.named.iter().for_each(|helper| add_with_needs(helper, &mut needed));

    let mut sections = vec![comment_lines(comment, language).join("\n")];
    match language {
        Language::Python => {
            let mut imports: Vec<_> = needed.iter().flat_map(|helper| helper.imports).collect();
            imports.sort_unstable();
            imports.dedup();
            sections[0].extend(imports.into_iter().map(|module| format!("\nimport {module}")));
        }
        Language::Cpp => {
            let headers = ["algorithm", "cstdlib", "string", "utility", "vector"];
            sections[0].extend(headers.map(|header| format!("\n#include <{header}>")));
            sections.push("using Numbers = std::vector<long long>;".to_owned());
        }
        Language::Rust => {}
    }
    sections.extend(needed.iter().map(|helper| helper.definition(language)));
    sections.extend(law.part.iter().map(|part| part.code(language, &[])));
    sections.push(function);
    let sections: Vec<&str> = sections.iter().map(|section| section.trim_matches('\n')).collect();
    let sections: Vec<&str> = sections.into_iter().filter(|section| !section.is_empty()).collect();
    sections.join(printer.pick(["\n\n\n", "\n\n", "\n\n"])) + "\n"
}

/// Adds a helper after those that it calls.
fn add_with_needs(helper: &'static Helper, needed: &mut Vec<&'static Helper>) {
    if needed.iter().all(|other| other.name != helper.name) {
        helper.needs.iter().for_each(|other| add_with_needs(other, needed));
        needed.push(helper);
    }
}

fn function(law: &ShapedLaw, printer: &mut Printer) -> String {
    let (parameters, whole) = names(law);
    let integer =
        |name: &String| printer.pick([name.clone(), format!("long long {name}"), format!("{name}: i64")]);
    let mut arguments: Vec<String> = parameters.iter().map(integer).collect();
    let mut statements = Vec::new();
    let [python, cpp, rust] = match &law.family.structure {
        Structure::Array => ["*", "const std::vector<long long>& ", "&[i64]"],
        Structure::Text(letters) => {
            statements.push(printer.places(&whole, letters));
            ["", "const std::string& ", "&str"]
        }
        Structure::Tree => {
            statements.push(printer.parents(&whole));
            ["", "const std::vector<std::pair<int, int>>& ", "&[(usize, usize)]"]
        }
        Structure::Grid => {
            if printer.language == Language::Rust {
                statements.push(format!(
                    "let {whole}: &[&[i64]] = &{whole}.iter().map(AsRef::as_ref).collect::<Vec<_>>();"
                ));
            }
            ["", "const std::vector<std::vector<long long>>& ", "&[impl AsRef<[i64]>]"]
        }
    };
    arguments.push(printer.pick([
        format!("{python}{whole}"),
        format!("{cpp}{whole}"),
        format!("{whole}: {rust}"),
    ]));
    let arguments = arguments.join(", ");
    let expression = printer.term(&law.term);
    statements.push(printer.pick([
        format!("return {expression}"),
        format!("return {expression};"),
        expression,
    ]));
    let body: String = statements.iter().map(|statement| format!("\n    {statement}")).collect();
    let (name, cpp_type, rust_type) = match law.term {
        Term::Value(_) => ("value", "long long", "i64"),
        Term::Wins(_) => ("wins", "bool", "bool"),
    };
    printer.pick([
        format!("def {name}({arguments}):{body}"),
        format!("{cpp_type} {name}({arguments}) {{{body}\n}}"),
        format!("fn {name}({arguments}) -> {rust_type} {{{body}\n}}"),
    ])
}
