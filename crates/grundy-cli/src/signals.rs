//! Ctrl-C, and the signals that end the process.
//!
//! The first Ctrl-C cancels the running request, which then says how far it got. A second one, or any
//! other signal, ends the process at once. No destructor runs then, so whatever must not outlive the
//! process is registered with [`on_sudden_end`].

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{INTERRUPTED, Interrupt};

type CleanUps = Vec<Box<dyn FnOnce() + Send>>;

static CLEAN_UPS: Mutex<CleanUps> = Mutex::new(Vec::new());

fn clean_ups() -> MutexGuard<'static, CleanUps> {
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job`. If a signal ends the process meanwhile, `clean_up` runs first, on another thread.
pub(crate) fn on_sudden_end<T>(clean_up: impl FnOnce() + Send + 'static, job: impl FnOnce() -> T) -> T {
    clean_ups().push(Box::new(clean_up));
    let result = job();
    clean_ups().pop();
    result
}

/// Cleans up, and exits. The lock is kept to the end, so that a job that was cleaned up cannot return and
/// report its own ruin.
fn end_suddenly(exit: impl FnOnce()) {
    let mut pending = clean_ups();
    pending.drain(..).rev().for_each(|clean_up| clean_up());
    exit();
}

fn on_ctrl_c(interrupt: &Interrupt) {
    if !interrupt.raise() {
        end_suddenly(|| std::process::exit(INTERRUPTED.into()));
    }
}

/// Takes over the signals for the rest of the process. If that fails, they keep their usual effect.
#[cfg(unix)]
pub(crate) fn listen(interrupt: Interrupt) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    // The thread starts first, since a signal that is taken over and never heard would be lost.
    let (hand_over, taken_over) = std::sync::mpsc::channel::<Signals>();
    let listener = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let Ok(mut signals) = taken_over.recv() else { return };
        for signal in signals.forever() {
            match signal {
                SIGINT => on_ctrl_c(&interrupt),
                _ => end_suddenly(|| _ = signal_hook::low_level::emulate_default_handler(signal)),
            }
        }
    });
    let fatal = [SIGHUP, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    if listener.is_ok()
        && let Ok(signals) = Signals::new(fatal.chain([SIGINT]))
    {
        let _ = hand_over.send(signals);
    }
}

/// Whether the parent asked that a signal be ignored, as `nohup` does.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Takes over Ctrl-C for the rest of the process. If that fails, it keeps its usual effect.
#[cfg(not(unix))]
pub(crate) fn listen(interrupt: Interrupt) {
    let _ = ctrlc::set_handler(move || on_ctrl_c(&interrupt));
}
