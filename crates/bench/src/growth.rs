//! What ten times the input costs. Each measurement is a process, so that its memory is its own.

use std::process::Command;
use std::time::Duration;

use vmsslint_core::{Mode, Request, analyze};

use crate::shapes::{self, SHAPES, Shape};
use crate::{Outcome, milliseconds, row, timed};

const RUNS: usize = 5;
const MIB: f64 = (1 << 20) as f64;

struct Cost {
    time: Duration,
    /// The peak of resident memory, and how much of that came with the work, in MiB.
    peak: f64,
    added: f64,
}

pub(crate) fn compare(names: &[&str]) -> Outcome {
    let chosen: Vec<_> = match names {
        [] => SHAPES.iter().collect(),
        _ => names.iter().map(|name| shapes::named(name)).collect::<Outcome<_>>()?,
    };
    for shape in chosen {
        let (small, large) = (cost(shape, shape.size)?, cost(shape, shape.size * 10)?);
        let (time, memory) = (large.time.div_duration_f64(small.time), large.added / small.added);
        row(
            &format!("`{}`, {} to {}", shape.name, shape.size, shape.size * 10),
            &format!(
                "{time:.1} times the time ({}), {memory:.1} times the memory ({:.0} MiB)",
                milliseconds(large.time),
                large.added
            ),
            "At most 12 times",
            time.max(memory) <= 12.0,
        );
    }
    if names.is_empty() {
        let (shape, count) = shapes::largest()?;
        let Cost { time, peak, .. } = cost(shape, count)?;
        let figures = format!("{peak:.0} MiB, {}", milliseconds(time));
        let measure = format!("A 4 MB template of {count} scale sets");
        row(&measure, &figures, "Under 256 MiB", peak < 256.0);
    }
    Ok(())
}

/// Prints the nanoseconds, and the peak of resident memory before and after.
pub(crate) fn once(shape: &Shape, size: usize) -> Outcome {
    let request = |size| {
        let mut request = Request::new(vec![(shape.file)(size)]);
        request.options.mode = Mode::Project;
        request
    };
    // What is loaded once for a process would flatter the ratios.
    analyze(&request(1));
    let before = peak_memory()?;
    let request = request(size);
    let mut count = 0;
    let time = timed(|| count = (shape.work)(&request));
    if count < size {
        return Err(format!("{}: only {count} of {size} parts were seen", shape.name).into());
    }
    println!("{} {before} {}", time.as_nanos(), peak_memory()?);
    Ok(())
}

fn cost(shape: &Shape, size: usize) -> Outcome<Cost> {
    let run = || -> Outcome<Cost> {
        let arguments = ["once", shape.name, &size.to_string()];
        let output = Command::new(std::env::current_exe()?).args(arguments).output()?;
        let printed = String::from_utf8(output.stdout)?;
        let numbers: Vec<u64> = printed.split_whitespace().flat_map(str::parse).collect();
        let [time, before, after] = numbers[..] else {
            return Err(String::from_utf8(output.stderr)?.into());
        };
        let (peak, added) = (after as f64 / MIB, (after - before) as f64 / MIB);
        Ok(Cost { time: Duration::from_nanos(time), peak, added })
    };
    (1..RUNS).try_fold(run()?, |best, _| Ok(std::cmp::min_by_key(best, run()?, |cost| cost.time)))
}

/// In bytes, as Linux reports it.
fn peak_memory() -> Outcome<usize> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    Ok(line.trim_end_matches("kB").trim().parse::<usize>()? * 1024)
}
