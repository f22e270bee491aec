//! The mistakes that students often make, each with a next step. No step gives a solution's code.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Slip {
    NodeOnTheStack,
    StaticNode,
    FreedNodeInTheList,
    ListInACircle,
    NextNeverSet,
    SizeOfAPointer,
    UseAfterFree,
    DoubleFree,
    OutOfBounds,
    NullPointer,
    ReturnsALocal,
    Uninitialised,
    Leak,
    StaleCount,
    EndlessLoop,
    MissingReturn,
    DigitForZero,
    TenHasNoRoom,
    TenIsTwoCharacters,
    TenIsRefused,
    InputLeftUnread,
}

impl Slip {
    /// After one of these, any code that walks the hand may go wrong.
    pub const BREAK_THE_LIST: [Slip; 4] =
        [Slip::NodeOnTheStack, Slip::StaticNode, Slip::FreedNodeInTheList, Slip::ListInACircle];

    pub fn help(self) -> &'static str {
        match self {
            Slip::NodeOnTheStack => {
                "A local variable is on the stack, and is gone when its function returns. Get each node from malloc."
            }
            Slip::StaticNode => {
                "A static variable exists only once, so every call uses the same node. Get a new node from malloc in each call."
            }
            Slip::FreedNodeInTheList => {
                "Following this pointer is a use after free. Free a node only when its card leaves the hand, and make the pointer that led to it skip it."
            }
            Slip::ListInACircle => {
                "A node's next points to itself or to an earlier node. The last node's next must be NULL. Check the order in which you set the pointers."
            }
            Slip::NextNeverSet => {
                "malloc does not clear memory. Set next in every new node. In the last node it must be NULL."
            }
            Slip::SizeOfAPointer => {
                "sizeof a pointer is 8, whatever it points to. Give malloc the sizeof the whole node."
            }
            Slip::UseAfterFree => {
                "After a node is freed, you may not read its card or its next. Copy what you need into local variables before the node is freed or removed."
            }
            Slip::DoubleFree => {
                "Free each node once. Check whether a function that you call has already freed it."
            }
            Slip::OutOfBounds => {
                "An array of n items has the indexes 0 to n - 1, and a string needs one more for its '\\0'. Check the index and the size."
            }
            Slip::NullPointer => {
                "A pointer on this line is NULL. Test it before you follow it. It is usually an empty hand, the end of the list or an empty deck."
            }
            Slip::ReturnsALocal => {
                "A local variable is gone when its function returns. Return a pointer to something that lasts, such as a card in the deck."
            }
            Slip::Uninitialised => {
                "Local variables and memory from malloc start with random values. Give each one a value before you read it."
            }
            Slip::Leak => "Free each node when its card leaves the hand.",
            Slip::StaleCount => {
                "The count is out of date. Update it on every path that adds or removes a card, exactly once for each card."
            }
            Slip::EndlessLoop => {
                "This loop never ends. Check that every pass changes what its condition tests, for example by moving to the next node."
            }
            Slip::MissingReturn => {
                "Every path through the function must end in a return with a value."
            }
            Slip::DigitForZero => "The character '0' is the number 48. Write 0 without quotes.",
            Slip::TenHasNoRoom => {
                "\"10\" needs three chars, with its final '\\0'. Keep a ten as one letter, or make the array longer."
            }
            Slip::TenIsRefused => {
                "A player sees 10 in the hand, and types 10. Turn that into the rank that your cards use for a ten."
            }
            Slip::InputLeftUnread => {
                "%c and getchar read one character. The rest of the line, such as the Enter or the 0 of 10, waits for the next read. Read a whole word or line each time."
            }
            Slip::TenIsTwoCharacters => {
                "%c and getchar read one character, but 10 is two. Read a whole word or line, and then turn it into a rank."
            }
        }
    }
}
