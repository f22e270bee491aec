// One stay in a room: what the server has said, and how much of it has been acted out.

import { rankName, spoken } from "./cards.js";
import { Connection } from "./connection.js";
import { notify, speak } from "./dom.js";
import { flyCards, isStill, splash } from "./motion.js";
import { recall, remember } from "./remembered.js";
import { play } from "./sound.js";
import { winPearl } from "./story.js";

/** @import {Catalogue, Exchange, Picture, Rank, Reply, Room, Scene, State} from "./types.js" */

const QUESTION_MS = 800;
const ANSWER_MS = 750;
/** With more states than this waiting, the page jumps ahead. */
const MOST_BEHIND = 2;

export class Visit {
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
  isOnline = true;
  /** By the page's clock. */
  deadline = 0;
  /** @type {State[]} */
  #waiting = [];
  #isFollowing = false;
  #hasEnded = false;
  #skip = () => {};
  /** @type {Map<string, (reply: Reply) => void>} */
  #awaited = new Map();

  /**
   * @param {Catalogue} catalogue
   * @param {string} code empty until a new room has one
   * @param {object} opening the message that makes the room, if it is new
   * @param {{draw: () => void, goHome: () => void}} page
   */
  constructor(catalogue, code, opening, page) {
    this.catalogue = catalogue;
    this.code = code;
    this.page = page;
    const hello = () => {
      const name = recall("name");
      return this.code
        ? { type: "join", code: this.code, name, token: recall(`seat.${this.code}`) }
        : { ...opening, name };
    };
    this.connection = new Connection(
      hello,
      (reply) => this.#hear(reply),
      () => this.#setOnline(false),
    );
  }

  get isMyTurn() {
    return (
      !this.acting &&
      this.picture !== null &&
      this.picture.turn !== null &&
      this.picture.turn === this.picture.viewer
    );
  }

  /** @param {object} message */
  send(message) {
    if (!this.isOnline) notify("Not connected yet. Try again in a moment.");
    this.connection.send(message);
  }

  /** Sends a move for the moment that is on show, so that a late or repeated one does nothing. @param {object} move */
  move(move) {
    this.send({ ...move, at: { game: this.room?.game, asks_made: this.picture?.asks_made } });
  }

  /**
   * @template {Reply["type"]} Type
   * @param {Type} type @param {object} details
   * @returns {Promise<Extract<Reply, {type: Type}>>}
   */
  query(type, details = {}) {
    this.send({ type, ...details });
    return new Promise((resolve) => this.#awaited.set(type, /** @type {(reply: Reply) => void} */ (resolve)));
  }

  /** @param {Rank | null} rank */
  choose(rank) {
    this.chosenRank = rank;
    this.page.draw();
  }

  skip() {
    this.#skip();
  }

  leave() {
    this.connection.send({ type: "leave" });
    remember("room", "");
    this.page.goHome();
  }

  end() {
    this.#hasEnded = true;
    this.#waiting.length = 0;
    this.connection.close();
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (this.isOnline === isOnline) return;
    this.isOnline = isOnline;
    speak(isOnline ? "Connected again." : "The connection is lost. Trying again.");
    this.page.draw();
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if (reply.type === "welcome") {
      if (!this.code) history.pushState(null, "", `#${reply.code}`);
      this.code = reply.code;
      remember(`seat.${reply.code}`, reply.token);
      remember("room", reply.code);
      this.#setOnline(true);
    } else if (reply.type === "state") {
      this.#waiting.push(reply);
      if (!this.#isFollowing) this.#follow();
    } else if (reply.type === "refused") {
      notify(reply.reason);
      if (reply.last && recall("room") === this.code) remember("room", "");
      if (reply.last) this.page.goHome();
    } else {
      this.#awaited.get(reply.type)?.(reply);
    }
  }

  async #follow() {
    this.#isFollowing = true;
    for (let state; (state = this.#waiting.shift());) {
      const latest = state.scenes.at(-1);
      const isNext =
        state.room.game === this.room?.game && latest?.number === (this.picture?.asks_made ?? NaN) + 1;
      const isWatched = this.#waiting.length <= MOST_BEHIND && !document.hidden;
      if (latest?.exchange && isNext && isWatched) await this.#actOut(latest, latest.exchange);
      if (!this.#hasEnded) this.#show(state);
    }
    this.#isFollowing = false;
  }

  /** @param {Scene} scene @param {Exchange} exchange */
  async #actOut(scene, exchange) {
    const isMiss = exchange.given.length === 0;
    if (!isStill()) {
      this.acting = { scene, isAnswered: false };
      this.page.draw();
      play("ask");
      await this.#pause(QUESTION_MS);
      this.acting = { scene, isAnswered: true };
      this.page.draw();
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
      this.#skip = () => resolve(null);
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
    this.page.draw();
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
