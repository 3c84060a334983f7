//! Running a request while Python goes on: with its budget, its progress and Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use grundy::{Budget, CancelToken, Error, Progress};
use pyo3::prelude::*;

use crate::failure::Outcome;

const POLL: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

/// The package's `Watch`.
#[derive(FromPyObject)]
pub(crate) struct Watch {
    timeout: Option<f64>,
    max_memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    /// Takes what is done, the total, the unit, and why the request is slow.
    report: Py<PyAny>,
}

impl Watch {
    pub fn budget(&self, token: &CancelToken) -> Budget {
        let mut budget = Budget::default().cancel_token(token.clone());
        if let Some(limit) = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            budget = budget.timeout(limit);
        }
        if let Some(bytes) = self.max_memory {
            budget = budget.max_memory(bytes);
        }
        if let Some(count) = self.threads {
            budget = budget.threads(count);
        }
        budget
    }

    /// Runs a request without the GIL. It gets a thread of its own, since only the caller's hears of signals.
    pub fn run<T: Send>(
        &self,
        py: Python,
        request: impl FnOnce(Budget) -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        let token = CancelToken::default();
        let latest = Arc::new(Mutex::new(None));
        let note = Arc::new(OnceLock::new());
        let posted = latest.clone();
        let noted = note.clone();
        let budget = self
            .budget(&token)
            .on_progress(move |progress| {
                *posted.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress)
            })
            .on_note(move |why| _ = noted.set(why.to_string()));
        py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let _running = running;
                    request(budget)
                });
                let worker = worker.map_err(PyErr::from)?;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    let progress = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
                    Python::attach(|py| attend(py, &self.report, progress, note.get()))
                        .inspect_err(|_| token.cancel())?;
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
            })
        })
    }

    /// The budget of a request that runs Python code, and so stays on the caller's thread. `fail` gets any
    /// exception that is to stop it.
    pub fn budget_here(
        &self,
        py: Python,
        token: &CancelToken,
        fail: impl Fn(Python, PyErr) + Send + Sync + 'static,
    ) -> Budget {
        let report = self.report.clone_ref(py);
        self.budget(token).on_progress(move |progress| {
            Python::attach(|py| {
                attend(py, &report, Some(progress), None).unwrap_or_else(|error| fail(py, error))
            })
        })
    }
}

fn attend(py: Python, report: &Py<PyAny>, progress: Option<Progress>, note: Option<&String>) -> PyResult<()> {
    py.check_signals()?;
    progress.map_or(Ok(()), |Progress { done, total, unit, .. }| {
        report.call1(py, (done, total, unit, note)).map(drop)
    })
}
