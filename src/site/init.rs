//! The small site that `init` makes.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::host::files::unwritable;
use crate::source::{Diagnostic, Result};

const FILES: [(&str, &str); 6] = [
    ("puzzlepress.yaml", include_str!("../../assets/starter/puzzlepress.yaml")),
    ("content/index.md", include_str!("../../assets/starter/index.md")),
    ("content/nine-coins.md", include_str!("../../assets/starter/nine-coins.md")),
    ("content/ten-hats.md", include_str!("../../assets/starter/ten-hats.md")),
    (".github/workflows/pages.yml", include_str!("../../assets/starter/pages.yml")),
    (".gitignore", "/output\n/.puzzlepress-cache\n"),
];

/// Adds the files that `folder` lacks. Gives each path, and whether it was written.
pub fn init(folder: &Path) -> Result<Vec<(&'static str, bool)>> {
    let add = |(path, text): (&'static str, &str)| {
        let file = folder.join(path);
        let mut above = Path::new(path).ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
        if let Some(link) = above.find(|part| folder.join(part).is_symlink()) {
            let error = Diagnostic::error(format!(
                "{} is a link, which may lead out of the site",
                folder.join(link).display()
            ));
            return Err(error.help("start the site in another folder").into());
        }
        let is_missing = file.symlink_metadata().is_err();
        if is_missing {
            let text = text.replace("VERSION", env!("CARGO_PKG_VERSION"));
            create(&file, &text).map_err(|error| unwritable(&file, &error))?;
        }
        Ok((path, is_missing))
    };
    FILES.into_iter().map(add).collect()
}

fn create(file: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    // Half a file would be kept by the next run, as if it were the author's.
    fs::File::create_new(file)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(file))
}
