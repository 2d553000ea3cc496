//! Waits for a change to the sources of a site.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::site::config;
use crate::site::sources::{CONTENT, TEMPLATES, is_ignored};
use crate::source::Source;

/// An editor's save is several events. It is over when this long has passed without one.
const QUIET: Duration = Duration::from_millis(40);
/// Files that never stop changing must not hold the build back for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Watcher {
    site: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The files that puzzles have read.
    others: BTreeSet<PathBuf>,
}

impl Watcher {
    /// The rest of the folder may be huge, as `.git` and `target` are, so it is not watched.
    pub fn new(site: &Path) -> notify::Result<Self> {
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        watcher.watch(site, RecursiveMode::NonRecursive)?;
        for folder in [CONTENT, TEMPLATES].map(|name| site.join(name)).iter().filter(|folder| folder.is_dir())
        {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { site: site.to_owned(), watcher, events, others: BTreeSet::new() })
    }

    pub fn also_watch<'a>(&mut self, sources: impl Iterator<Item = &'a Source>) {
        let names: BTreeSet<&str> = sources.map(Source::name).collect();
        for file in names.into_iter().filter_map(|name| self.site.join(name).canonicalize().ok()) {
            let is_elsewhere = file.starts_with(&self.site) && !self.is_source(&file);
            if let Some(folder) = file.parent().filter(|folder| is_elsewhere && *folder != self.site) {
                // If this fails, the file is still read again whenever a page is saved.
                let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
            self.others.extend(is_elsewhere.then_some(file));
        }
    }

    /// Gives `false` when no more changes can come.
    pub fn wait_for_change(&mut self) -> bool {
        loop {
            let Ok(event) = self.events.recv() else { return false };
            if self.take(event) {
                break;
            }
        }
        let (first, mut last) = (Instant::now(), Instant::now());
        while let Some(left) = QUIET.checked_sub(last.elapsed()).filter(|_| first.elapsed() < LONGEST_WAIT) {
            if self.events.recv_timeout(left).is_ok_and(|event| self.take(event)) {
                last = Instant::now();
            }
        }
        true
    }

    /// Whether an event calls for a build. A build's own reading is reported too, and does not.
    fn take(&mut self, event: notify::Result<Event>) -> bool {
        let Ok(event) = event else { return false };
        if matches!(
            event.kind,
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime))
        ) {
            return false;
        }
        let is_top_folder =
            |path: &&PathBuf| [CONTENT, TEMPLATES].iter().any(|name| **path == self.site.join(name));
        if let Some(folder) = event.paths.iter().find(is_top_folder).filter(|folder| folder.is_dir()) {
            // It may be new, or have been replaced.
            let _ = self.watcher.watch(folder, RecursiveMode::Recursive);
        }
        event.need_rescan() || event.paths.iter().any(|path| self.is_source(path))
    }

    fn is_source(&self, path: &Path) -> bool {
        let Ok(name) = path.strip_prefix(&self.site) else { return false };
        let is_listed = [CONTENT, TEMPLATES, config::FILE].iter().any(|top| name.starts_with(top));
        (is_listed && !name.iter().any(|part| is_ignored(&part.to_string_lossy())))
            || self.others.contains(path)
    }
}
