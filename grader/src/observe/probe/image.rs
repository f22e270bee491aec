//! A program with the probe in it: its symbols, and the line of each address.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::HashMap,
    fs,
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
};

use gimli::{DwarfSections, EndianSlice, LittleEndian};
use object::{Object, ObjectKind, ObjectSection, ObjectSymbol};

use crate::{
    observe::{build::Sources, process::Limits},
    rubric::Site,
};

/// What all the images of one submission share.
pub struct Code {
    /// Where the sources lie.
    pub root: PathBuf,
    pub sources: Rc<Sources>,
    /// The first line of each loop that has used up a step's whole time.
    pub endless_loops: RefCell<Vec<Site>>,
}

pub struct Image {
    pub path: PathBuf,
    pub limits: Limits,
    /// It is loaded at an address that the kernel chooses.
    pub is_movable: bool,
    symbols: HashMap<String, u64>,
    /// The code by which the grader makes a call. Any frame beyond it is of a `main` that was held.
    invoker: Range<u64>,
    debug: DwarfSections<Vec<u8>>,
    pub code: Rc<Code>,
}

impl Image {
    pub fn open(path: PathBuf, limits: Limits, code: Rc<Code>) -> anyhow::Result<Image> {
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
        let invoker = file.symbol_by_name("gofish_probe_invoke");
        let invoker =
            invoker.map_or(0..0, |symbol| symbol.address()..symbol.address() + symbol.size());
        let is_movable = file.kind() == ObjectKind::Dynamic;
        Ok(Image { path, limits, is_movable, symbols: symbols.collect(), invoker, debug, code })
    }

    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.symbols.get(name).copied()
    }

    /// For each stack of addresses in the file, the frames that lie in the submission's own code.
    pub fn stacks(&self, stacks: &[Vec<u64>]) -> anyhow::Result<Vec<Vec<Site>>> {
        let dwarf = self.debug.borrow(|bytes| EndianSlice::new(bytes, LittleEndian));
        let context = addr2line::Context::from_dwarf(dwarf)?;
        let sites = |addresses: &Vec<u64>| {
            let mut sites = Vec::new();
            for &address in addresses.iter().take_while(|address| !self.invoker.contains(address)) {
                let frame = context.find_frames(address).skip_all_loads()?.next()?;
                sites.extend(frame.and_then(|frame| {
                    let location = frame.location?;
                    let file = Path::new(location.file?).strip_prefix(&self.code.root).ok()?;
                    Some(Site {
                        function: frame.function?.raw_name().ok()?.into_owned(),
                        file: file.components().collect::<PathBuf>().display().to_string(),
                        line: location.line?,
                    })
                }));
            }
            Ok(sites)
        };
        stacks.iter().map(sites).collect()
    }
}
