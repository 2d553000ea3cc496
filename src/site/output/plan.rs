//! What must change in an output folder. Making the plan changes nothing.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Folder;
use super::manifest::{Digest, Manifest, digest, digest_of_file};
use crate::host::files::unreadable;
use crate::site::files::{Content, Files};
use crate::site::links::split;
use crate::source::{Diagnostic, Error, Result};

/// No common file system takes a longer name.
const MAX_NAME_BYTES: usize = 255;

pub struct Plan<'a> {
    pub before: Manifest,
    pub after: Manifest,
    pub changed: Vec<(&'a str, &'a Content)>,
    /// The folders that the changed files go in.
    pub folders: BTreeSet<&'a str>,
    /// Files that an earlier build wrote, that nobody has changed since, and that the site no longer has.
    pub stale: BTreeSet<String>,
}

impl<'a> Plan<'a> {
    pub fn new(output: &Folder, files: &'a Files, before: Manifest) -> Result<Self> {
        let is_stale = |(path, written): &&(String, Digest)| {
            files.get(path).is_none()
                && is_plain_file(&output.path, path)
                && digest_of_file(&output.path.join(path)).ok() == Some(*written)
        };
        let stale: BTreeSet<String> =
            before.0.iter().filter(is_stale).map(|(path, _)| path.clone()).collect();
        let ours = before.0.iter().map(|&(_, digest)| digest).collect();
        let survey = Survey { output, before: &before, stale: &stale, ours };
        let files: Vec<(&str, &Content)> = files.iter().collect();
        let above = |&(path, _): &(&'a str, _)| path.match_indices('/').map(|(at, _)| &path[..at]);
        let all_folders: BTreeSet<&str> = files.iter().flat_map(above).collect();
        Error::gather(all_folders.iter().filter_map(|folder| survey.folder(folder).err()))?;
        let states: Vec<_> = files.par_iter().map(|&(path, content)| survey.file(path, content)).collect();
        Error::gather(states.iter().filter_map(|state| state.as_ref().err().cloned()))?;
        let (mut after, mut changed) = (Vec::new(), Vec::new());
        for (&(path, content), (digest, is_current)) in files.iter().zip(states.into_iter().flatten()) {
            after.push((path.to_owned(), digest));
            changed.extend((!is_current).then_some((path, content)));
        }
        let folders: BTreeSet<&str> = changed.iter().map(|(path, _)| split(path).0).collect();
        let touched: BTreeSet<&str> =
            stale.iter().map(|path| split(path).0).chain(folders.iter().copied()).collect();
        Error::gather(touched.into_iter().filter_map(|folder| survey.writable(folder).err()))?;
        Ok(Self { before, after: Manifest(after.into_iter().collect()), changed, folders, stale })
    }
}

/// Whether `path` is a file that is reached through no link.
fn is_plain_file(top: &Path, path: &str) -> bool {
    let kind = |path: &Path| top.join(path).symlink_metadata().map(|about| about.file_type());
    kind(Path::new(path)).is_ok_and(|kind| kind.is_file())
        && Path::new(path).ancestors().skip(1).all(|folder| kind(folder).is_ok_and(|kind| kind.is_dir()))
}

struct Survey<'a> {
    output: &'a Folder,
    before: &'a Manifest,
    stale: &'a BTreeSet<String>,
    /// By content too, for a page that was renamed in letter case where the disk ignores that.
    ours: FxHashSet<Digest>,
}

impl Survey<'_> {
    fn folder(&self, path: &str) -> Result<()> {
        match self.output.path.join(path).symlink_metadata() {
            Ok(about) if about.is_symlink() => {
                Err(self.refusal(path, "it is a link, which may lead out of the output folder"))
            }
            Ok(about) if !about.is_dir() && !self.stale.contains(path) => {
                Err(self.refusal(path, "a file is in the way"))
            }
            _ => Ok(()),
        }
    }

    fn writable(&self, folder: &str) -> Result<()> {
        let nearest = self.output.path.join(folder).ancestors().find_map(|folder| folder.metadata().ok());
        // On Windows the flag means nothing for a folder.
        if cfg!(unix) && nearest.is_some_and(|about| about.permissions().readonly()) {
            let error = Diagnostic::error(format!(
                "cannot write to {}: it is read-only",
                self.output.shown.join(folder).display()
            ));
            return Err(error.help("allow writing to it, or choose another folder with `--output`").into());
        }
        Ok(())
    }

    /// The digest of a file of the site, and whether the folder has it already.
    fn file(&self, path: &str, content: &Content) -> Result<(Digest, bool)> {
        let wanted = match content {
            Content::Made(bytes) => digest(bytes),
            Content::Copied(source) => {
                digest_of_file(source).map_err(|error| unreadable(&format!("content/{path}"), &error))?
            }
        };
        if split(path).1.len() > MAX_NAME_BYTES {
            let error = Diagnostic::error(format!("the name of {path} is too long for a file"));
            return Err(error.help("shorten the name of the page, or the id of the figure").into());
        }
        let file = self.output.path.join(path);
        let Ok(about) = file.symlink_metadata() else { return Ok((wanted, false)) };
        let found = about.is_file().then(|| digest_of_file(&file).ok()).flatten();
        let is_listed = self.before.lists(path);
        let is_ours = match found {
            _ if about.is_dir() => self.holds_only_stale(&file),
            Some(found) => is_listed || found == wanted || self.ours.contains(&found),
            None => is_listed,
        };
        if is_ours {
            Ok((wanted, is_listed && found == Some(wanted)))
        } else {
            Err(self.refusal(path, "something that puzzlepress did not write is there"))
        }
    }

    fn holds_only_stale(&self, folder: &Path) -> bool {
        let inside =
            walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
        let mut paths = inside
            .map(|entry| {
                entry
                    .path()
                    .strip_prefix(&self.output.path)
                    .map(|path| path.to_string_lossy().replace('\\', "/"))
            })
            .peekable();
        paths.peek().is_some() && paths.all(|path| path.is_ok_and(|path| self.stale.contains(&path)))
    }

    fn refusal(&self, path: &str, reason: &str) -> Error {
        let error =
            Diagnostic::error(format!("cannot write {}: {reason}", self.output.shown.join(path).display()));
        error.help("move it away, or choose another folder with `--output`; nothing has been changed").into()
    }
}
