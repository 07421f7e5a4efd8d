//! Progress on stderr.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar, which shows on a terminal only, and notes, which always show.
#[derive(Debug)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// Shows nothing.
    pub fn silent() -> Self {
        Self(None)
    }

    /// Shows on stderr.
    pub fn on_stderr() -> Self {
        Self(Some(
            ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear),
        ))
    }

    /// Starts a task of `length` steps, or of unknown length if that is 0.
    pub fn begin(&self, task: &str, length: usize) {
        if let Some(bar) = &self.0 {
            bar.reset();
            let counter = if length > 0 {
                "{bar:24} {pos}/{len} "
            } else {
                ""
            };
            let template = format!("{{prefix}} {counter}{{elapsed}} {{msg}}");
            bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar.set_length(length as u64);
            bar.set_prefix(task.to_owned());
            bar.set_message("");
        }
    }

    /// Counts finished steps.
    pub fn advance(&self, steps: usize) {
        self.0.iter().for_each(|bar| bar.inc(steps as u64));
    }

    /// Sets the text beside the bar.
    pub fn show(&self, message: String) {
        if let Some(bar) = &self.0 {
            bar.set_message(message);
        }
    }

    /// Prints a line that stays.
    pub fn note(&self, message: &str) {
        if let Some(bar) = &self.0 {
            bar.suspend(|| terminal::note(message));
        }
    }

    /// Takes the bar off the screen.
    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
