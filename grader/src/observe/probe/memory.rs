//! A running program's memory.

use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
    fs::File,
    io,
    os::unix::fs::FileExt,
};

use rustix::process::Pid;

use super::{Error, wrong};
use crate::observe::build::declarations::{Integer, POINTER_SIZE};

/// The longest text that is read through a pointer.
const TEXT_LIMIT: u64 = 40;
/// No more than a page, so that a block is either all there or not at all.
const BLOCK: u64 = 2048;

/// Each read gives `None` for an address that the program does not have.
pub struct Memory {
    file: File,
    /// What has been read since the program last ran. A hand is many small reads close together.
    blocks: RefCell<BTreeMap<u64, Vec<u8>>>,
}

impl Memory {
    pub fn of(process: Pid) -> io::Result<Memory> {
        let file = File::options().read(true).write(true).open(format!("/proc/{process}/mem"))?;
        Ok(Memory { file, blocks: RefCell::default() })
    }

    /// To be called whenever the program may have run.
    pub fn forget(&self) {
        self.blocks.borrow_mut().clear();
    }

    pub fn bytes(&self, address: u64, size: usize) -> Option<Vec<u8>> {
        let (mut blocks, mut bytes) = (self.blocks.borrow_mut(), Vec::with_capacity(size));
        while bytes.len() < size {
            let next = address.checked_add(bytes.len() as u64)?;
            let block = match blocks.entry(next / BLOCK) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let mut block = vec![0; BLOCK as usize];
                    self.file.read_exact_at(&mut block, next - next % BLOCK).ok()?;
                    new.insert(block)
                }
            };
            let rest = &block[(next % BLOCK) as usize..];
            bytes.extend(&rest[..rest.len().min(size - bytes.len())]);
        }
        Some(bytes)
    }

    pub fn words(&self, address: u64, count: usize) -> Option<Vec<u64>> {
        let bytes = self.bytes(address, 8 * count)?;
        Some(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
    }

    pub fn pointer(&self, address: u64) -> Option<u64> {
        Some(u64::from_le_bytes(self.bytes(address, POINTER_SIZE)?.try_into().ok()?))
    }

    pub fn integer(&self, address: u64, kind: &Integer) -> Option<i64> {
        let mut word = [0; 8];
        word[..kind.size].copy_from_slice(&self.bytes(address, kind.size)?);
        Some(narrow(i64::from_le_bytes(word), kind))
    }

    /// A C string, without its NUL.
    pub fn text(&self, address: u64) -> Option<Vec<u8>> {
        let letter = |place| Some(self.bytes(address.checked_add(place)?, 1)?[0]);
        letter(0)?;
        Some((0..TEXT_LIMIT).map_while(letter).take_while(|&letter| letter != 0).collect())
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<(), Error> {
        self.forget();
        self.file.write_all_at(bytes, address).map_err(|error| match error.raw_os_error() {
            // `/proc` gives these for an address that the program does not have.
            Some(libc::EIO | libc::EINVAL) => wrong("it leaves an invalid pointer"),
            _ => error.into(),
        })
    }

    pub fn write_pointer(&self, address: u64, target: u64) -> Result<(), Error> {
        self.write(address, &target.to_le_bytes())
    }
}

/// The value that a register holds as this type. Its higher bits may be anything.
pub fn narrow(word: i64, kind: &Integer) -> i64 {
    let spare_bits = 64 - 8 * kind.size;
    let shifted = word << spare_bits;
    if kind.is_signed { shifted >> spare_bits } else { (shifted as u64 >> spare_bits) as i64 }
}
