// One stay in a room: the way in, the connection, and what the server has said.

import { Connection } from "./connection.js";
import { dropLeave, leaveRoom } from "./departures.js";
import { hashOf } from "./links.js";
import { notify, speak } from "./notices.js";
import { Playback } from "./playback.js";
import { recall, remember } from "./remembered.js";
import { redraw } from "./screen.js";

/** @import {Action, Catalogue, Entrance, Hello, Id, Level, Query, Rank, RefusalKind, Reply, Room} from "./messages.js" */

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
  /** Whose place this page has asked for, and who can answer. @type {{name: string, approvers: string[]} | null} */
  claim = null;
  /** What became of the place that this browser had, or asked for. @type {"gone" | "declined" | null} */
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
      this.token = hello.token;
      dropLeave(hello.code);
    }
    this.connect();
  }

  /** The room as it is on show. @returns {Room | null} */
  get room() {
    return this.playback.room;
  }

  /** The owner is host again as soon as they act. */
  get mayHost() {
    return this.room !== null && [this.room.host, this.room.owner].includes(this.room.me);
  }

  /** @param {Id | null} id */
  person(id) {
    return this.room?.people.find((person) => person.id === id);
  }

  /** @param {Entrance | null} otherwise for a browser that has no place in the room */
  connect(otherwise = null) {
    // A second tap on "Join" would find the name taken by the first.
    if (this.#connection) return;
    // Another tab may have joined meanwhile.
    this.token ??= recall(`seat.${this.code}`) || null;
    if (this.code) this.#hello = { type: "enter", code: this.code, token: this.token, otherwise };
    this.#connection = new Connection(
      () => this.#hello,
      (reply) => this.#hear(reply),
      () => this.#setOnline(false),
    );
  }

  /** @param {Action | Query} request */
  send(request) {
    if (this.isOnline) this.#connection?.send(request);
    else notify("There is no connection. Try again in a moment.");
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
    remember(`seat.${this.code}`, "");
    this.token = null;
  }

  end() {
    this.#connection?.close();
    this.#connection = null;
    this.playback.stop();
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
    else if (!isOnline) notify("The server is not answering. Still trying…");
    redraw();
  }

  /** @param {Reply} reply */
  #hear(reply) {
    this.#setOnline(true);
    switch (reply.type) {
      case "welcome":
        return this.#settleIn(reply.code, reply.token);
      case "state":
        this.closed = this.claim = this.lostPlace = null;
        if (reply.scenes.length > 0) this.#move = null;
        return this.playback.add(reply);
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

  /** @param {string} code @param {string} token */
  #settleIn(code, token) {
    // The address bar then holds a link that is fit to share, with no token in it.
    if (this.code) history.replaceState(null, "", hashOf(code));
    else history.pushState(null, "", hashOf(code));
    this.code = code;
    this.token = token;
    this.#hello = { type: "enter", code, token, otherwise: null };
    remember(`seat.${code}`, token);
    if (Date.now() - this.#touchedAt < TOUCH_KEEPS_MS) this.#sendTouch();
    if (this.#move) this.#connection?.send(this.#move);
  }

  /** @param {RefusalKind} kind @param {string} reason */
  #hearRefusal(kind, reason) {
    this.#move = null;
    if (this.nameDraft && (kind === "bad_name" || kind === "name_taken")) this.nameDraft.problem = reason;
    else notify(reason);
    redraw();
  }

  /** @param {RefusalKind} kind @param {string} reason */
  #hearClosing(kind, reason) {
    this.end();
    this.playback = new Playback();
    const wasRemoved = this.closed?.kind === "removed";
    this.closed = { kind, reason };
    const isPlaceGone = kind === "stranger" || kind === "no_room";
    if (isPlaceGone && this.token) {
      if (!wasRemoved) this.lostPlace = this.claim === null ? "gone" : "declined";
      if (recall(`seat.${this.code}`) === this.token) remember(`seat.${this.code}`, "");
      this.token = null;
    }
    this.claim = null;
    // A room that was not made has no screen of its own to say why.
    if (!this.code) notify(reason);
    redraw();
  }
}
