//! The cache of compiled packers.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use harness::{Finished, Scratch};

use crate::SUMRADII;
use crate::guests::with_radius;

const FOLDER: &str = "home/.cache/sumradii/compiled";

fn two_packers() -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .write("third.wasm", with_radius("1/3"))
        .write("quarter.wasm", with_radius("1/4"))
        .write("home/.profile", "");
    scratch
}

fn pack(scratch: &Scratch, packer: &str) -> Finished {
    let mut command = scratch.command(&format!("pack 2 2 --packer {packer}.wasm"));
    command
        .env_remove("XDG_CACHE_HOME")
        .env("HOME", scratch.path("home"));
    Finished::of(&mut command).exits(0)
}

/// Beside each module the engine keeps files with an extension, for its own accounts.
fn cached_modules(scratch: &Scratch) -> Vec<PathBuf> {
    let list = |folder: PathBuf| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let files = list(scratch.path(FOLDER).join("modules")).flat_map(list);
    files.filter(|path| path.extension().is_none()).collect()
}

fn set_mode(scratch: &Scratch, name: &str, mode: u32) {
    fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Putting one packer's code in the other's place shows whether the cache was read.
#[test]
fn the_cache_is_read_only_while_nobody_else_can_write_to_it() {
    let scratch = two_packers();
    pack(&scratch, "third").prints("1/3");
    let [third] = cached_modules(&scratch).try_into().unwrap();
    pack(&scratch, "quarter").prints("1/4");
    let mut modules = cached_modules(&scratch).into_iter();
    fs::copy(modules.find(|path| *path != third).unwrap(), third).unwrap();
    pack(&scratch, "third").prints("1/4");

    set_mode(&scratch, FOLDER, 0o770);
    pack(&scratch, "third").prints("1/3");
    set_mode(&scratch, FOLDER, 0o700);
    set_mode(&scratch, "home", 0o777);
    pack(&scratch, "third").prints("1/3");
}

#[test]
fn a_damaged_entry_is_compiled_again() {
    let scratch = two_packers();
    pack(&scratch, "third");
    let [entry] = cached_modules(&scratch).try_into().unwrap();
    let whole = fs::read(&entry).unwrap();
    for kept in [0, whole.len() / 2] {
        fs::write(&entry, &whole[..kept]).unwrap();
        pack(&scratch, "third").prints("1/3");
        assert_eq!(fs::read(&entry).unwrap(), whole);
    }
}

#[test]
fn a_home_that_cannot_hold_a_cache_changes_nothing() {
    let scratch = two_packers();
    scratch.write("home/.cache", "a file");
    pack(&scratch, "third").prints("1/3");
    assert_eq!(scratch.read("home/.cache"), "a file");
}
