//! A replay on disk: one JSON object in gzip, described in `docs/viewing.md`.
//!
//! The *header* is the object's `format` and `version`. It is read first and alone, so that a file
//! from a later release is refused by name whatever else in it has changed.

use std::fs::File;
use std::io::{BufWriter, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::Replay;

const FORMAT: &str = "wargame-replay";
/// Version 1 had only the official dice, and is read as it is.
const VERSION: u32 = 2;
/// The most JSON that is read. A game of 2000 steps with 100 orders in each takes 2 MB.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: &'a str,
    version: u32,
    #[serde(flatten)]
    replay: &'a Replay,
}

impl Replay {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        gzipped_json(&Stored { format: FORMAT, version: VERSION, replay: self })
    }

    pub fn load(path: &Path) -> Result<Self> {
        let read = || Self::read(File::open(path)?);
        read().with_context(|| format!("cannot read the replay {}", path.display()))
    }

    pub fn read(gzip: impl Read) -> Result<Self> {
        let mut json = Vec::new();
        let mut text = GzDecoder::new(gzip).take(MAX_BYTES + 1);
        text.read_to_end(&mut json).context("it is not a whole gzip file")?;
        ensure!(text.limit() > 0, "it unpacks to more than {} MB", MAX_BYTES >> 20);
        Self::from_json(&json)
    }

    /// Reads what a replay file unpacks to.
    pub fn from_json(json: &[u8]) -> Result<Self> {
        let Header { format, version } =
            serde_json::from_slice(json).context("it is not a replay")?;
        ensure!(format == FORMAT, "it is not a replay: its format is {format:?}");
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this release reads 1 to {VERSION}"
        );
        serde_json::from_slice(json).context("it is damaged")
    }
}

pub(crate) fn gzipped_json(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut json = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(4)));
    serde_json::to_writer(&mut json, value)?;
    Ok(json.into_inner()?.finish()?)
}
