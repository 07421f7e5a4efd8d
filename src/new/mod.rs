//! `sumradii new`: a packer crate that needs no checkout.

use std::path::PathBuf;

use store::files;

use terminal::{Verdict, note};

const FILES: [(&str, &str); 6] = [
    // Cargo would leave a folder that holds a Cargo.toml out of our package.
    ("Cargo.toml", include_str!("template/Cargo.toml.in")),
    ("README.md", include_str!("template/README.md")),
    ("src/main.rs", include_str!("template/main.rs")),
    (
        ".cargo/config.toml",
        include_str!("../../.cargo/config.toml"),
    ),
    (
        "rust-toolchain.toml",
        include_str!("../../rust-toolchain.toml"),
    ),
    (".gitignore", "/target\n/result\n"),
];

/// Make a standalone packer crate that starts from the grid
#[derive(clap::Args)]
#[command(after_help = "Example:
  sumradii new my-packer && cd my-packer
  cargo build --target wasm32-wasip1
  sumradii run --packer target/wasm32-wasip1/debug/packer.wasm")]
pub struct Args {
    /// The folder to make; if it exists, it must be empty
    dir: PathBuf,
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        let dir = self.dir.display();
        fs_err::create_dir_all(&self.dir)?;
        if fs_err::read_dir(&self.dir)?.next().is_some() {
            note(format_args!(
                "refused: {dir} is not empty; name a new or empty folder"
            ));
            return Ok(Verdict::No);
        }
        for (name, text) in FILES {
            let path = self.dir.join(name);
            fs_err::create_dir_all(path.parent().unwrap_or(&self.dir))?;
            files::write(&path, text)?;
        }
        note(format_args!(
            "made a packer in {dir}. Edit src/main.rs there, and score it with:\n  \
             cargo build --target wasm32-wasip1\n  \
             sumradii run --packer target/wasm32-wasip1/debug/packer.wasm"
        ));
        Ok(Verdict::Yes)
    }
}
