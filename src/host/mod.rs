//! The edge where puzzles meet this computer: its files and its terminal. Start at [`LocalHost`].

pub mod files;
pub mod graphviz;
mod terminal;

use std::path::{Path, PathBuf};

use crate::game::{Limits, Monitor};
use crate::puzzles::Host;
use crate::source::{Diagnostic, Result, Source, Span};
pub use terminal::{Terminal, print_diagnostics};

pub struct LocalHost {
    limits: Limits,
    /// The site's folder. Sources are named relative to it, and nothing outside it is read.
    /// Without a site, a puzzle may read only what is in its own folder or below.
    site: Option<PathBuf>,
    terminal: Option<Terminal>,
}

impl LocalHost {
    pub fn new(limits: Limits) -> Self {
        Self { limits, site: None, terminal: None }
    }

    pub fn in_site(self, site: &Path) -> Self {
        Self { site: Some(site.to_owned()), ..self }
    }

    /// Shows the progress of long searches, and lets Ctrl-C end them.
    pub fn with_terminal(self) -> Self {
        Self { terminal: Some(Terminal::new()), ..self }
    }
}

impl Monitor for LocalHost {
    fn progress(&self, stage: &str, used: f64) {
        if let Some(terminal) = &self.terminal {
            terminal.progress(stage, used);
        }
    }

    fn interrupted(&self) -> bool {
        self.terminal.as_ref().is_some_and(Terminal::interrupted)
    }
}

impl Host for LocalHost {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn read_beside(&self, mention: &Span, path: &str) -> Result<Source> {
        let folder = Path::new(mention.source.name()).parent().unwrap_or(Path::new(""));
        let name = folder.join(path);
        let (boundary, file) = match &self.site {
            Some(site) => (site.clone(), site.join(&name)),
            None => (Path::new(".").join(folder), name.clone()),
        };
        let shown = name.to_string_lossy().replace('\\', "/");
        let resolve = |path: &Path| {
            path.canonicalize().map_err(|error| files::unreadable(&shown, &error).or_at(mention))
        };
        let file = resolve(&file)?;
        if !file.starts_with(resolve(&boundary)?) {
            let place = if self.site.is_some() { "the site" } else { "the puzzle's folder" };
            let error = Diagnostic::error(format!("`{path}` is outside {place}"));
            return Err(error.at(mention).help(format!("copy the file into {place}")).into());
        }
        files::read(&file, &shown).map_err(|error| error.or_at(mention))
    }
}
