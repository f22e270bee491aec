// One stay in a room: the way in, the connection, and what the server has said.

import { Connection } from "./connection.js";
import { dropLeave, leaveRoom } from "./departures.js";
import { nameToSend, rememberName } from "./fields.js";
import { hashOf } from "./links.js";
import { notify, speak } from "./notices.js";
import { Playback } from "./playback.js";
import { redraw } from "./screen.js";
import { keepToken, makeToken, tokenFor } from "./seat-tokens.js";
import { collectPearls } from "./story.js";
import { NO_ANSWER } from "./words.js";

/** @import {Action, Catalogue, Entrance, Hello, Id, Level, News, Query, Rank, RefusalKind, Reply, Room} from "./messages.js" */

/** @typedef {{goHome: () => void, makeRoom: (opponent: Level | null, isForAChild: boolean) => void}} Navigation */

/** The server hears of a touch at most so often. */
const TOUCH_EVERY_MS = 5000;
/** A touch still counts on a connection that opens this soon after it. */
const TOUCH_KEEPS_MS = 15_000;

export class Session {
  /** Empty until a new room has one. */
  code = "";
  /** @type {string | null} */
  token = null;
  /** Why the server has closed the connection. @type {{kind: RefusalKind, reason: string} | null} */
  closed = null;
  /** Whose place this page has asked for, and who can answer. @type {Extract<Reply, {type: "at_the_door"}> | null} */
  claim = null;
  /** What became of the place that this browser had, or asked for. @type {{kind: RefusalKind, reason: string} | null} */
  lostPlace = null;
  isOnline = true;
  playback = new Playback();
  /** A name that is being typed, or that was refused. @type {{text: string, problem: string} | null} */
  nameDraft = null;

  /** @type {Hello} */
  #hello;
  /** @type {Connection | null} */
  #connection = null;
  /** The latest move, until the game has moved on. It names its moment, so it is safe to send again. @type {Action | null} */
  #move = null;
  /** What the server has yet to answer, and will not be sent again. @type {Action | Query | null} */
  #unanswered = null;
  /** What waits for the server to accept the name that was typed. @type {(() => void) | null} */
  #afterRename = null;
  /** This page has given a name, which the next state shows as it was accepted. */
  #hasGivenAName = false;
  #acceptedName = "";
  /** @type {News[]} */
  #news = [];
  #newsShown = -1;
  #touchedAt = document.hidden ? 0 : Date.now();
  #touchSentAt = 0;
  /** @type {Map<string, (reply: Reply) => void>} */
  #awaited = new Map();

  /** @param {Catalogue} catalogue @param {Hello} hello @param {Navigation} navigation */
  constructor(catalogue, hello, navigation) {
    this.catalogue = catalogue;
    this.goHome = navigation.goHome;
    this.playAlone = navigation.makeRoom;
    this.#hello = hello;
    if (hello.type === "enter") {
      this.code = hello.code;
      dropLeave(hello.code);
    }
    this.connect(hello.type === "enter" ? hello.otherwise : null);
  }

  /** The room as it is on show. @returns {Room | null} */
  get room() {
    return this.playback.room;
  }

  /** @param {Id | null} id */
  person(id) {
    return this.room?.people.find((person) => person.id === id);
  }

  /** @param {Entrance | null} otherwise for a browser that has no place in the room */
  connect(otherwise = null) {
    if (this.#connection) return;
    if (this.code) {
      this.token = tokenFor(this.code) ?? (otherwise && makeToken(this.code));
      this.#hello = { type: "enter", code: this.code, token: this.token, otherwise };
    }
    this.#hasGivenAName = !this.code || otherwise?.type === "join" || otherwise?.type === "claim";
    this.#connection = new Connection(
      () => this.#hello,
      (reply) => this.#hear(reply),
      () => this.#setOnline(false),
    );
  }

  /** @param {Action | Query} request */
  send(request) {
    this.#unanswered = request;
    if (this.isOnline) this.#connection?.send(request);
    else this.#reportUnsent();
  }

  /** Any name that has been typed is saved first. If it is refused, `act` is not done. @param {() => void} act */
  saveNameThen(act = () => {}) {
    if (!this.nameDraft?.text.trim()) return act();
    this.#afterRename = act;
    this.send({ type: "rename", name: nameToSend(this.nameDraft.text) });
  }

  /** @param {number} target @param {Rank} rank */
  ask(target, rank) {
    this.#sendMove({ type: "ask", at: this.playback.moment, target, rank });
  }

  takeHint() {
    this.playback.skip();
    this.#sendMove({ type: "hint", at: this.playback.moment });
  }

  /**
   * @template {Query} Asked
   * @param {Asked} query
   * @returns {Promise<Extract<Reply, {type: Asked["type"]}>>}
   */
  query(query) {
    this.send(query);
    return new Promise((resolve) =>
      this.#awaited.set(query.type, /** @type {(reply: Reply) => void} */ (resolve)),
    );
  }

  /** Somebody is at this page. */
  touch() {
    this.#touchedAt = Date.now();
    if (this.room && Math.abs(this.#touchedAt - this.#touchSentAt) >= TOUCH_EVERY_MS) this.#sendTouch();
  }

  leave() {
    if (this.token) leaveRoom(this.code, this.token);
    this.goHome();
  }

  /** The server then closes the connection, as it does for any stranger. */
  withdrawClaim() {
    if (this.token) leaveRoom(this.code, this.token);
  }

  end() {
    if (this.room) this.saveNameThen();
    this.#connection?.close();
    this.#connection = null;
    this.playback.stop();
  }

  /** News waits while the page is hidden. */
  showNews() {
    const fresh = this.#news.filter(({ number }) => number > this.#newsShown);
    const last = fresh.at(-1);
    if (!last || document.hidden) return;
    notify(fresh.map(({ text }) => text).join(" "));
    this.#newsShown = last.number;
    this.#connection?.send({ type: "shown", number: last.number });
  }

  #reportUnsent() {
    const what = this.#unanswered?.type === "start" ? "the deal" : "that";
    if (this.#unanswered)
      notify(`There is no connection, so ${what} was not sent. Try again when it is back.`);
    this.#unanswered = this.#afterRename = null;
  }

  /** @param {Action} move */
  #sendMove(move) {
    this.#move = move;
    this.#connection?.send(move);
  }

  #sendTouch() {
    this.#touchSentAt = Date.now();
    this.#connection?.send({ type: "touch" });
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (this.isOnline === isOnline) return;
    this.isOnline = isOnline;
    if (this.code) speak(isOnline ? "Connected again." : "The connection is lost. Trying again.");
    else if (!isOnline) notify(NO_ANSWER);
    if (!isOnline) this.#reportUnsent();
    redraw();
  }

  /** @param {Reply} reply */
  #hear(reply) {
    this.#setOnline(true);
    this.#unanswered = null;
    switch (reply.type) {
      case "welcome":
        return this.#settleIn(reply.code, reply.token);
      case "state":
        return this.#hearState(reply);
      case "renamed":
        return this.#hearRenamed();
      case "at_the_door":
        this.closed = null;
        this.claim = reply;
        return redraw();
      case "refused":
        return this.#hearRefusal(reply.kind, reply.reason);
      case "closed":
        return this.#hearClosing(reply.kind, reply.reason);
      default:
        this.#awaited.get(reply.type)?.(reply);
    }
  }

  /** What is earned is kept now, and not once it has been acted out. @param {Extract<Reply, {type: "state"}>} state */
  #hearState(state) {
    const { room } = state;
    this.closed = this.claim = this.lostPlace = null;
    if (state.scenes.length > 0) this.#move = null;
    this.#acceptedName = room.has_name ? (room.people.find(({ id }) => id === room.me)?.name ?? "") : "";
    if (this.#hasGivenAName && this.#acceptedName) rememberName(this.#acceptedName);
    this.#hasGivenAName = false;
    collectPearls(room.pearls, room.own_score?.key);
    this.playback.add(state);
    this.#news = room.news;
    this.showNews();
  }

  #hearRenamed() {
    const act = this.#afterRename;
    rememberName(this.#acceptedName);
    this.nameDraft = this.#afterRename = null;
    redraw();
    act?.();
  }

  /** @param {string} code @param {string} token */
  #settleIn(code, token) {
    // The address bar then holds a link that is fit to share, with no key in it.
    if (this.code) history.replaceState(null, "", hashOf(code));
    else history.pushState(null, "", hashOf(code));
    this.code = code;
    this.token = token;
    this.#hello = { type: "enter", code, token, otherwise: null };
    keepToken(code, token);
    if (Date.now() - this.#touchedAt < TOUCH_KEEPS_MS) this.#sendTouch();
    if (this.#move) this.#connection?.send(this.#move);
  }

  /** @param {RefusalKind} kind @param {string} reason */
  #hearRefusal(kind, reason) {
    this.#move = this.#afterRename = null;
    if (this.nameDraft && (kind === "bad_name" || kind === "name_taken")) this.nameDraft.problem = reason;
    else notify(reason);
    redraw();
  }

  /** @param {RefusalKind} kind @param {string} reason */
  #hearClosing(kind, reason) {
    this.end();
    this.playback = new Playback();
    this.closed = { kind, reason };
    if (kind === "place_lost" || kind === "seat_moved") this.lostPlace = this.closed;
    this.claim = null;
    // A room that was not made has no screen of its own to say why.
    if (!this.code) notify(reason);
    redraw();
  }
}
