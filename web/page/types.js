// What the server sends. Its own copies are in src/message.rs and gofish::table.

/**
 * @typedef {string} Card such as "10H"
 * @typedef {string} Rank such as "10"
 * @typedef {{target: number, rank: Rank}} Ask
 * @typedef {{text?: string, name?: number, cards?: Card[]}} Phrase
 * @typedef {{phrases: Phrase[], tone: string}} Line
 * @typedef {{name: string, bot: string | null, cards: number, books: Rank[]}} Place
 * @typedef {{seat: number, parts: {label: string, points: number}[], total: number}} Score
 * @typedef {{headline: Line, reason: string, winners: number[], scores: Score[]}} Finish
 * @typedef {{ask: Ask, odds: {ask: Ask, percent: number}[]}} Hint
 *
 * @typedef {object} Picture
 * @property {number | null} viewer
 * @property {{book: "four" | "pair"}} rules
 * @property {Place[]} places
 * @property {number} pool
 * @property {number} asks_made
 * @property {number | null} turn
 * @property {boolean} again
 * @property {Card[]} hand
 * @property {Card[]} gained
 * @property {Card[]} lost
 * @property {number[]} targets
 * @property {Hint | null} hint
 * @property {number | null} score
 * @property {Finish | null} finish
 *
 * @typedef {object} Exchange
 * @property {number} asker
 * @property {number} target
 * @property {Rank} rank
 * @property {Card[]} given
 * @property {{card: Card | null, lucky: boolean} | null} draw
 * @property {"gain" | "loss" | "neutral"} impact
 * @property {string} question
 * @property {string} answer
 * @property {Line} upshot
 *
 * @typedef {{seat: number, rank: Rank, cards: Card[]}} Book
 * @typedef {{number: number, exchange: Exchange | null, books: Book[], lines: Line[]}} Scene
 * @typedef {{places: Place[], hands: Card[][], pool: number, scene: Scene, advice: {lines: Line[]} | null}} Step
 * @typedef {{name: string, bot: string | null, away: boolean, stand_in: boolean}} Chair
 *
 * @typedef {object} Room
 * @property {number} game
 * @property {string} name
 * @property {number | null} seat
 * @property {boolean} is_host
 * @property {string} host
 * @property {Chair[]} chairs
 * @property {string[]} watchers
 * @property {string | null} preset
 * @property {number[]} rules
 * @property {boolean} young_child
 * @property {number} timer_seconds
 * @property {number | null} milliseconds_left
 * @property {string | null} problem
 *
 * @typedef {{type: "state", room: Room, picture: Picture | null, scenes: Scene[]}} State
 * @typedef {State
 *   | {type: "welcome", code: string, token: string}
 *   | {type: "refused", reason: string, last: boolean}
 *   | {type: "pong"}
 *   | {type: "help", paragraphs: string[]}
 *   | {type: "review", review: {steps: Step[]} | null}
 *   | {type: "qr_code", rows: string[]}} Reply
 *
 * @typedef {{level: string, difficulty: string, line: string, name: string}} Character
 * @typedef {{rule: string, index: number, label: string, choices: {value: number, words: string}[]}} RuleMenu
 * @typedef {{name: string, score: number, against: string | null, rules: string, hinted: boolean}} HighScore
 *
 * @typedef {object} Catalogue
 * @property {Character[]} levels
 * @property {{preset: string, line: string}[]} presets
 * @property {RuleMenu[]} rules
 * @property {number[]} timers
 * @property {string[]} help
 * @property {number} hint_cost
 * @property {number} name_limit
 * @property {string | null} shared_link
 */

export {};
