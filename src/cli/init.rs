use std::path::{Path, PathBuf};

use clap::Args;

use super::tell;
use crate::site::init::init;
use crate::source::Result;

/// Start a small working site, without overwriting anything
#[derive(Args)]
#[command(after_help = "Example:
  puzzlepress init my-site")]
pub struct Init {
    /// The folder for the site, which is made if need be
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub fn run(self) -> Result<()> {
        for (path, is_new) in init(&self.folder)? {
            tell(&format!(
                "{} {}",
                if is_new { "created" } else { "kept your" },
                self.folder.join(path).display()
            ));
        }
        let place = if self.folder == Path::new(".") { "here" } else { "in that folder" };
        tell(&format!("\nRun `puzzlepress serve` {place} to see the site, and edit content/nine-coins.md."));
        Ok(())
    }
}
