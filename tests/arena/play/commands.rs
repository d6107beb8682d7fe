//! How `--exec` reads a command, and what it says when that cannot start.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::{Folder, IDLE, IDLE_ON_1, assert_has};

impl Folder {
    /// Writes an executable file. `install` does it, since a file that this process has open for
    /// writing is "busy" in each child that another test is just starting.
    pub fn script(&self, name: &str, text: &str) {
        self.write("draft", text);
        let mut install = Command::new("install");
        assert!(install.args([self.path("draft"), self.path(name)]).status().unwrap().success());
    }
}

#[test]
fn a_path_with_spaces_needs_no_quotes_unless_it_has_arguments() {
    let folder = Folder::new();
    symlink(env!("CARGO_BIN_EXE_wargame"), folder.path("my bot")).unwrap();
    for command in ["'my bot'", "'./my bot'", "\"'./my bot' --work 0\"", "\"'my bot' --work 0\""] {
        assert_has(&folder.output(&format!("play --seed 4359 --exec {command}")), "Score = 0.0");
    }
}

#[test]
fn a_bare_name_is_an_executable_in_the_current_folder_before_one_in_the_path() {
    let folder = Folder::new();
    folder.script("false", &format!("#!/bin/sh\n{IDLE}"));
    folder.write("sh", "not executable");
    for command in ["false idle", "sh false"] {
        assert_has(&folder.output(&format!("play --exec '{command}'")), IDLE_ON_1);
    }
}

#[test]
fn an_unquoted_operator_is_refused_and_the_advice_works() {
    let folder = Folder::new();
    folder.script("mine", &format!("#!/bin/sh\n{IDLE}"));
    let before = fs::read(folder.path("mine")).unwrap();
    for command in ["tee seen|./mine", "./mine 2>log", "./mine <in", "true && ./mine", "true; mine"]
    {
        assert_has(&folder.error(&format!("play --exec '{command}'")), "ask for a shell");
    }
    let error = folder.error("play --exec 'tee seen | ./mine'");
    assert_eq!(fs::read(folder.path("mine")).unwrap(), before);
    let advice = error.lines().next().unwrap().split_once("ask for a shell: ").unwrap().1;
    assert_has(&folder.output(&format!("play {advice}")), IDLE_ON_1);
    assert_has(&folder.output(r#"play --exec './mine "a|b" \; "\">"'"#), IDLE_ON_1);
}

#[test]
fn a_program_that_cannot_start_is_an_error_that_names_the_cause() {
    let folder = Folder::new();
    folder.script("windows", "#!/bin/sh\r\nexit\r\n");
    folder.script("windows-env", "#!/usr/bin/env sh\r\nexit\r\n");
    folder.script("orphan", "#!/no/python\n");
    for (command, cause) in [
        ("./missing", "cannot start \"./missing\""),
        ("", "empty"),
        ("./windows", "CR LF"),
        ("./windows-env", "CR LF"),
        ("./orphan", "\"/no/python\", which does not exist"),
        ("~/bot", "~ is not your home folder"),
        ("python3 ~/bot.py", "~ is not your home folder"),
    ] {
        for start in ["play", "bench --seeds 1 --out out.csv"] {
            assert_has(&folder.error(&format!("{start} --exec '{command}'")), cause);
        }
    }
}
