//! Runs Godot and fails on any error, warning, panic or leak that a test did not announce.
//!
//! A test announces one by printing `EXPECT <text>` beforehand. It must come, once, before the
//! test prints its `ok` or `FAIL` line.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::could_not_start;

/// A script that stops on an error leaves the engine running for ever.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);
const TROUBLE: [&str; 7] =
    ["ERROR:", "WARNING:", "panicked", "leaked", "handle_crash", "Uncaught", "Aborted("];

#[derive(Default)]
struct Log {
    expected: Vec<String>,
    faults: Vec<String>,
}

impl Log {
    fn read(&mut self, line: &str) {
        if let Some(text) = line.strip_prefix("EXPECT ") {
            self.expected.push(text.to_owned());
        } else if line.starts_with("FAIL ") {
            self.faults.push(line.to_owned());
            self.end_test();
        } else if line.starts_with("ok ") {
            self.end_test();
        } else if TROUBLE.iter().any(|mark| line.contains(mark)) {
            match self.expected.iter().position(|text| line.contains(text)) {
                Some(index) => drop(self.expected.remove(index)),
                None => self.faults.push(format!("unexpected: {line}")),
            }
        }
    }

    fn end_test(&mut self) {
        self.faults.extend(
            self.expected.drain(..).map(|text| format!("expected, but never logged: {text}")),
        );
    }
}

pub fn run(command: &mut Command) -> Result<()> {
    watch(command, Source::Program, &mut |line| println!("{line}"))
}

/// For a test run, which must also reach its summary line.
pub fn run_tests(command: &mut Command) -> Result<()> {
    read_tests(command).map(drop)
}

/// As `run_tests`, and returns the lines.
pub fn read_tests(command: &mut Command) -> Result<Vec<String>> {
    collect(command, Source::Program)
}

/// For one of several runs that share the tests. Returns how many passed in it, and leaves out the
/// messages that were announced.
pub fn count_tests(command: &mut Command) -> Result<usize> {
    let (mut passed, mut lines) = (None, String::new());
    let watched = watch(command, Source::Program, &mut |line| {
        if line.starts_with("ok ") {
            let notes =
                lines.lines().filter(|line| line.starts_with("  ") && !line.starts_with("   "));
            println!("{}{line}", notes.flat_map(|note| [note, "\n"]).collect::<String>());
            lines.clear();
        } else if let Some(count) = line.strip_suffix(" passed, 0 failed") {
            passed = count.parse().ok();
        } else {
            lines.extend([line, "\n"]);
            if line.starts_with("FAIL ") {
                print!("{}", std::mem::take(&mut lines));
            }
        }
    });
    watched.inspect_err(|_| print!("{lines}"))?;
    passed.context("the engine did not run its tests to their end")
}

/// As `read_tests`, for the console of a page in Chromium.
pub fn read_page(browser: &mut Command) -> Result<Vec<String>> {
    collect(browser, Source::Browser)
}

/// Shows the output only on failure.
pub fn run_quietly(command: &mut Command) -> Result<()> {
    let mut output = String::new();
    watch(command, Source::Program, &mut |line| output.extend([line, "\n"]))
        .inspect_err(|_| eprint!("{output}"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Program,
    /// It logs its own affairs among the page's, and never exits.
    Browser,
}

impl Source {
    fn games_part(self, line: &str) -> Option<&str> {
        if self == Self::Program {
            return Some(line);
        }
        let (_, message) = line.split_once(":CONSOLE")?.1.split_once('"')?;
        Some(message.rsplit_once("\", source:").map_or(message, |(text, _)| text))
    }
}

fn is_summary(line: &str) -> bool {
    line.contains(" passed, ") && line.ends_with(" failed")
}

fn collect(command: &mut Command, source: Source) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    watch(command, source, &mut |line| {
        println!("{line}");
        lines.push(line.to_owned());
    })?;
    let passed = |line: &String| line.ends_with(" passed, 0 failed") && !line.starts_with("0 ");
    ensure!(lines.iter().any(passed), "the engine ran no test to its end");
    Ok(lines)
}

fn watch(command: &mut Command, source: Source, show: &mut dyn FnMut(&str)) -> Result<()> {
    let (reader, writer) = std::io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| could_not_start(command))?;
    // The command's own copies would hold the pipe open.
    command.stdout(Stdio::null()).stderr(Stdio::null());

    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let mut log = Log::default();
    loop {
        match lines.recv_timeout(LONGEST_SILENCE) {
            Ok(line) => {
                let line = String::from_utf8_lossy(&line);
                let Some(line) = source.games_part(line.trim_end()) else {
                    continue;
                };
                show(line);
                log.read(line);
                if source == Source::Browser && (is_summary(line) || !log.faults.is_empty()) {
                    child.kill()?;
                    break;
                }
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                log.faults.push(format!("stopped after {LONGEST_SILENCE:?} of silence"));
                child.kill()?;
                break;
            }
        }
    }
    log.end_test();
    let status = child.wait()?;
    log.faults.dedup();
    log.faults.truncate(30);
    ensure!(
        (status.success() || source == Source::Browser) && log.faults.is_empty(),
        "Godot's run failed ({status})\n{}",
        log.faults.join("\n")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::Log;

    fn faults(lines: &[&str]) -> usize {
        let mut log = Log::default();
        lines.iter().for_each(|line| log.read(line));
        log.faults.len()
    }

    #[test]
    fn unannounced_trouble_fails() {
        for line in [
            "ERROR: x",
            "SCRIPT ERROR: x",
            "WARNING: ObjectDB instances leaked at exit",
            "thread panicked at",
        ] {
            assert_eq!(faults(&[line]), 1, "{line}");
        }
    }

    #[test]
    fn an_announced_message_must_come_exactly_once_within_its_test() {
        assert_eq!(faults(&["EXPECT speed", "ERROR: speed is NaN", "ok a"]), 0);
        assert_eq!(
            faults(&["EXPECT speed", "ERROR: speed is NaN", "ERROR: speed is NaN", "ok a"]),
            1
        );
        assert_eq!(faults(&["EXPECT speed", "ok a", "ERROR: speed is NaN"]), 2);
    }
}
