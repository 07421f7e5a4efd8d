//! The shipped module must never stand in for a packer that has been edited.

use harness::Scratch;

fn copy_of_the_source() -> Scratch {
    let (copy, root) = (Scratch::new(""), harness::root());
    for folder in [".cargo", "exact", "packer-wasm", "search"] {
        copy.copy(root.join(folder), folder);
    }
    for file in ["Cargo.lock", "Cargo.toml", "rust-toolchain.toml"] {
        copy.write(file, std::fs::read(root.join(file)).unwrap());
    }
    copy
}

fn is_changed_by(name: &str) -> bool {
    let copy = copy_of_the_source();
    let old = std::fs::read(copy.path(name)).unwrap_or_default();
    copy.write(name, [&old[..], b"\n"].concat());
    shipped::fingerprint(&copy.path("")).unwrap() != shipped::fingerprint(harness::root()).unwrap()
}

#[test]
fn every_file_that_can_change_the_module_changes_the_fingerprint() {
    for name in [
        "packer-wasm/src/main.rs",
        "packer-wasm/src/deep/new.rs",
        "packer-wasm/build.rs",
        "packer-wasm/Cargo.toml",
        "packer-wasm/.cargo/config.toml",
        "packer-wasm/rust-toolchain",
        "search/src/settings.rs",
        "exact/src/snap.rs",
        ".cargo/config.toml",
        "Cargo.lock",
        "Cargo.toml",
    ] {
        assert!(is_changed_by(name), "{name}");
    }
}

#[test]
fn other_files_do_not() {
    for name in [
        "result/run.json",
        "search/README.md",
        "packer-wasm/src/.DS_Store",
    ] {
        assert!(!is_changed_by(name), "{name}");
    }
}

#[test]
fn it_covers_every_crate_of_ours_that_the_packer_links() {
    let mut cargo = checkout::cargo(harness::root());
    cargo.args("tree --edges no-dev --prefix none --package packer-wasm".split(' '));
    let tree = harness::Finished::of(&mut cargo).exits(0).stdout;
    let root = format!("({}/", harness::root().display());
    let folders = tree
        .lines()
        .filter_map(|line| line.split_once(&root)?.1.split(')').next());
    let changes =
        Vec::from_iter(folders.map(|folder| is_changed_by(&format!("{folder}/src/lib.rs"))));
    assert_eq!(changes, [true; 3]);
}
