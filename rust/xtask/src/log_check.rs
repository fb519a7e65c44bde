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
const TROUBLE: [&str; 5] = ["ERROR:", "WARNING:", "panicked", "leaked", "handle_crash"];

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
    watch(command, &mut |line| println!("{line}"))
}

/// For a test run, which must also reach its summary line.
pub fn run_tests(command: &mut Command) -> Result<()> {
    let mut finished = false;
    watch(command, &mut |line| {
        finished |= line.ends_with(" passed, 0 failed") && !line.starts_with("0 ");
        println!("{line}");
    })?;
    ensure!(finished, "the engine ran no test to its end");
    Ok(())
}

/// Shows the output only on failure.
pub fn run_quietly(command: &mut Command) -> Result<()> {
    let mut output = String::new();
    watch(command, &mut |line| output.extend([line, "\n"])).inspect_err(|_| eprint!("{output}"))
}

fn watch(command: &mut Command, show: &mut dyn FnMut(&str)) -> Result<()> {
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
                show(line.trim_end());
                log.read(line.trim_end());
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
        status.success() && log.faults.is_empty(),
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
