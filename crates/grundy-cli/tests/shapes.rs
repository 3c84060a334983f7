//! Tables of strings, trees and grids, as they are printed.

use std::process::Command;

/// Standard output and then standard error of `grundy table`, for a game of these parameters and no moves.
fn table(parameters: &str, arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("game.py");
    std::fs::write(&rules, format!("def moves({parameters}):\n    yield from []\n")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    let output = command.arg("table").arg(rules).args(arguments.split(' ')).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn letters_stay_text() {
    let csv = table("k, s", "3 --letters -,\"\n --length 0..1 --format csv");
    assert_eq!(csv, "k,s,value\n3,,0\n3,-,0\n3,\",\",0\n3,\"\"\"\",0\n3,\"\n\",0\n");
    assert_eq!(table("s", "--letters 0\n --length 1"), "'0'   0\n'\\n'  0\n");
    assert!(table("s", "--letters 01 --length 1 --json").contains(r#""positions":[["0"],["1"]]"#));
}

#[test]
fn trees_and_grids_are_literals() {
    assert_eq!(table("t", "--trees --length 1..2 --format csv"), "t,value\n(),0\n\"((0,1),)\",0\n");
    assert_eq!(table("g", "5 --grids --length 1 --format csv"), "g,value\n\"((5,),)\",0\n");
    assert_eq!(table("t", "--trees --length 1..2 --lost"), "(),\n((0,1),),\n");
    assert_eq!(table("t", "--trees --length 3 --format values"), "0\n0\n");
}

#[test]
fn mistakes_name_flags() {
    assert!(table("t", "--trees --length 3 --format svg").contains("with --trees has no axes"));
    assert!(table("t", "--trees --grids --length 3").contains("--trees and --grids cannot"));
    assert!(table("s", "--letters ab").contains("--letters needs --length"));
}
