//! `grundy seq`: its formats, and checkpoints that are stopped, cut and refused.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The first 1000 values of 0.007 in three chunks, in version 1 of the format.
const SAMPLE: &[u8] = include_bytes!("samples/treblecross-v1.seq");

fn start(args: &str, checkpoint: Option<&Path>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command.args(["seq", "--timeout", "60"]).args(args.split(' '));
    command.args(checkpoint.iter().flat_map(|path| [Path::new("--checkpoint"), path]));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(args: &str, checkpoint: Option<&Path>) -> (Option<i32>, String, String) {
    texts(start(args, checkpoint).wait_with_output().unwrap())
}

fn texts(output: Output) -> (Option<i32>, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.seq");
    (folder, path)
}

/// The number after `lead` in a note.
fn number_after(lead: &str, note: &str) -> u64 {
    note.split_once(lead).expect(note).1.split([' ', ',']).next().unwrap().parse().unwrap()
}

/// Where the sample's chunks begin, and its end.
fn boundaries() -> Vec<usize> {
    let starts = (0..SAMPLE.len()).filter(|&at| SAMPLE[at..].starts_with(b"\xF7SEQ"));
    starts.chain([SAMPLE.len()]).collect()
}

#[test]
fn values_come_in_each_format() {
    assert_eq!(run("0.77 --count 5", None).1, "0\n1\n2\n3\n1\n");
    assert_eq!(run("0.77 --count 5 --from 3 --format bfile", None).1, "3 3\n4 1\n");
    assert_eq!(run("0.77 --count 0 --format csv", None).1, "heap,value\n");
    // Kayles has 14 exceptions, and the legend has the mark too.
    assert_eq!(run("0.77 --format table", None).1.matches('\'').count(), 15);
    assert_eq!(run("0.77 --count 2 --from 3", None).0, Some(2));
}

#[test]
fn a_period_is_proven_only_with_enough_values() {
    for (args, proven) in [("0.77 --period", true), ("0.77 --period --count 167", false)] {
        let summary: Value = serde_json::from_str(&run(&format!("{args} --json"), None).1).unwrap();
        let period = &summary["period"];
        let found = json!([period["length"], period["start"], period["proven"]]);
        assert_eq!(found, json!([12, 71, proven]));
        let text = run(args, None).1;
        assert_eq!((text.contains("proven"), text.contains("observed")), (proven, !proven));
    }
}

#[test]
fn a_closed_pipe_ends_the_run() {
    let mut child = start("0.007 --count 1e12", None);
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_killed_run_resumes_to_the_values_of_an_unbroken_one() {
    for signal in ["KILL", "INT"] {
        let (_folder, path) = scratch();
        let child = start("0.007 --count 1e12 --summary", Some(&path));
        let deadline = Instant::now() + Duration::from_secs(50);
        while fs::metadata(&path).map_or(0, |file| file.len()) < 5000 {
            assert!(Instant::now() < deadline, "the checkpoint does not grow");
            std::thread::sleep(Duration::from_millis(2));
        }
        let second = run("0.007", Some(&path));
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let (status, _, stopped) = texts(child.wait_with_output().unwrap());
        assert!(second.0 == Some(2) && second.2.contains("in use"), "{second:?}");

        run("0.007 --count 0", Some(&path));
        let saved = number_after("from the ", &run("0.007 --count 0", Some(&path)).2);
        if signal == "INT" {
            assert_eq!((status, number_after("stopped after ", &stopped)), (Some(130), saved));
        }
        let args = format!("0.007 --count {}", saved + 1000);
        assert!(run(&args, Some(&path)).1 == run(&args, None).1);
    }
}

#[test]
fn the_sample_of_version_1_opens() {
    let (_folder, path) = scratch();
    fs::write(&path, SAMPLE).unwrap();
    for args in ["0.007 --count 1000", ".007 --count 300 --json", "0.007 --count 900 --period"] {
        let (_, values, note) = run(args, Some(&path));
        assert_eq!((values, number_after("from the ", &note)), (run(args, None).1, 1000));
        assert_eq!(fs::read(&path).unwrap(), SAMPLE);
    }
}

#[test]
fn a_cut_file_keeps_its_whole_chunks() {
    let ((_folder, path), ends) = (scratch(), boundaries());
    let unbroken = run("0.007 --count 1000", None).1;
    let near = |cut: usize| ends.iter().any(|end| end.abs_diff(cut) < 20);
    for cut in (0..SAMPLE.len()).filter(|&cut| cut < ends[0] || near(cut) || cut % 97 == 0) {
        fs::write(&path, &SAMPLE[..cut]).unwrap();
        let (status, values, note) = run("0.007 --count 1000", Some(&path));
        assert!(status == Some(0) && values == unbroken, "cut at {cut}: {note}");
        if cut > ends[0] && !ends.contains(&cut) {
            let whole = ends[1..].iter().filter(|&&end| end <= cut).count();
            assert_eq!(number_after("keeping ", &note), [0, 256, 768][whole]);
        }
    }
}

#[test]
fn chunks_after_damage_are_kept() {
    let ((_folder, path), ends) = (scratch(), boundaries());
    let unbroken = run("0.007 --count 1000", None).1;
    // Each byte of the second chunk's head, its length among them, and some of its values.
    for at in ends[1]..ends[1] + 20 {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= 0xFF;
        fs::write(&path, bytes).unwrap();
        for (lead, kept) in [("keeping ", 488), ("from the ", 1000)] {
            let (_, values, note) = run("0.007 --count 1000", Some(&path));
            assert!(values == unbroken && number_after(lead, &note) == kept, "{at}: {note}");
        }
    }
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let (_folder, path) = scratch();
    let changed = |at: usize, byte: u8| [&SAMPLE[..at], &[byte], &SAMPLE[at + 1..]].concat();
    for (rule, bytes, reason) in [
        ("0.77", SAMPLE.to_vec(), "another game"),
        ("0.007", changed(8, 2), "version 2"),
        ("0.007", changed(15, 0xFF), "damaged header"),
        ("0.007", b"my notes\n".to_vec(), "not a checkpoint"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let (status, _, message) = run(rule, Some(&path));
        assert!(status == Some(2) && message.contains(reason), "{message}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_failed_write_is_an_error_and_loses_nothing_saved() {
    let (_folder, path) = scratch();
    let script = r#"trap '' XFSZ; ulimit -f 2; "$0" seq 0.007 --count 5000 --checkpoint "$1""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_grundy")]).arg(&path);
    let (status, _, message) = texts(shell.output().unwrap());
    assert!(status == Some(2) && message.contains("cannot write the checkpoint"), "{message}");
    let (_, values, note) = run("0.007 --count 5000", Some(&path));
    assert!(values == run("0.007 --count 5000", None).1 && number_after("keeping ", &note) > 0);
}
