// What is on show of a room. States arrive at once, and each ask among them is acted out in its turn.

import { rankName, spoken } from "./cards.js";
import { flyCards, isStill, splash } from "./motion.js";
import { speak } from "./notices.js";
import { redraw } from "./screen.js";
import { play } from "./sound.js";
import { winPearl } from "./story.js";

/** @import {Exchange, Moment, Picture, Rank, Reply, Room, Scene} from "./messages.js" */
/** @typedef {Extract<Reply, {type: "state"}>} State */

const QUESTION_MS = 800;
const ANSWER_MS = 750;
/** With more states than this waiting, the page jumps ahead. */
const MOST_BEHIND = 2;

export class Playback {
  /** @type {Room | null} */
  room = null;
  /** @type {Picture | null} */
  picture = null;
  /** By number. @type {Scene[]} */
  scenes = [];
  /** The ask that is being acted out, while `picture` is still from before it. @type {{scene: Scene, isAnswered: boolean} | null} */
  acting = null;
  /** @type {Rank | null} */
  chosenRank = null;
  /** When the turn timer runs out, by the page's clock. */
  deadline = 0;
  /** @type {State[]} */
  #waiting = [];
  #isFollowing = false;
  #isStopped = false;
  skip = () => {};

  get isMyTurn() {
    return (
      !this.acting &&
      this.picture !== null &&
      this.picture.turn !== null &&
      this.picture.turn === this.picture.viewer
    );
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
    redraw();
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
      if (latest?.exchange && isNext && isWatched) await this.#actOut(latest, latest.exchange);
      if (!this.#isStopped) this.#show(state);
    }
    this.#isFollowing = false;
  }

  /** @param {Scene} scene @param {Exchange} exchange */
  async #actOut(scene, exchange) {
    const isMiss = exchange.given.length === 0;
    if (!isStill()) {
      this.acting = { scene, isAnswered: false };
      redraw();
      play("ask");
      await this.#pause(QUESTION_MS);
      this.acting = { scene, isAnswered: true };
      redraw();
      if (isMiss) splash();
      flyCards(exchange, this.picture?.viewer ?? null, ANSWER_MS);
    }
    if (exchange.impact === "neutral") play(isMiss ? "splash" : "pass");
    else play(exchange.impact);
    if (!isStill()) await this.#pause(ANSWER_MS);
    this.acting = null;
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((resolve) => {
      this.skip = () => resolve(null);
      setTimeout(resolve, milliseconds);
    });
  }

  /** @param {State} state */
  #show({ room, picture, scenes }) {
    const isSameGame = room.game === this.room?.game && this.picture !== null;
    const hasMoved = !isSameGame || picture?.asks_made !== this.picture?.asks_made;
    if (!isSameGame) this.scenes = [];
    for (const scene of scenes) this.scenes[scene.number] = scene;
    if (hasMoved) this.chosenRank = null;
    if (picture?.hint && !this.picture?.hint) {
      const { target, rank } = picture.hint.ask;
      this.chosenRank = rank;
      speak(`The expert would ask ${picture.places[target].name} for a ${rankName(rank)}.`);
    }
    this.room = room;
    this.picture = picture;
    this.deadline = room.milliseconds_left === null ? 0 : Date.now() + room.milliseconds_left;
    if (picture && hasMoved) this.#announce(picture);
    redraw();
    if (hasMoved) this.#leadTheFocus();
  }

  /** Someone on a keyboard is left where their next move begins. */
  #leadTheFocus() {
    const isIdle = document.activeElement?.matches("body, h1, .seat");
    /** @type {HTMLElement | null} */
    const start = document.querySelector("[data-start]");
    if (isIdle) start?.focus({ preventScroll: true });
  }

  /** @param {Picture} picture */
  #announce({ places, finish, viewer, turn, asks_made }) {
    const { lines, exchange, books } = this.scenes[asks_made];
    const news = exchange?.impact === "loss" ? [...lines, exchange.upshot] : lines;
    speak(news.map((line) => spoken(line, places)).join(" "));
    if (finish) {
      speak(spoken(finish.headline, places));
      if (finish.winners.length > 1 || finish.winners[0] !== viewer) return;
      play("win");
      for (const { bot } of places) if (bot) winPearl(bot);
    } else if (this.isMyTurn) {
      speak("Your turn.");
      if (books.length === 0 && exchange?.asker !== viewer) play("turn");
    } else if (turn !== null && turn !== exchange?.asker) {
      speak(`${places[turn].name}'s turn.`);
    }
    if (books.length > 0) play("book");
  }
}
