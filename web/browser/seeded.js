// Rooms whose games are known beforehand. The server shuffles at random, so these go straight into its store.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { scratchFolder, startServer, storeFrom, visitor } from "./harness.js";

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const RULES = {
  players: 2,
  hand: 7,
  book: 4,
  afterHit: 1,
  afterLuck: 1,
  afterBook: 1,
  passTo: 0,
  emptyHand: 0,
  ending: 0,
};
const YEAR_3000 = 32503680000000;

/** The named cards first, and then the rest as the seed shuffles them. */
function deckOf(top, seed) {
  const first = top.map((card) => 4 * RANKS.indexOf(card.slice(0, -1)) + "CDHS".indexOf(card.at(-1)));
  let state = seed + 1;
  const random = () => (state = (state * 48271) % 2147483647);
  const rest = [...Array(52).keys()].filter((card) => !first.includes(card)).map((card) => [random(), card]);
  return [...first, ...rest.sort(([one], [other]) => one - other).map(([, card]) => card)];
}

/** As docs/saved-games.md has it. A gzip file ends with the CRC-32 that it needs, and then a length. */
function savedGame(rules, deck, asks) {
  const askBytes = asks.map(([target, rank]) => 16 * target + RANKS.indexOf(rank));
  const bytes = Buffer.from([
    ...Buffer.from("GOFISH"),
    1,
    0,
    ...Object.values(rules),
    ...deck,
    asks.length,
    0,
    ...askBytes,
  ]);
  return [...bytes, ...gzipSync(bytes).subarray(-8, -4)];
}

/** The first seat is a person's, whose token is ME. `bots` are the others, each a level and a name. */
function roomOf({
  bots,
  name = "",
  rules = {},
  top = [],
  asks = [],
  seed = 0,
  young = false,
  hadStandIn = false,
}) {
  const record = savedGame({ ...RULES, players: bots.length + 1, ...rules }, deckOf(top, seed), asks);
  const me = { id: 0, token: "ME", name, standing: "inside", has_stand_in: false, had_stand_in: hadStandIn };
  return {
    members: [me],
    next_id: bots.length + 1,
    owner: 0,
    chairs: [{ person: 0 }, ...bots.map(([level, name], index) => ({ bot: { id: index + 1, level, name } }))],
    preset: young ? "pairs" : "classic",
    chosen_rules: [],
    young_child: young,
    timer_seconds: 0,
    game: 1,
    table: { record, bot_seed: seed, hints: [] },
    last_used: YEAR_3000,
  };
}

/** It gives a way to open each of these games, by its place in the list. */
export async function serveGames(t, games, options = {}) {
  const data = scratchFolder(t);
  const code = (index) => `GAME${String(index).padStart(4, "0")}`;
  const quoted = (game) => JSON.stringify(roomOf(game)).replaceAll("'", "''");
  const rows = games.map(
    (game, index) => `INSERT INTO rooms (code, room) VALUES ('${code(index)}', '${quoted(game)}');`,
  );
  storeFrom(
    data,
    readFileSync(new URL("../tests/fixtures/store-2.sql", import.meta.url), "utf8") + rows.join("\n"),
  );
  const server = await startServer(t, { data, ...options });
  const seats = Object.fromEntries(games.map((_, index) => [`gofish.seat.${code(index)}`, "ME"]));
  const link = (index) => `${server.url}#${code(index)}`;
  const open = async (browser, index, device, kept = { "gofish.taught": "yes" }) => {
    const page = await visitor(browser, server.url, device);
    await page.evaluate((kept) => Object.assign(localStorage, kept), { ...seats, ...kept });
    await page.goto(link(index));
    await page.locator(".table, .result").waitFor();
    return page;
  };
  return { server, link, open };
}

/** The first two seats miss in turn until the first holds every rank, some of them twice or three times. */
export function everyRankInHand(bots) {
  const others = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    .flatMap((rank) => [..."DHS"].map((suit) => rank + suit))
    .slice(3);
  // Every third is of a new rank, so that no hand starts with a book.
  const spare = [0, 1, 2].flatMap((suit) => others.filter((_, index) => index % 3 === suit));
  const take = (count) => spare.splice(0, count);
  const hands = [["2C", "2D", "3C", "4C"], ["AD", ...take(3)], ...bots.slice(1).map(() => take(4))];
  const wanted = RANKS.slice(3).map((rank) => `${rank}C`);
  const pool = wanted.flatMap((card) => [card, ...take(1)]);
  const asks = wanted
    .flatMap(() => [
      [1, "2"],
      [0, "A"],
    ])
    .slice(0, -1);
  return { bots, rules: { hand: 4, passTo: 1, afterLuck: 0 }, top: [...hands.flat(), ...pool], asks };
}

/** The first seat lays seven books in seven asks for 2s, 3s and so on, and wins. */
export function walkover(level, name, more = {}) {
  const ranks = RANKS.slice(0, 7);
  const top = [..."CDHS"].map((suit) => ranks.map((rank) => rank + suit));
  const filler = RANKS.slice(7).flatMap((rank) => [`${rank}C`, `${rank}D`]);
  const [mine, theirs] = [
    [...top[0], ...top[1], ...filler.slice(0, 2)],
    [...top[2], ...top[3], ...filler.slice(2, 4)],
  ];
  return { bots: [[level, name]], rules: { hand: 16 }, top: [...mine, ...theirs], ...more };
}
