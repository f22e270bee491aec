//! The program's heap, as `c/heap.h` has noted it.

use super::{
    Error, Probe,
    mailbox::{Order, Word},
};
use crate::rubric::Site;

const BLOCK_LIMIT: usize = 8192;
const WORDS_IN_A_BLOCK: usize = 5;

/// Who frees a block that the grader allocates in the program.
#[derive(Clone, Copy)]
pub enum Owner {
    Program,
    Grader,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub start: u64,
    pub size: u64,
    /// The address to which `malloc` returned.
    pub allocated_at: u64,
    pub freed_at: Option<u64>,
}

impl Probe {
    /// From now on, blocks are noted.
    pub fn track_memory(&self) -> anyhow::Result<()> {
        self.set(Word::TracksMemory, &[1])
    }

    /// What new blocks and the stack of the next call hold.
    pub fn fill_new_memory(&self, filler: u8) -> anyhow::Result<()> {
        self.set(Word::Filler, &[filler.into()])
    }

    /// A block of zeros.
    pub fn allocate(&mut self, size: usize, owner: Owner) -> Result<u64, Error> {
        let order = match owner {
            Owner::Program => Order::Allocate,
            Owner::Grader => Order::AllocateKept,
        };
        self.serve(order, size as u64)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        self.serve(Order::Free, address).map(drop)
    }

    /// How many blocks were lost since the last count. One that holds `kept` is not lost.
    pub fn count_leaks(&mut self, kept: u64) -> Result<u64, Error> {
        self.serve(Order::CountLeaks, kept)
    }

    /// The block that has this address in it, whether it is in use or freed.
    pub fn block_at(&self, address: u64) -> Option<Block> {
        let count = BLOCK_LIMIT.min(self.word(Word::BlockCount) as usize);
        let words = self.memory.words(self.word(Word::Blocks), WORDS_IN_A_BLOCK * count)?;
        let blocks = words.as_chunks::<WORDS_IN_A_BLOCK>().0.iter();
        let mut blocks = blocks.map(|&[start, size, allocated_at, freed_at, _]| Block {
            start,
            size,
            allocated_at,
            freed_at: (freed_at != 0).then_some(freed_at),
        });
        blocks.find(|block| address.wrapping_sub(block.start) < block.size.max(1))
    }

    /// The line of the call that returns to this address, if it is the submission's.
    pub fn line_of_the_call(&self, return_address: u64) -> anyhow::Result<Vec<Site>> {
        self.sites_of(&[return_address.wrapping_sub(1)])
    }

    /// Whether `address` lay on the stack of the last call, which has returned.
    pub fn was_on_the_stack(&self, address: u64) -> bool {
        let top = self.word(Word::StackTop);
        (top.saturating_sub(1 << 20)..top).contains(&address)
    }
}
