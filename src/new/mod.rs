//! `sumradii new`: a packer that needs no checkout.

use std::path::PathBuf;

use store::files;
use terminal::{Verdict, note};

struct Template {
    /// The name and text of each file. The first is the one to edit.
    files: &'static [(&'static str, &'static str)],
    build_command: &'static str,
    module: &'static str,
}

const RUST: Template = Template {
    files: &[
        ("src/main.rs", include_str!("template/rust/main.rs")),
        // Cargo would leave a folder that holds a Cargo.toml out of our package.
        ("Cargo.toml", include_str!("template/rust/Cargo.toml.in")),
        (
            "README.md",
            concat!(
                include_str!("template/rust/README.md"),
                include_str!("template/rules.md")
            ),
        ),
        (
            ".cargo/config.toml",
            include_str!("../../.cargo/config.toml"),
        ),
        (
            "rust-toolchain.toml",
            include_str!("../../rust-toolchain.toml"),
        ),
        (".gitignore", "/target\n/result\n"),
    ],
    build_command: "cargo build --target wasm32-wasip1",
    module: "target/wasm32-wasip1/debug/packer.wasm",
};

const C: Template = Template {
    files: &[
        ("main.c", include_str!("template/c/main.c")),
        ("Makefile", include_str!("template/c/Makefile")),
        (
            "README.md",
            concat!(
                include_str!("template/c/README.md"),
                include_str!("template/rules.md")
            ),
        ),
        (".gitignore", "/packer.wasm\n/result\n"),
    ],
    build_command: "make",
    module: "packer.wasm",
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    C,
}

/// Make a standalone packer that starts from the grid
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii new my-packer && cd my-packer
  cargo build --target wasm32-wasip1
  sumradii run --packer target/wasm32-wasip1/debug/packer.wasm

  sumradii new my-packer --language c && cd my-packer
  make
  sumradii run --packer packer.wasm")]
pub struct Args {
    /// The folder to make; if it exists, it must be empty
    dir: PathBuf,
    /// The language to write it in
    #[arg(long, value_enum, ignore_case = true, default_value_t = Language::Rust)]
    language: Language,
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
        let template = match self.language {
            Language::Rust => RUST,
            Language::C => C,
        };
        for (name, text) in template.files {
            let path = self.dir.join(name);
            fs_err::create_dir_all(path.parent().unwrap_or(&self.dir))?;
            files::write(&path, text)?;
        }
        note(format_args!(
            "made a packer in {dir}. Edit {} there, and score it with:\n  {}\n  sumradii run --packer {}",
            template.files[0].0, template.build_command, template.module
        ));
        Ok(Verdict::Yes)
    }
}
