//! A program that may crash, hang, flood its output or leave children behind.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use grundy_core::number::bytes;
use grundy_core::{Error, Meter};
use serde::Serialize;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// The most output that may wait to be read.
const MOST_OUTPUT: usize = 16 << 20;
/// How much of the end of standard error is kept.
const ERRORS_KEPT: usize = 2_000;
/// Every descendant inherits this variable, so even one that leaves the process group can be found.
const MARK: &str = "GRUNDY_RUN";

/// The ways in which a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    /// It printed something wrong.
    WrongAnswer,
    /// It crashed, or its exit status was not 0.
    RuntimeError,
    /// It did not finish in time.
    TimeLimit,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        ["wrong answer", "runtime error", "time limit"][verdict as usize]
    }
}

/// A verdict, and what exactly happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// The kind of failure.
    pub verdict: Verdict,
    /// In words.
    pub detail: String,
}

impl Fault {
    pub(crate) fn wrong(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::WrongAnswer, detail: detail.into() }
    }
}

/// `Time limit: it did not finish in 2 s`.
impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (initial, rest) = <&str>::from(self.verdict).split_at(1);
        write!(f, "{}{rest}: {}", initial.to_uppercase(), self.detail.replace(char::is_control, "\u{fffd}"))
    }
}

/// A command line. When it is dropped, whatever its runs left behind is killed.
#[derive(Debug)]
pub struct Program {
    words: Vec<OsString>,
    mark: String,
}

impl Program {
    /// The first word names the program. No shell reads them.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            mark: format!("{:032x}", fastrand::u128(..)),
        }
    }

    /// Starts it, to be finished within `limit`.
    pub(crate) fn start(&self, limit: Duration, meter: &Meter) -> Result<Running, Error> {
        let name = self.words.first().cloned().unwrap_or_default();
        let mut command = Command::new(&name);
        command.args(self.words.iter().skip(1)).env(MARK, &self.mark);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            let help = "after --, give a program and its arguments as separate words, such as `-- python3 mine.py` or `-- ./a.out`";
            Error::invalid(format!("cannot run {}: {error}", name.to_string_lossy()), help)
        })?;
        let ((input, texts), (sender, events)) = (mpsc::channel::<String>(), mpsc::sync_channel(16));
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            // A program is free not to read its input.
            thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
            forward(stdout, Event::Output, sender.clone());
            forward(stderr, Event::Errors, sender);
        }
        let (output, errors, meter) = (Vec::new(), Vec::new(), meter.clone());
        Ok(Running {
            child,
            input: Some(input),
            events,
            output,
            errors,
            start: Instant::now(),
            limit,
            exit: None,
            meter,
        })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let (mut system, mark) = (System::new(), OsString::from(format!("{MARK}={}", self.mark)));
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        system
            .processes()
            .values()
            .filter(|process| process.environ().contains(&mark))
            .for_each(|process| _ = process.kill());
    }
}

enum Event {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

fn forward(mut stream: impl Read + Send + 'static, event: fn(Vec<u8>) -> Event, sender: SyncSender<Event>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            sender.send(event(buffer[..count].to_vec()))?;
        }
        Ok::<(), mpsc::SendError<Event>>(())
    });
}

/// One run of a program. When it is dropped, the program and its process group are killed.
pub(crate) struct Running {
    child: Child,
    input: Option<Sender<String>>,
    events: Receiver<Event>,
    /// What has not been taken yet.
    output: Vec<u8>,
    errors: Vec<u8>,
    start: Instant,
    limit: Duration,
    exit: Option<(ExitStatus, Instant)>,
    meter: Meter,
}

/// The outer error is ours, and the inner one the program's.
pub(crate) type Judged<T> = Result<Result<T, Fault>, Error>;

impl Running {
    pub fn send(&self, text: String) {
        self.input.iter().for_each(|input| _ = input.send(text.clone()));
    }

    /// The next word of its output, or `None` if it has ended well without one.
    pub fn word(&mut self) -> Judged<Option<String>> {
        let waited = self.wait(|output| output.trim_ascii_start().iter().any(u8::is_ascii_whitespace))?;
        let rest = self.output.trim_ascii_start();
        let (word, rest) = rest.split_at(rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len()));
        let word = (!word.is_empty()).then(|| String::from_utf8_lossy(word).into_owned());
        self.output.drain(..self.output.len() - rest.len());
        Ok(waited.map(|()| word))
    }

    /// Ends its input, and waits for it to end well.
    pub fn finish(&mut self) -> Judged<()> {
        self.input = None;
        self.wait(|_| false)
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// The end of what it wrote to standard error.
    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&self.errors).into_owned()
    }

    /// How long it has run.
    pub fn time(&self) -> Duration {
        self.exit.map_or_else(Instant::now, |(_, at)| at) - self.start
    }

    /// Gathers output until there is enough, or the program has ended.
    fn wait(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> Judged<()> {
        // A child that escaped the group may hold the pipes open for ever.
        const GRACE: Duration = Duration::from_millis(100);
        let mut is_new = true;
        while !(is_new && is_enough(&self.output)) {
            self.meter.check()?;
            let event = self.events.recv_timeout(Duration::from_millis(5));
            is_new = matches!(event, Ok(Event::Output(_)));
            match &event {
                Ok(Event::Output(chunk)) => self.output.extend(chunk),
                Ok(Event::Errors(chunk)) => {
                    self.errors.extend(chunk);
                    self.errors.drain(..self.errors.len().saturating_sub(ERRORS_KEPT));
                }
                Err(RecvTimeoutError::Disconnected) if self.exit.is_none() => {
                    thread::sleep(self.time().div_f32(16.0).min(GRACE / 20))
                }
                Err(_) => {}
            }
            if self.output.len() > MOST_OUTPUT {
                return Ok(Err(Fault::wrong(format!("it printed more than {}", bytes(MOST_OUTPUT as u64)))));
            }
            if self.exit.is_none()
                && let Ok(Some(status)) = self.child.try_wait()
            {
                self.exit = Some((status, Instant::now()));
                self.kill_group();
            }
            let is_quiet = |at: Instant| at.elapsed() > if event.is_err() { GRACE } else { 10 * GRACE };
            match self.exit {
                _ if self.time() > self.limit => {
                    let detail = format!("it did not finish in {} s", self.limit.as_secs_f64());
                    return Ok(Err(Fault { verdict: Verdict::TimeLimit, detail }));
                }
                Some((status, at))
                    if matches!(event, Err(RecvTimeoutError::Disconnected)) || is_quiet(at) =>
                {
                    let fault =
                        Fault { verdict: Verdict::RuntimeError, detail: format!("it ended with {status}") };
                    return Ok(if status.success() { Ok(()) } else { Err(fault) });
                }
                _ => {}
            }
        }
        Ok(Ok(()))
    }

    /// It fails only if nothing is left to kill.
    fn kill_group(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.exit.is_none() {
            self.kill_group();
            let _ = self.child.wait();
        }
    }
}
