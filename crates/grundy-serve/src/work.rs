//! Running a request on a thread of its own, within its budget, for as long as someone waits for it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use grundy::{Budget, CancelToken, Error, Limit};
use serde::Serialize;
use tokio::sync::Semaphore;

use crate::failure::Failure;

const MOST_RUNNING: usize = 32;

/// What one request may spend.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Its time.
    pub time: Duration,
    /// Its memory, in bytes.
    pub memory: u64,
}

/// The requests that are running. Clones share them.
#[derive(Clone, Debug)]
pub struct Workers {
    limits: Limits,
    places: Arc<Semaphore>,
}

/// The budget of a request, which may make several of the library.
pub(crate) struct Allowance {
    pub budget: Budget,
    time: Duration,
}

impl Allowance {
    /// For a search that has something to say when its time is up, and so must end before the request does.
    pub fn at_most(&self, time: Duration) -> Budget {
        self.budget.clone().timeout(time.min(self.time / 2))
    }
}

struct CancelOnDrop(CancelToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workers {
    /// None is running yet.
    pub fn new(limits: Limits) -> Self {
        Self { limits, places: Arc::new(Semaphore::new(MOST_RUNNING)) }
    }

    /// How many there are.
    pub fn running(&self) -> usize {
        MOST_RUNNING - self.places.available_permits()
    }

    /// The server drops this future when its client leaves, and that stops the work.
    pub(crate) async fn run<T: Serialize>(
        self,
        request: impl FnOnce(&Allowance) -> Result<T, Error> + Send + 'static,
    ) -> Result<Response, Failure> {
        let place = self.places.try_acquire_owned().map_err(|_| {
            let text = format!("{MOST_RUNNING} requests are running already");
            Failure::new(StatusCode::SERVICE_UNAVAILABLE, text, "wait, or close some tabs")
        })?;
        let Limits { time, memory } = self.limits;
        let token = CancelToken::default();
        let budget = Budget::default().max_memory(memory).cancel_token(token.clone());
        let mut work = tokio::task::spawn_blocking(move || {
            let _place = place;
            request(&Allowance { budget, time }).map(|answer| Json(answer).into_response())
        });
        let stop = CancelOnDrop(token);
        let ended = match tokio::time::timeout(time, &mut work).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(stop);
                work.await
            }
        };
        match ended {
            Ok(Err(Error::Exhausted(mut stopped))) if stopped.limit == Limit::Cancelled => {
                stopped.limit = Limit::Time(time);
                Err(Error::from(stopped).into())
            }
            Ok(answer) => Ok(answer?),
            Err(panic) => Err(Failure::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                panic.to_string(),
                "this is a bug in grundy",
            )),
        }
    }
}
