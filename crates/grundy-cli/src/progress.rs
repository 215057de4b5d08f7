//! A line on the terminal that shows how far long work has come.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use grundy::{Budget, Progress};
use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// `budget`, with its progress shown if standard error is a terminal.
pub(crate) fn show(budget: Budget) -> Budget {
    if !io::stderr().is_terminal() {
        return budget;
    }
    let (start, line) = (Instant::now(), Mutex::new(None::<ProgressBar>));
    budget.with_progress(move |progress| {
        let Ok(mut line) = line.lock() else { return };
        match progress {
            Some(Progress { unit, done, .. }) if start.elapsed() > PATIENCE => {
                line.get_or_insert_with(|| spinner(unit, done)).set_position(done);
            }
            Some(_) => {}
            None => line.take().iter().for_each(ProgressBar::finish_and_clear),
        }
    })
}

fn spinner(unit: &'static str, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} {msg} in {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style).with_message(unit).with_position(done)
}
