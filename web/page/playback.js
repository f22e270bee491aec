// What is on show of a room. States arrive at once, and each ask among them is acted out in its turn.

import { spoken } from "./cards.js";
import { startOfTheMove } from "./focus.js";
import { clearNotice, speak } from "./notices.js";
import { ranksName } from "./ranks.js";
import { redraw } from "./screen.js";
import { play } from "./sound.js";
import { burst, flyCards, isStill, putAway } from "./table/motion.js";

/** @import {Book, Exchange, Line, Moment, Picture, Rank, Reply, Room, Scene} from "./messages.js" */
/** @typedef {Extract<Reply, {type: "state"}>} State */

const QUESTION_MS = 800;
const ANSWER_MS = 750;
const OWN_BOOK_MS = 1500;
const OTHERS_BOOK_MS = 1000;
const BONUS_MS = 1200;
/** The deciding move stays on the table so long before the result, with or without motion. */
const ENDING_MS = 2000;
const NUDGE_MS = 2000;
/** With more states than this waiting, the page jumps ahead. */
const MOST_BEHIND = 2;

/** Hints can put them below 0 until the game ends. @param {Picture | null} picture */
export function pointsIn(picture) {
  return (picture?.score ?? 0) - (picture?.points_owed ?? 0);
}

export class Playback {
  /** @type {Room | null} */
  room = null;
  /** @type {Picture | null} */
  picture = null;
  /** By number. @type {Scene[]} */
  scenes = [];
  /** The ask that is being acted out, while `picture` is still from before it. @type {{scene: Scene, isAnswered: boolean} | null} */
  acting = null;
  /** The book that is having its moment. @type {Book | null} */
  laying = null;
  /** The bonus that is having its moment. @type {Line | null} */
  bonus = null;
  /** What the viewer's latest ask or hint did to their points, until the next ask. */
  pointsGained = 0;
  /** The game is over, but its last move is still on show. */
  isEnding = false;
  /** A word about a tap that did nothing. */
  nudge = "";
  /** @type {Rank | null} */
  chosenRank = null;
  /** When the turn timer runs out, by the page's clock. */
  deadline = 0;
  /** @type {State[]} */
  #waiting = [];
  #isFollowing = false;
  #isStopped = false;
  #nudgeTimer = 0;
  skip = () => {};

  get isMyTurn() {
    return !this.acting && this.mover !== null && this.mover === this.picture?.viewer;
  }

  /** The latest, or the one that is being acted out. */
  get scene() {
    return this.acting?.scene ?? this.scenes[this.moment.asks_made];
  }

  /** That scene's ask, once it has its answer. */
  get answered() {
    return this.acting?.isAnswered === false ? null : this.scene.exchange;
  }

  get mover() {
    return this.picture?.turn ?? null;
  }

  /** The one on show, so that a late or repeated move does nothing. @returns {Moment} */
  get moment() {
    return { game: this.room?.game ?? 0, asks_made: this.picture?.asks_made ?? 0 };
  }

  /** @param {State} state */
  add(state) {
    this.#waiting.push(state);
    if (!this.#isFollowing) this.#follow();
  }

  /** @param {Rank | null} rank */
  choose(rank) {
    this.chosenRank = rank;
    this.nudge = "";
    redraw();
  }

  /** @param {string} words */
  remind(words) {
    this.nudge = words;
    speak(words);
    redraw();
    clearTimeout(this.#nudgeTimer);
    this.#nudgeTimer = setTimeout(() => this.choose(this.chosenRank), NUDGE_MS);
  }

  stop() {
    this.#isStopped = true;
    this.#waiting.length = 0;
  }

  async #follow() {
    this.#isFollowing = true;
    for (let state; (state = this.#waiting.shift());) {
      const latest = state.scenes.at(-1);
      const isNext =
        state.room.game === this.room?.game && latest?.number === (this.picture?.asks_made ?? NaN) + 1;
      const isWatched = this.#waiting.length <= MOST_BEHIND && !document.hidden;
      if (latest?.exchange && isNext && isWatched) await this.#actOut(state, latest, latest.exchange);
      else this.#show(state);
    }
    this.#isFollowing = false;
  }

  /** @param {State} state @param {Scene} scene @param {Exchange} exchange */
  async #actOut(state, scene, exchange) {
    const [viewer, isForAChild] = [this.picture?.viewer ?? null, state.room.young_child];
    const isMiss = exchange.given.length === 0;
    const sound = exchange.impact === "neutral" ? (isMiss ? "splash" : "pass") : exchange.impact;
    this.nudge = "";
    if (!isStill()) {
      this.acting = { scene, isAnswered: false };
      play("ask");
      await this.#pause(QUESTION_MS);
      this.acting = { scene, isAnswered: true };
      redraw();
      if (isMiss) burst(".go-fish", "drop");
      flyCards(exchange, viewer, isForAChild, ANSWER_MS);
    }
    play(sound);
    if (!isStill()) await this.#pause(ANSWER_MS);
    this.acting = null;
    this.isEnding = Boolean(state.picture?.finish);
    this.#show(state);
    for (const book of scene.books) await this.#lay(book, viewer, isForAChild);
    if (!isForAChild) await this.#cheer(scene, viewer);
    if (this.isEnding) {
      await this.#pause(ENDING_MS);
      this.isEnding = false;
      this.#finish();
    }
  }

  /** @param {Book} book @param {number | null} viewer @param {boolean} isForAChild */
  async #lay(book, viewer, isForAChild) {
    const isOwn = book.seat === viewer;
    play(isOwn ? "book" : "pass");
    if (isStill()) return;
    this.laying = book;
    redraw();
    if (isOwn) burst(".book-moment", "spark");
    await this.#pause(isOwn ? OWN_BOOK_MS : OTHERS_BOOK_MS);
    putAway(book, viewer, isForAChild);
    this.laying = null;
    redraw();
  }

  /** Each of the viewer's bonuses. A scene has a line for each feat, in order. @param {Scene} scene @param {number | null} viewer */
  async #cheer({ feats, lines }, viewer) {
    const bonuses = lines.filter(({ tone }) => tone === "milestone");
    for (const bonus of bonuses.filter((_, index) => feats[index].seat === viewer)) {
      play("bonus");
      if (isStill()) return;
      this.bonus = bonus;
      redraw();
      burst(".bonus-moment", "spark");
      await this.#pause(BONUS_MS);
      this.bonus = null;
      redraw();
    }
  }

  #finish() {
    const { finish, viewer } = this.picture ?? {};
    if (finish?.winners.some((seat) => seat === viewer)) play("win");
    redraw();
    this.#leadTheFocus();
  }

  /** It draws first. Once the playback is stopped it never ends, so that nothing more is acted out. @param {number} milliseconds */
  #pause(milliseconds) {
    redraw();
    return new Promise((resolve) => {
      const end = () => this.#isStopped || resolve(null);
      this.skip = end;
      setTimeout(end, milliseconds);
    });
  }

  /** @param {State} state */
  #show({ room, picture, scenes }) {
    const isSameGame = room.game === this.room?.game && this.picture !== null;
    const hasMoved = !isSameGame || picture?.asks_made !== this.picture?.asks_made;
    if (!isSameGame) this.scenes = [];
    // News of the lobby is stale once the cards are dealt.
    if (this.room && room.game !== this.room.game) clearNotice();
    for (const scene of scenes) this.scenes[scene.number] = scene;
    if (hasMoved) [this.chosenRank, this.nudge] = [null, ""];
    const isNewHint = picture?.hint && !this.picture?.hint;
    if (picture?.hint && isNewHint) {
      const { target, rank } = picture.hint.ask;
      this.chosenRank = rank;
      speak(
        `Ask ${picture.places[target].name} for ${ranksName(rank, room.young_child)}. ${picture.hint.reason}`,
      );
    }
    const gained = isSameGame ? pointsIn(picture) - pointsIn(this.picture) : 0;
    if (hasMoved || gained !== 0) this.pointsGained = gained;
    this.room = room;
    this.picture = picture;
    this.deadline = room.milliseconds_left === null ? 0 : Date.now() + room.milliseconds_left;
    if (picture && hasMoved) this.#announce(picture, room.young_child);
    redraw();
    if (hasMoved || isNewHint) this.#leadTheFocus();
  }

  /** Someone on a keyboard is left where their next move begins. */
  #leadTheFocus() {
    const isIdle = document.activeElement?.matches("body, h1, .seat, .group");
    if (isIdle) startOfTheMove()?.focus({ preventScroll: true });
  }

  /** @param {Picture} picture @param {boolean} isForAChild */
  #announce({ places, finish, viewer, turn, asks_made }, isForAChild) {
    const { lines, exchange, books } = this.scenes[asks_made];
    const news = exchange?.impact === "loss" ? [...lines, exchange.upshot] : lines;
    speak(news.map((line) => spoken(line, places, isForAChild)).join(" "));
    if (finish) {
      speak(spoken(finish.headline, places, isForAChild));
    } else if (this.isMyTurn) {
      speak("Your turn.");
      if (books.length === 0 && exchange?.asker !== viewer) play("turn");
    } else if (turn !== null && turn !== exchange?.asker) {
      speak(`${places[turn].name}'s turn.`);
    }
  }
}
