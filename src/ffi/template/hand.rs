//! A player's linked list. All of its pointer work is here.

use std::ptr::{self, NonNull};

use super::{
    card::{Face, TemplateCard},
    player::TemplatePlayer,
};
use crate::{Card, Rank, RankSet};

/// One node of a hand. Each comes from its own malloc(), so a caller may build,
/// walk and free() a list itself.
#[repr(C)]
pub struct TemplateHand {
    /// This node's card.
    pub top: TemplateCard,
    /// The next node, or NULL after the last.
    pub next: *mut TemplateHand,
}

/// A live node of a [`Hand`]. There is one such value for a node, so freeing it ends all use.
#[derive(PartialEq)]
struct Node(NonNull<TemplateHand>);

impl Node {
    fn allocate(card: Card) -> Option<Node> {
        // SAFETY: `malloc` has no preconditions.
        let node = NonNull::new(unsafe { libc::malloc(size_of::<TemplateHand>()) })?.cast();
        // SAFETY: the block is new, and `malloc` sized and aligned it for a node.
        unsafe { node.write(TemplateHand { top: card.into(), next: ptr::null_mut() }) };
        Some(Node(node))
    }

    fn card(&self) -> Face {
        // SAFETY: the node is live.
        unsafe { TemplateCard::read(&raw const (*self.0.as_ptr()).top) }
    }

    /// # Safety
    /// No list leads to the node once the hand is relinked.
    unsafe fn free(self) {
        // SAFETY: the node came from `malloc`, and the caller promises that nothing will reach it.
        unsafe { libc::free(self.0.as_ptr().cast()) }
    }
}

/// A player's list, walked once and found to end within 52 nodes.
///
/// The nodes are indexed on the stack, so nothing but a new node can fail to be allocated.
pub(super) struct Hand<'player> {
    pub(super) player: &'player mut TemplatePlayer,
    nodes: [Option<Node>; Card::COUNT],
}

const NO_NODES: [Option<Node>; Card::COUNT] = [const { None }; Card::COUNT];

impl<'player> Hand<'player> {
    /// `None` for NULL, and for a list that is too long or circular.
    ///
    /// # Safety
    /// `player` is NULL or a player that nothing else uses meanwhile, whose nodes came from `malloc`.
    pub(super) unsafe fn of(player: *mut TemplatePlayer) -> Option<Self> {
        // SAFETY: the caller's promise.
        let player = unsafe { player.as_mut() }?;
        let mut nodes = NO_NODES;
        let mut next = player.card_list;
        for slot in &mut nodes {
            let Some(node) = NonNull::new(next) else { break };
            *slot = Some(Node(node));
            // SAFETY: the caller promises that each link is NULL or a live node.
            next = unsafe { (*node.as_ptr()).next };
        }
        next.is_null().then_some(Hand { player, nodes })
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().map_while(Option::as_ref)
    }

    fn len(&self) -> usize {
        self.nodes().count()
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Face> {
        self.nodes().map(Node::card)
    }

    pub(super) fn ranks(&self) -> RankSet {
        self.cards().filter_map(|card| card.rank).collect()
    }

    pub(super) fn count(&self, rank: Rank) -> usize {
        self.cards().filter(|card| card.rank == Some(rank)).count()
    }

    /// Appends all of `cards`, or none of them.
    pub(super) fn append(&mut self, cards: &[Card]) -> Option<()> {
        let len = self.len();
        let slots = self.nodes.get_mut(len..len + cards.len())?;
        for (slot, &card) in slots.iter_mut().zip(cards) {
            *slot = Node::allocate(card);
        }
        if slots.contains(&None) {
            for node in slots.iter_mut().filter_map(Option::take) {
                // SAFETY: the node is new, and was never linked.
                unsafe { node.free() };
            }
            return None;
        }
        self.relink();
        Some(())
    }

    /// Frees the first `most` nodes whose card `matches`.
    pub(super) fn discard(&mut self, most: usize, matches: impl Fn(Face) -> bool) {
        // SAFETY: `extract` links only the nodes that it keeps.
        self.extract(most, matches, |node| unsafe { node.free() });
    }

    /// Moves every node of `rank` to the end of `taker`, and counts them.
    pub(super) fn give(&mut self, rank: Rank, taker: &mut Hand) -> Option<usize> {
        let (count, mut end) = (self.count(rank), taker.len());
        // Lists that share any node share their last one, as after `*dest = *src`.
        let entangled = end > 0 && self.nodes().last() == taker.nodes().last();
        if entangled || end + count > Card::COUNT {
            return None;
        }
        let receive = |node| {
            taker.nodes[end] = Some(node);
            end += 1;
        };
        self.extract(count, |card| card.rank == Some(rank), receive);
        taker.relink();
        Some(count)
    }

    fn extract(
        &mut self,
        mut most: usize,
        matches: impl Fn(Face) -> bool,
        mut take: impl FnMut(Node),
    ) {
        let mut kept = 0;
        for node in std::mem::replace(&mut self.nodes, NO_NODES).into_iter().flatten() {
            if most > 0 && matches(node.card()) {
                most -= 1;
                take(node);
            } else {
                self.nodes[kept] = Some(node);
                kept += 1;
            }
        }
        self.relink();
    }

    /// Makes the player's list and `hand_size` say what `nodes` says.
    fn relink(&mut self) {
        let mut next = ptr::null_mut();
        for Node(node) in self.nodes.iter().rev().flatten() {
            // SAFETY: the node is live.
            unsafe { (*node.as_ptr()).next = next };
            next = node.as_ptr();
        }
        self.player.card_list = next;
        self.player.hand_size = self.len();
    }
}
