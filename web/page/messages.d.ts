// Generated from the Rust types by: UPDATE_TYPES=1 cargo test -p gofish-web typescript

/**
 * A request that may change the room.
 */
export type Action = { "type": "ask", at: Moment, target: Seat, rank: Rank, } | { "type": "hint", at: Moment, } | { "type": "resume" } | { "type": "call_bot", person: Id, } | { "type": "rename", name: string, } | { "type": "claim", person: Id | null, } | { "type": "answer_claim", claimant: Id, is_approved: boolean, } | { "type": "start", after_game: number, } | HostAction;

/**
 * An ask, judged by what the asker knew then.
 */
export type Advice = {
/**
 * Its chance of a hit, in percent.
 */
percent: number,
/**
 * What the expert would have asked.
 */
expert: Ask,
/**
 * That ask's chance of a hit.
 */
expert_percent: number,
/**
 * Whether the asker took a hint for it.
 */
hinted: boolean,
/**
 * Its odds, what it gave away, and the expert's ask, in that order.
 */
lines: Array<Line>, };

/**
 * A move: "`target`, have you any of `rank`?"
 */
export type Ask = {
/**
 * Who is asked.
 */
target: Seat,
/**
 * What is asked for.
 */
rank: Rank, };

/**
 * Cards that were laid down.
 */
export type Book = {
/**
 * By whom.
 */
seat: Seat,
/**
 * Of which rank.
 */
rank: Rank,
/**
 * Four of them, or a pair.
 */
cards: CardSet, };

/**
 * How many cards of a rank make a book.
 */
export type BookSize = "four" | "pair";

/**
 * One of the 52 cards, ordered by rank and then by suit.
 *
 * ```
 * use gofish::{Card, Rank, Suit};
 *
 * let card: Card = "th".parse()?;
 * assert_eq!(card, Card::new(Rank::TEN, Suit::Hearts));
 * assert_eq!(card.to_string(), "10H");
 * # Ok::<(), gofish::ParseCardError>(())
 * ```
 */
export type Card = string;

/**
 * A set of cards in one machine word, four bits a rank.
 *
 * ```
 * use gofish::{Card, CardSet, Rank};
 *
 * let hand: CardSet = ["5C", "9C", "5D"].iter().map(|name| name.parse::<Card>()).collect::<Result<_, _>>()?;
 * assert_eq!(hand.of_rank(Rank::FIVE).len(), 2);
 * assert_eq!(hand.ranks().len(), 2);
 * # Ok::<(), gofish::ParseCardError>(())
 * ```
 */
export type CardSet = Array<Card>;

export type Catalogue = { levels: Array<Opponent>, presets: Array<PresetChoice>, rules: Array<RuleMenu>, timers: Array<number>, help: Help, help_for_a_child: Help,
/**
 * From twos to aces.
 */
ranks: Array<RankNames>, hint_cost: number,
/**
 * For a page that was opened on loopback, to give to other devices.
 */
shared_link: string | null, };

export type Chair = { id: Id, name: string, bot: Level | null, };

export type Claim = { claimant: Id, holder: Id, };

/**
 * A card taken from the pool after a miss.
 */
export type Draw = {
/**
 * `None` if the viewer may not see it.
 */
card: Card | null,
/**
 * It is of the rank asked for, and earns another turn.
 */
lucky: boolean, };

/**
 * What running out of cards does.
 */
export type EmptyHand = "draws_one" | "ends_game";

/**
 * When play stops. The last book always ends it.
 */
export type Ending = "leader_uncatchable" | "all_books" | "pool_empty";

export type Entrance = { "type": "join", name: string, } | { "type": "claim", name: string, } | { "type": "come_back" } | { "type": "take_back" } | { "type": "link", key: string, gives_up_own_place: boolean, };

/**
 * An ask and its answer.
 */
export type Exchange = {
/**
 * Who asked.
 */
asker: Seat,
/**
 * Who was asked.
 */
target: Seat,
/**
 * For what.
 */
rank: Rank,
/**
 * What was handed over: nothing for "Go fish".
 */
given: CardSet,
/**
 * What the asker fished, if the pool had a card.
 */
draw: Draw | null,
/**
 * What it did to the viewer's hand.
 */
impact: Impact,
/**
 * "Got any sevens?"
 */
question: string,
/**
 * "Yes, two." or "Go fish!"
 */
answer: string,
/**
 * What came of it, addressed to the viewer.
 */
upshot: Line, };

/**
 * A milestone that somebody reached.
 */
export type Feat = {
/**
 * The number of the scene in which they did.
 */
scene: number,
/**
 * Who.
 */
seat: Seat,
/**
 * What.
 */
milestone: Milestone, };

/**
 * The result of a game.
 */
export type Finish = {
/**
 * Who won, addressed to the viewer.
 */
headline: Line,
/**
 * Why the game ended.
 */
reason: string,
/**
 * More than one in a tie.
 */
winners: Array<Seat>,
/**
 * Each person's.
 */
scores: Array<Score>, };

/**
 * A browser posts a list of them to `places`.
 */
export type HeldPlace = { code: string, token: string, };

/**
 * A socket's first message.
 */
export type Hello = { "type": "make", name: string, opponent: Level | null, young_child: boolean, } | { "type": "enter", code: string, token: string | null, otherwise: Entrance | null, } | { "type": "leave", code: string, token: string, };

/**
 * The rules in words. Each step is one sentence.
 */
export type Help = {
/**
 * What to ask for.
 */
ask: string,
/**
 * What follows a hit.
 */
hit: string,
/**
 * What follows a miss.
 */
miss: string,
/**
 * What is laid down.
 */
book: string,
/**
 * The number of cards in that.
 */
book_size: number,
/**
 * What earns another turn, if anything does.
 */
again: string | null,
/**
 * When the game ends, and who wins.
 */
end: string,
/**
 * How to play well.
 */
tip: string,
/**
 * What each thing is worth in a score.
 */
points: Array<ScorePart>, };

export type HighScore = { name: string, score: number, against: string | null,
/**
 * The name of its list.
 */
rules: string, hinted: boolean,
/**
 * None in a row from schema 1.
 */
key: string | null, };

/**
 * Help for the mover, from what their seat knows.
 */
export type Hint = {
/**
 * What the expert would ask.
 */
ask: Ask,
/**
 * Why, in one line with no name in it.
 */
reason: string,
/**
 * For every legal ask.
 */
odds: Array<Odds>, };

export type HostAction = { "type": "to_lobby" } | { "type": "add_bot", level: Level, } | { "type": "set_bot", bot: Id, level: Level, } | { "type": "remove_bot", bot: Id, } | { "type": "remove", person: Id, } | { "type": "readmit", person: Id, } | { "type": "hand_over", person: Id, } | { "type": "set_preset", preset: Preset, } | { "type": "set_rule", rule: Rule, value: number | null, } | { "type": "set_young_child", on: boolean, } | { "type": "set_timer", seconds: number, };

/**
 * A person or a bot. A room never uses one twice, so a late message cannot fall on somebody else.
 */
export type Id = number;

/**
 * What an ask did to the viewer's hand.
 */
export type Impact = "gain" | "loss" | "neutral";

export type LeftOut = "away" | "full";

/**
 * A built-in opponent.
 */
export type Level = "random" | "forgetful" | "memory" | "expert";

/**
 * A sentence. Its names and cards stand apart, so that a front end can shorten, colour or speak them.
 */
export type Line = {
/**
 * Its parts, with their own spaces.
 */
phrases: Array<Phrase>,
/**
 * How much it matters.
 */
tone: Tone, };

/**
 * Something worth points besides books and winning.
 */
export type Milestone = "first_book" | "run_of_hits" | "lucky_draw" | "comeback" | "shutout";

/**
 * The point in a room's play for which a move is meant. At any other it does nothing.
 */
export type Moment = { game: number, asks_made: number, };

export type News = {
/**
 * Later news has a higher number.
 */
number: number, text: string, };

export type NextDeal = {
/**
 * The people who have a seat but are not present, or are present but would get no seat.
 */
without: Array<Id>,
/**
 * Why no game can start.
 */
problem: string | null, };

/**
 * How likely an ask is to hit.
 */
export type Odds = {
/**
 * The ask.
 */
ask: Ask,
/**
 * 0 and 100 are kept for what is certain.
 */
percent: number, };

export type Opponent = { level: Level, difficulty: string, line: string, name: string, };

export type OtherPlayer = { name: string, bot: Level | null, books: number, };

export type OwnScore = {
/**
 * The key of its row, if it is among the high scores.
 */
key: string, list: string,
/**
 * The pearls that this game won, weakest first.
 */
pearls: Array<Level>, };

/**
 * Who gets the turn after a miss.
 */
export type PassTo = "left" | "asked";

export type Person = { id: Id, name: string, presence: Presence, has_stand_in: boolean,
/**
 * Whether the member who is shown this may call a bot for them.
 */
may_call_bot: boolean,
/**
 * Whether that member may claim their place.
 */
may_claim: boolean, };

/**
 * Part of a sentence.
 */
export type Phrase = { "text": string } | { "name": Seat } | { "cards": CardSet };

/**
 * How a table stands, for one seat or for an onlooker. It holds no card that they may not see.
 */
export type Picture = {
/**
 * Whose picture it is: `None` for an onlooker, who has no hand, targets, hint or score.
 */
viewer: Seat | null,
/**
 * The rules in force.
 */
rules: Rules,
/**
 * By seat.
 */
places: Array<Place>,
/**
 * Cards left to draw.
 */
pool: number,
/**
 * The number of the latest scene.
 */
asks_made: number,
/**
 * `None` once the game is over.
 */
turn: Seat | null,
/**
 * The mover earned this turn with their last ask.
 */
again: boolean,
/**
 * The viewer's cards.
 */
hand: CardSet,
/**
 * The cards in the hand that came with or after the viewer's last ask.
 */
gained: CardSet,
/**
 * The cards taken from the viewer since their last ask.
 */
lost: CardSet,
/**
 * Whom the viewer may ask on their turn.
 */
targets: Array<Seat>,
/**
 * What the viewer has paid for this turn.
 */
hint: Hint | null,
/**
 * The viewer's points so far.
 */
score: number | null,
/**
 * What the viewer's hints have cost beyond their points. It comes off the next ones.
 */
points_owed: number,
/**
 * How the game ended, if it has.
 */
finish: Finish | null, };

/**
 * What everyone can see of one seat.
 */
export type Place = {
/**
 * Who sits there.
 */
name: string,
/**
 * `None` for a person.
 */
bot: Level | null,
/**
 * How many cards they hold.
 */
cards: number,
/**
 * The rank of each book, lowest first. With pairs, a rank may come twice.
 */
books: Array<Rank>, };

/**
 * The answer to a [`HeldPlace`](super::HeldPlace).
 */
export type PlaceNews = {
/**
 * Whether this server has that room, and the room knows the token.
 */
is_known: boolean,
/**
 * The seat was given to another device, and this one can take it back.
 */
was_claimed: boolean, pearls: Array<Level>,
/**
 * None if there is nothing to go back to.
 */
game: UnfinishedGame | null, };

export type Presence = "here" | "idle" | "away" | "left" | "removed";

/**
 * A well-known set of rules.
 */
export type Preset = "classic" | "bicycle" | "pagat" | "pairs";

export type PresetChoice = { preset: Preset, line: string, };

/**
 * A request that is answered to its socket alone.
 */
export type Query = { "type": "ping" } | { "type": "help" } | { "type": "review" } | { "type": "qr_code", link: string, };

/**
 * One of the thirteen ranks, ordered from two to ace.
 *
 * It parses from what people type:
 *
 * ```
 * use gofish::Rank;
 *
 * for typed in ["10", "t", " Tens ", "10's", "10H"] {
 *     assert_eq!(typed.parse(), Ok(Rank::TEN));
 * }
 * assert!("1".parse::<Rank>().is_err());
 * ```
 */
export type Rank = string;

/**
 * Each is the singular and the plural.
 */
export type RankNames = { rank: Rank, usual: [string, string], for_a_child: [string, string], };

/**
 * The refusals to which a page offers a way forward of their own.
 */
export type RefusalKind = "no_room" | "stranger" | "place_lost" | "seat_moved" | "has_another_place" | "left" | "removed" | "bad_name" | "name_taken" | "outdated" | "other";

export type Reply = { "type": "welcome", code: string, token: string, } | { "type": "state", room: Room, picture: Picture | null, scenes: Array<Scene>, } | { "type": "at_the_door", name: string,
/**
 * For now only that person can answer.
 */
is_held: boolean,
/**
 * The other players who can.
 */
approvers: Array<string>, } | { "type": "refused", kind: RefusalKind, reason: string, } | { "type": "closed", kind: RefusalKind, reason: string, } | { "type": "renamed" } | { "type": "pong" } | { "type": "help", help: Help, } | { "type": "review", review: Review | null, } | { "type": "qr_code", rows: Array<string>, };

/**
 * Any later message.
 */
export type Request = Action | Query | Sign;

/**
 * A game, ask by ask.
 */
export type Review = {
/**
 * One for each ask.
 */
steps: Array<Step>, };

/**
 * A room, for one of its members.
 */
export type Room = { game: number, me: Id, host: Id | null,
/**
 * The one who is host as soon as they act.
 */
owner: Id | null,
/**
 * The secret in this member's private link.
 */
link_key: string, may_host: boolean, may_deal: boolean, chairs: Array<Chair>,
/**
 * Players, watchers, and those who are kept out.
 */
people: Array<Person>,
/**
 * The claims that this member may answer.
 */
claims: Array<Claim>, my_claim: Id | null,
/**
 * What this member has yet to be shown.
 */
news: Array<News>,
/**
 * The levels that this member has beaten in this room.
 */
pearls: Array<Level>,
/**
 * Why the latest deal had no seat for this member.
 */
left_out: LeftOut | null,
/**
 * `false` for someone who started a game alone without giving one.
 */
has_name: boolean,
/**
 * At the end of a game that this member played with no stand-in.
 */
own_score: OwnScore | null, preset: Preset | null,
/**
 * A number for each rule.
 */
rules: Array<number>, chosen_rules: Array<Rule>, young_child: boolean, timer_seconds: number,
/**
 * Until the timer runs out.
 */
milliseconds_left: number | null,
/**
 * None while a game is on.
 */
next_deal: NextDeal | null, };

/**
 * One field of [`Rules`], read and written as a small number.
 */
export type Rule = "players" | "hand_size" | "book_size" | "again_after_hit" | "again_after_lucky_draw" | "again_after_book" | "pass_to" | "empty_hand" | "ending";

export type RuleMenu = { rule: Rule,
/**
 * Its place among a room's rules.
 */
index: number, label: string,
/**
 * Each value, and its words.
 */
choices: Array<[number, string]>, };

/**
 * The rules of one game. Start from a [`Preset`] and change any field.
 *
 * ```
 * use gofish::{BookSize, Preset};
 *
 * let mut rules = Preset::Bicycle.rules(4);
 * rules.book = BookSize::Pair;
 * assert!(rules.check().is_ok());
 * rules.hand_size = 14;
 * assert_eq!(rules.check().unwrap_err().to_string(), "4 hands of 14 need more than the deck's 52 cards");
 * ```
 */
export type Rules = {
/**
 * From 2 to 6.
 */
players: number,
/**
 * Cards dealt to each player.
 */
hand_size: number,
/**
 * What a book is.
 */
book: BookSize,
/**
 * The mover goes again after being handed cards.
 */
again_after_hit: boolean,
/**
 * The mover shows a drawn card of the rank that they asked for, and goes again.
 */
again_after_lucky_draw: boolean,
/**
 * The mover goes again after laying a book.
 */
again_after_book: boolean,
/**
 * Who is next after a miss. After a hit that ends a turn it is always the player to the left.
 */
pass_to: PassTo,
/**
 * What running out of cards does.
 */
empty_hand: EmptyHand,
/**
 * When play stops.
 */
ending: Ending, };

/**
 * The deal or one ask, and all that followed up to the next ask.
 */
export type Scene = {
/**
 * 0 for the deal, 1 for the first ask, and so on.
 */
number: number,
/**
 * `None` for the deal.
 */
exchange: Exchange | null,
/**
 * What was laid down.
 */
books: Array<Book>,
/**
 * The milestones that were reached.
 */
feats: Array<Feat>,
/**
 * All of it for a log. With an exchange, the first line tells that.
 */
lines: Array<Line>, };

/**
 * One seat's points.
 */
export type Score = {
/**
 * Whose they are.
 */
seat: Seat,
/**
 * How they were made.
 */
parts: Array<ScorePart>,
/**
 * Their sum, but never below 0.
 */
total: number, };

/**
 * One line of a score.
 */
export type ScorePart = {
/**
 * Such as "Book ×3".
 */
label: string,
/**
 * Negative for hints.
 */
points: number, };

/**
 * A place at the table. The first seat is dealt first and starts; the next one is to its left.
 *
 * It prints as people count: the seat with index 0 is `Player 1`.
 */
export type Seat = number;

/**
 * A sign that somebody is at the page. It gets no answer.
 */
export type Sign = { "type": "touch" } | { "type": "shown", number: number, };

/**
 * One ask, and the table just before it.
 */
export type Step = {
/**
 * By seat.
 */
places: Array<Place>,
/**
 * By seat.
 */
hands: Array<CardSet>,
/**
 * Cards left to draw.
 */
pool: number,
/**
 * What happened, with every draw shown.
 */
scene: Scene,
/**
 * For an ask that is judged: at a table, a person's.
 */
advice: Advice | null, };

/**
 * The kind of news that a line brings.
 */
export type Tone = "plain" | "book" | "milestone";

export type UnfinishedGame = { others: Array<OtherPlayer>, books: number,
/**
 * None between games.
 */
asks_made: number | null, is_my_turn: boolean, is_owner: boolean, young_child: boolean, last_used: number, };
