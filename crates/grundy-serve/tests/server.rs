//! What the server refuses, and what it survives. Each test starts its own, on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use grundy_serve::{Limits, MOST_BYTES, Server, Workers};
use serde_json::{Value, json};

const ENDLESS: &str = "def moves(n):\n    while n >= 0:\n        pass\n    yield 0";
const NO_HURRY: Duration = Duration::from_secs(3_600);

struct Running {
    address: SocketAddr,
    workers: Workers,
}

impl Running {
    fn new(time: Duration) -> Self {
        let workers = Workers::new(Limits { time, memory: 64 << 20 });
        let server = Server::bind(0, workers.clone()).unwrap();
        let address = server.address().unwrap();
        std::thread::spawn(|| server.run());
        Self { address, workers }
    }

    fn send(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        // A refusal may come before all of it is sent.
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn start(&self, route: &str, question: &Value) -> TcpStream {
        self.send(
            &format!("POST /api/{route}"),
            &["Host: localhost", "Content-Type: application/json"],
            &question.to_string(),
        )
    }

    fn ask(&self, route: &str, question: Value) -> Value {
        let reply = reply(self.start(route, &question));
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn error(&self, route: &str, question: Value) -> String {
        self.ask(route, question)["error"]["text"].as_str().unwrap().to_owned()
    }

    fn wait_for(&self, running: usize) {
        let is_there = |_| {
            std::thread::sleep(Duration::from_millis(10));
            self.workers.running() == running
        };
        assert!((0..6_000).any(is_there));
    }
}

fn reply(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    // The connection is reset if a refused request was not read to its end.
    let _ = stream.read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn status(stream: TcpStream) -> u16 {
    reply(stream).split(' ').nth(1).unwrap().parse().unwrap()
}

fn table_of(rules: &str) -> Value {
    json!({ "game": { "rules": rules }, "ranges": ["0..9"] })
}

#[test]
fn it_listens_on_loopback_and_refuses_other_sites() {
    let server = Running::new(NO_HURRY);
    assert!(server.address.ip().is_loopback());
    let host = format!("Host: {}", server.address);
    let origin = format!("Origin: http://{}", server.address);
    let cases: [(&[&str], u16); 9] = [
        (&[&host], 200),
        (&[&host, &origin], 200),
        (&["Host: LOCALHOST:9", "Origin: http://localhost:9"], 200),
        (&[], 403),
        (&["Host: example.test"], 403),
        (&["Host: 127.0.0.1.example.test"], 403),
        (&[&host, "Origin: http://example.test"], 403),
        (&[&host, "Origin: http://127.0.0.1:1"], 403),
        (&[&host, "Origin: null"], 403),
    ];
    for (headers, wanted) in cases {
        assert_eq!(status(server.send("GET /", headers, "")), wanted, "{headers:?}");
        let headers = [headers, &["Content-Type: application/json"]].concat();
        assert_eq!(status(server.send("POST /api/games", &headers, "{}")), wanted, "{headers:?}");
    }
    assert_eq!(status(server.send("POST /api/games", &[&host, "Content-Type: text/plain"], "{}")), 415);
    assert!(
        reply(server.send("GET /", &[&host], "")).contains("content-security-policy: default-src 'self'")
    );
}

#[test]
fn it_opens_no_path() {
    let server = Running::new(NO_HURRY);
    let mut file = tempfile::Builder::new().suffix(".py").tempfile().unwrap();
    file.write_all(b"def moves(n):\n    yield from range(n)").unwrap();
    let path = file.path().to_str().unwrap();
    assert!(grundy::Game::open(path).is_ok());
    for name in [path, &format!("tartan:{path},ruler")] {
        assert!(server.error("load", json!({ "name": name })).starts_with("there is no game called"));
    }
    let lit = json!({ "variant": { "modulus": 2, "torus": false, "stencil": path }, "rows": [[1]] });
    assert!(server.error("lights", lit).contains("stencil"));
    for route in [path, "/../Cargo.toml", "/table/../../Cargo.toml"] {
        assert_eq!(status(server.send(&format!("GET {route}"), &["Host: localhost"], "")), 404);
    }
}

#[test]
fn it_limits_sizes() {
    let server = Running::new(NO_HURRY);
    assert_eq!(status(server.start("load", &json!({ "rules": "#".repeat(MOST_BYTES) }))), 413);
    assert!(
        server.error("table", json!({ "game": { "name": "nim" }, "ranges": ["0..1e9"] })).contains("at most")
    );
    assert!(server.error("block", json!({ "rows": [format!("A{}A", ".".repeat(200))] })).contains("at most"));
}

#[test]
fn each_request_has_a_budget() {
    let time = Running::new(Duration::from_millis(200)).error("table", table_of(ENDLESS));
    assert!(time.starts_with("out of time: the limit is 0.2 s"), "{time}");
    let memory = Running::new(NO_HURRY).error("table", table_of("def moves(n):\n    yield n + 1"));
    assert!(memory.starts_with("out of memory: the limit is 64"), "{memory}");
}

#[test]
fn an_endless_loop_leaves_others_working_and_stops_when_it_is_abandoned() {
    let server = Running::new(NO_HURRY);
    let tabs: Vec<_> = (0..3).map(|_| server.start("table", &table_of(ENDLESS))).collect();
    server.wait_for(3);
    assert_eq!(server.ask("load", json!({ "name": "wythoff" }))["coordinates"], json!(["a", "b"]));
    drop(tabs);
    server.wait_for(0);
}

#[test]
fn large_integers_cross_as_text() {
    let server = Running::new(NO_HURRY);
    let heap = (10u64.pow(18) - 11).to_string();
    let table = server.ask("table", json!({ "game": { "name": "nim" }, "ranges": ["1e18-11..1e18-10"] }));
    assert_eq!([&table["axes"][0][0], &table["levels"][0][0]], [&json!(heap); 2]);
    let turn = server.ask("play", json!({ "game": { "name": "nim" }, "start": format!("1e18 {heap}") }));
    assert_eq!(turn["best"], format!("1000000000000000000 -> {heap}"));
}

#[test]
fn a_record_is_replayed_with_its_points() {
    let rules = "def moves(*a):\n    if a:\n        yield {'to': a[1:], 'gain': a[0]}\n        yield {'to': a[:-1], 'gain': a[-1]}";
    let record = |moves: &[&str]| json!({ "game": { "rules": rules, "goal": "score" }, "start": "9,1,2", "moves": moves });
    let server = Running::new(NO_HURRY);
    let turn = server.ask("play", record(&["1,2"]));
    assert_eq!([&turn["lead"], &turn["winner"], &turn["best"]], ["-9", "second", "1,2 -> 1"]);
    assert_eq!(server.ask("play", record(&["9,1", "1", "()"]))["winner"], "first");
    assert_eq!(server.error("play", record(&["9,2"])), "that is not a legal move");
}
