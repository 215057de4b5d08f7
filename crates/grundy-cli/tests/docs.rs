//! Runs the `console` blocks of the manual. `BLESS=1` rewrites them with what the commands print.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// What a shell command prints, on both streams.
fn run(command: &str, root: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_grundy")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
        .env("NO_COLOR", "1")
        .current_dir(root)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The page, with the output of each command as it is now.
fn rerun(page: &str, root: &Path) -> String {
    let (mut fresh, mut in_block, mut command) = (String::new(), false, String::new());
    for line in page.lines() {
        let typed = line.strip_prefix(if command.is_empty() { "$ " } else { "> " });
        if line.starts_with("```") {
            in_block = line == "```console";
        } else if in_block && typed.is_none() {
            continue;
        }
        fresh += &format!("{line}\n");
        if let Some(typed) = typed.filter(|_| in_block) {
            command += &format!("{typed}\n");
            if !typed.ends_with('\\') {
                let output = run(&std::mem::take(&mut command), root);
                fresh
                    .extend(output.trim_end().lines().map(|line| format!("{}\n", line.trim_end())));
            }
        }
    }
    fresh
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in docs.chain([root.join("README.md")]).filter(|path| path.is_file()) {
        let page = fs::read_to_string(&path).unwrap();
        let fresh = rerun(&page, &root);
        if env::var_os("BLESS").is_some() {
            fs::write(&path, fresh).unwrap();
        } else {
            let differing = page.lines().zip(fresh.lines()).find(|(shown, now)| shown != now);
            assert_eq!(differing, None, "{}", path.display());
        }
    }
}

/// The README's Rust is the library's own first example, which runs as a doctest.
#[test]
fn the_readme_shows_the_doctest() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let library = fs::read_to_string(root.join("crates/grundy/src/lib.rs")).unwrap();
    let example = readme.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(library.replace("//! ", "").replace("//!", "").contains(example));
}
