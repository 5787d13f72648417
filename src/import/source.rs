//! A named file, folder or zip, wherever its bytes are.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::text::Text;
use crate::{Error, ErrorCode, Result};

/// The most bytes in one table, once unpacked.
pub(super) const MAX_TABLE_BYTES: u64 = 8 << 30;
/// The most bytes in a file that has to be held whole: a zip, a `.rtree` file or a pipe.
const MAX_HELD_BYTES: u64 = 2 << 30;
/// The most bytes in a workbook's parts once unpacked, and in its sheet as text.
pub(super) const MAX_WORKBOOK_BYTES: u64 = 512 << 20;
const MAX_ZIP_MEMBERS: usize = 20_000;

/// The first bytes of files that people bring and that are no tables, with what to say.
const FOREIGN: [(&[u8], &str); 11] = [
    (b"\xFD7zXZ", "is compressed with xz: unpack it first"),
    (b"BZh9", "is compressed with bzip2: unpack it first"),
    (b"\x28\xB5\x2F\xFD", "is compressed with zstd: unpack it first"),
    (b"SQLite format", "is an SQLite database: export the table as CSV"),
    (b"\x89PNG", PICTURE),
    (b"\xFF\xD8\xFF", PICTURE),
    (b"GIF8", PICTURE),
    (b"7z\xBC\xAF", "is a 7z archive: unpack it first"),
    (b"Rar!\x1A", "is a RAR archive: unpack it first"),
    (b"%PDF", "is a PDF document, not a table"),
    (crate::format::MAGIC, "is a .rtree file, not a table"),
];
const PICTURE: &str = "is a picture, not a table";
const ZIP: &[u8] = b"PK\x03\x04";
/// How an Excel workbook from before 2007 starts.
const XLS: &[u8] = b"\xD0\xCF\x11\xE0";

/// Something to read: a file (gzipped or not), a zip or a folder.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    body: Body,
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Debug)]
enum Body {
    Path(PathBuf),
    Bytes(Arc<[u8]>),
    Member(Archive, usize),
    Folder(Vec<Source>),
}

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

impl Source {
    fn new(name: impl Into<String>, body: Body) -> Self {
        Self { name: name.into(), body, encoding: None }
    }

    /// Bytes in memory. The name words messages, and tells apart files that have the same columns.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(name, Body::Bytes(bytes.into()))
    }

    /// A folder that holds these files, for where there is no file system.
    pub fn from_files(name: impl Into<String>, files: Vec<Self>) -> Self {
        Self::new(name, Body::Folder(files))
    }

    /// Everything that a stream gives, such as standard input.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self> {
        Ok(Self::from_bytes(name, hold(name, reader)?))
    }

    /// A file, a folder or a pipe.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let kind = fs::metadata(path).map_err(|error| unreadable(&name, error))?;
        if kind.is_file() || kind.is_dir() {
            return Ok(Self::new(name, Body::Path(path.into())));
        }
        Self::from_reader(&name, File::open(path).map_err(|error| unreadable(&name, error))?)
    }

    /// The name or path that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same, in the encoding that has this `label`, if one is given.
    pub(super) fn encoded(&self, label: Option<&str>) -> Result<Self> {
        let named = |label: &str| {
            let fault =
                || format!("there is no encoding \"{label}\": give one such as utf-8, windows-1252 or shift_jis");
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| ErrorCode::BadOption.because(fault()))
        };
        Ok(Self { encoding: label.map(named).transpose()?, ..self.clone() })
    }

    /// The last part of the name, in lower case and without `.gz`.
    pub(super) fn file_name(&self) -> String {
        let last = self.name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
        last.to_lowercase().trim_end_matches(".gz").into()
    }

    /// The bytes, if this is a `.rtree` file by its name or by its first bytes.
    pub fn packed(&self) -> Result<Option<Arc<[u8]>>> {
        let is_packed = self.folder().is_none()
            && !matches!(self.body, Body::Folder(_))
            && (self.name.to_lowercase().ends_with(".rtree") || self.starts_with(&crate::format::MAGIC[..6])?);
        is_packed.then(|| self.held()).transpose()
    }

    /// The files of a folder, or of a zip at any depth; `None` for a plain file.
    pub(super) fn members(&self) -> Result<Option<Vec<Self>>> {
        let mut members = if let Body::Folder(files) = &self.body {
            files.clone()
        } else if let Some(folder) = self.folder() {
            let entries = fs::read_dir(folder).map_err(|error| unreadable(&self.name, error))?;
            let files = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file());
            files.map(Self::open).collect::<Result<_>>()?
        } else if self.starts_with(ZIP)? || self.starts_with(b"PK\x05\x06")? {
            let archive = self.archive()?;
            if is_workbook(&archive) {
                return Ok(None);
            }
            let names = archive.file_names().enumerate().filter_map(|(at, name)| Some((at, name.ok()?)));
            let paths = names.map(|(at, name)| (at, format!("{}/{}", self.name, name.replace('\\', "/"))));
            let files = paths.filter(|(_, path)| !path.ends_with('/'));
            files.map(|(at, path)| Self::new(path, Body::Member(archive.clone(), at))).collect()
        } else {
            return Ok(None);
        };
        members.retain(|member| !member.file_name().starts_with('.'));
        members.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(Some(members))
    }

    fn archive(&self) -> Result<Archive> {
        let archive = ZipArchive::new(Cursor::new(self.held()?))
            .map_err(|error| self.fault(format!("is a damaged or incomplete zip ({error}): download it again")))?;
        if archive.len() > MAX_ZIP_MEMBERS {
            return Err(too_large(&self.name, format!("{MAX_ZIP_MEMBERS} files")));
        }
        Ok(archive)
    }

    /// The sheet of a workbook, as CSV.
    fn sheet(&self, size: u64) -> Result<Box<dyn Read>> {
        let archive = self.starts_with(ZIP)?.then(|| self.archive()).transpose()?;
        if archive.as_ref().is_some_and(|archive| !is_workbook(archive)) {
            return Err(self.fault("is a zip where a table is needed: unpack it"));
        }
        if archive.and_then(|archive| archive.decompressed_size()).unwrap_or(size.into()) > MAX_WORKBOOK_BYTES.into() {
            return Err(too_large(&self.name, megabytes(MAX_WORKBOOK_BYTES)));
        }
        #[cfg(feature = "workbooks")]
        return Ok(Box::new(Cursor::new(super::workbook::as_csv(self, &self.held()?)?)));
        #[cfg(not(feature = "workbooks"))]
        Err(self.fault("is a spreadsheet workbook: save it as CSV"))
    }

    /// Runs `job` on the file's text, of at most `limit` bytes. `progress` is told the share that has been read.
    pub(super) fn read<T>(&self, limit: u64, progress: &dyn Fn(f64), job: impl FnOnce(Text) -> Result<T>) -> Result<T> {
        self.raw(|reader, size| {
            if size > limit {
                return Err(too_large(&self.name, megabytes(limit)));
            }
            let mut bytes = BufReader::with_capacity(1 << 16, Watched { reader, done: 0, size, progress });
            let head = bytes.fill_buf().map_err(|error| unreadable(&self.name, error))?;
            if let Some((_, fault)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
                return Err(self.fault(fault));
            }
            let (mut bytes, encoding): (Box<dyn Read>, _) = match head {
                _ if head.starts_with(ZIP) || head.starts_with(XLS) => (self.sheet(size)?, Some(UTF_8)),
                #[cfg(feature = "parquet")]
                [b'P', b'A', b'R', b'1', ..] => {
                    (Box::new(super::parquet::Csv::open(self, self.held()?, limit)?), Some(UTF_8))
                }
                #[cfg(not(feature = "parquet"))]
                [b'P', b'A', b'R', b'1', ..] => return Err(self.fault("is a Parquet file: export it as CSV")),
                [0x1F, 0x8B, ..] => (Box::new(MultiGzDecoder::new(bytes)), self.encoding),
                _ => (Box::new(bytes), self.encoding),
            };
            job(Text::new(&self.name, &mut bytes, limit, encoding)?)
        })
    }

    /// An error whose sentence starts with the file's name.
    pub(super) fn fault(&self, fault: impl Display) -> Error {
        ErrorCode::BadFile.because(format!("{} {fault}", self.name))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Body::Path(path) = &self.body { Some(path) } else { None }
    }

    fn folder(&self) -> Option<&Path> {
        self.path().filter(|path| path.is_dir())
    }

    fn starts_with(&self, magic: &[u8]) -> Result<bool> {
        self.raw(|reader, _| Ok(hold(&self.name, reader.take(magic.len() as u64))? == magic))
    }

    fn held(&self) -> Result<Arc<[u8]>> {
        if let Body::Bytes(bytes) = &self.body {
            return Ok(bytes.clone());
        }
        self.raw(|reader, size| match size {
            0..=MAX_HELD_BYTES => Ok(hold(&self.name, reader)?.into()),
            _ => Err(too_large(&self.name, megabytes(MAX_HELD_BYTES))),
        })
    }

    /// Runs `job` on the bytes and the size that they claim.
    fn raw<T>(&self, job: impl FnOnce(&mut dyn Read, u64) -> Result<T>) -> Result<T> {
        match &self.body {
            Body::Bytes(bytes) => job(&mut &bytes[..], bytes.len() as u64),
            Body::Path(path) => {
                let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
                let (size, mut file) = opened.map_err(|error| unreadable(&self.name, error))?;
                job(&mut file, size)
            }
            Body::Folder(_) => Err(unreadable(&self.name, "it is a folder")),
            Body::Member(archive, at) => {
                let mut archive = archive.clone();
                let mut file = archive.by_index(*at).map_err(|error| unreadable(&self.name, error))?;
                let size = file.size();
                job(&mut file, size)
            }
        }
    }
}

fn is_workbook(archive: &Archive) -> bool {
    ["[Content_Types].xml", "content.xml"].iter().any(|name| archive.index_for_name(name).is_some())
}

struct Watched<'a> {
    reader: &'a mut dyn Read,
    done: u64,
    size: u64,
    progress: &'a dyn Fn(f64),
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.done += count as u64;
        (self.progress)((self.done as f64 / self.size.max(1) as f64).min(1.0));
        Ok(count)
    }
}

fn hold(name: &str, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_HELD_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() as u64 > MAX_HELD_BYTES { Err(too_large(name, megabytes(MAX_HELD_BYTES))) } else { Ok(bytes) }
}

pub(super) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes >> 20)
}

pub(super) fn too_large(name: &str, limit: impl Display) -> Error {
    ErrorCode::TooLarge.because(format!("{name} has more than {limit}, which is the limit"))
}

pub(super) fn unreadable(name: &str, error: impl Display) -> Error {
    ErrorCode::BadFile.because(format!("{name} cannot be read: {error}"))
}
