//! Files that a command writes. None of them may be one that it reads, by any path or link.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, ensure};
use rectree::ErrorCode;
use same_file::Handle;

/// The files that the targets will replace. Every input passes [`check_input`], so no command has to list its own.
static REPLACED: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// Refuses to read a target or standard output. `-` is standard input.
pub fn check_input(path: &Path) -> rectree::Result<()> {
    let is_stream = path == Path::new("-");
    // Opening a pipe would wait for its other end.
    let input =
        if is_stream { Handle::stdin().ok() } else { path.is_file().then(|| Handle::from_path(path).ok()).flatten() };
    let is_written = |input: Handle| {
        let is_file = input.as_file().metadata().is_ok_and(|kind| kind.is_file());
        let is_replaced = REPLACED.lock().is_ok_and(|targets| targets.contains(&input));
        is_file && (is_replaced || Handle::stdout().is_ok_and(|out| out == input))
    };
    if input.is_some_and(is_written) {
        let name = if is_stream { "standard input".into() } else { path.display().to_string() };
        return Err(
            ErrorCode::BadFile.because(format!("{name} is both an input and the output: write to another file"))
        );
    }
    Ok(())
}

/// A file that is replaced in one step, or not at all.
pub struct Target {
    name: String,
    path: PathBuf,
    /// A device or a pipe, which must be written to and not replaced.
    is_stream: bool,
}

impl Target {
    /// Call it before any input is read. It fails before the long work if the file cannot be written.
    pub fn prepare(path: &Path) -> anyhow::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|kind| !kind.is_file());
        let real = if is_stream { path.into() } else { path.canonicalize().or_else(|_| std::path::absolute(path))? };
        let target = Self { name: path.display().to_string(), path: real, is_stream };
        target.check(path).with_context(|| target.fault())?;
        Ok(target)
    }

    fn check(&self, given: &Path) -> anyhow::Result<()> {
        ensure!(!self.path.is_dir(), "it is a folder");
        if !self.is_stream {
            ensure!(self.folder().is_dir(), "there is no folder {}", given.parent().unwrap_or(given).display());
            self.draft()?;
            REPLACED.lock().expect("nothing panics with the lock").extend(Handle::from_path(&self.path));
        }
        Ok(())
    }

    pub fn replace(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let written = if self.is_stream { std::fs::write(&self.path, bytes) } else { self.swap_in(bytes) };
        written.with_context(|| self.fault())
    }

    fn swap_in(&self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = self.draft()?;
        if let Ok(existing) = self.path.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        // Windows does not replace a file that is open.
        REPLACED.lock().expect("nothing panics with the lock").clear();
        draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        // Made as any file is, since a web server must be able to read it.
        tempfile::Builder::new().make_in(self.folder(), |path| std::fs::File::create_new(path))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn fault(&self) -> String {
        format!("{} cannot be written", self.name)
    }
}
