//! A program with the probe in it: its symbols, and the line of each address.

use std::{
    borrow::Cow,
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use gimli::{DwarfSections, EndianSlice, LittleEndian};
use object::{Object, ObjectKind, ObjectSection, ObjectSymbol};

use crate::{process::Limits, rubric::Site};

pub struct Image {
    pub path: PathBuf,
    pub limits: Limits,
    /// It is loaded at an address that the kernel chooses.
    pub is_movable: bool,
    symbols: HashMap<String, u64>,
    debug: DwarfSections<Vec<u8>>,
    /// Where the submission's sources lie.
    root: PathBuf,
}

impl Image {
    pub fn open(path: PathBuf, limits: Limits, root: &Path) -> anyhow::Result<Image> {
        let bytes = fs::read(&path)?;
        let file = object::File::parse(&*bytes)?;
        let defined = file.symbols().filter(|symbol| symbol.is_definition());
        let symbols =
            defined.filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address())));
        let debug = DwarfSections::load(|id| {
            let section = file.section_by_name(id.name());
            section
                .map_or(Ok(Vec::new()), |section| section.uncompressed_data().map(Cow::into_owned))
        })?;
        let is_movable = file.kind() == ObjectKind::Dynamic;
        Ok(Image {
            path,
            limits,
            is_movable,
            symbols: symbols.collect(),
            debug,
            root: root.to_owned(),
        })
    }

    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.symbols.get(name).copied()
    }

    /// Those of these addresses in the file that lie in the submission's own code.
    pub fn sites(&self, addresses: &[u64]) -> anyhow::Result<Vec<Site>> {
        let dwarf = self.debug.borrow(|bytes| EndianSlice::new(bytes, LittleEndian));
        let context = addr2line::Context::from_dwarf(dwarf)?;
        let mut sites = Vec::new();
        for &address in addresses {
            let frame = context.find_frames(address).skip_all_loads()?.next()?;
            sites.extend(frame.and_then(|frame| {
                let location = frame.location?;
                let file = Path::new(location.file?).strip_prefix(&self.root).ok()?;
                Some(Site {
                    function: frame.function?.raw_name().ok()?.into_owned(),
                    file: file.components().collect::<PathBuf>().display().to_string(),
                    line: location.line?,
                })
            }));
        }
        Ok(sites)
    }
}
