//! Builds the packer free of this machine's paths, and prints where the module lies. Without
//! `--check` it then replaces the shipped one. `scripts/refresh-shipped` runs this.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use store::files;

fn main() -> Result<()> {
    let root = checkout::find().context("this is not a checkout")?;
    let built = build_without_paths(&root)?;
    println!("{}", built.display());
    if env::args().any(|argument| argument == "--check") {
        ensure!(
            shipped::is_built_from(&root),
            "the packer's source has changed; run scripts/refresh-shipped"
        );
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    files::write(&folder.join("packer.wasm"), fs::read(built)?)?;
    files::write(
        &folder.join("source.sha256"),
        shipped::fingerprint(&root)? + "\n",
    )?;
    Ok(())
}

fn build_without_paths(root: &Path) -> Result<PathBuf> {
    let sysroot = Command::new("rustc").arg("--print=sysroot").output()?;
    let sysroot = String::from_utf8(sysroot.stdout)?;
    let mut flags = vec![format!("--remap-path-prefix={}=rust", sysroot.trim())];
    // Building this program has unpacked a registry's crates, so its folder exists.
    for registry in fs::read_dir(Path::new(&env::var("CARGO_HOME")?).join("registry/src"))? {
        let registry = registry?.path();
        flags.push(format!("--remap-path-prefix={}=crates", registry.display()));
    }
    // This list is added to the one in .cargo/config.toml.
    let flags = format!("--config=target.{}.rustflags={flags:?}", checkout::TARGET);
    let options = ["--locked", "--target-dir=../target/shipped", &flags];
    Ok(checkout::build(
        &root.join(checkout::PACKER_FOLDER),
        &options,
    )?)
}
