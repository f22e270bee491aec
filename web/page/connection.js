// A socket that comes back by itself after a lost connection, a sleep or a server's restart.
//
// One that died in a sleep or a tunnel may look open for minutes. So every message expects some answer, and
// silence is what tells that the connection is lost.

/** @import {Hello, Reply, Request} from "./messages.js" */

const HEARTBEAT_MS = 10_000;
/** After so long without an answer the page says so, and after this long it tries a new socket. */
const DOUBT_MS = 2000;
const GIVE_UP_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #stop = new AbortController();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  /** Running while an answer is owed. @type {number[]} */
  #silenceTimers = [];
  #heartbeat = setInterval(() => this.send({ type: "ping" }), HEARTBEAT_MS);

  /**
   * @param {() => Hello} hello the first message of each new socket
   * @param {(reply: Reply) => void} onReply
   * @param {() => void} onLost
   */
  constructor(hello, onReply, onLost) {
    this.hello = hello;
    this.onReply = onReply;
    this.onLost = onLost;
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake, { signal: this.#stop.signal });
    window.addEventListener("online", wake, { signal: this.#stop.signal });
    this.#open();
  }

  /** @param {Hello | Request} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    // The server answers everything else, if only with the state.
    if (message.type === "touch") this.send({ type: "ping" });
    else this.#expectAnswer();
  }

  close() {
    this.#stop.abort();
    clearInterval(this.#heartbeat);
    this.#drop();
  }

  #open() {
    this.#drop();
    const url = new URL("socket", document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    this.#expectAnswer();
    socket.onopen = () => this.send(this.hello());
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      this.#stopExpecting();
      this.#retryMs = FIRST_RETRY_MS;
      this.onReply(JSON.parse(event.data));
    };
  }

  #drop() {
    clearTimeout(this.#retryTimer);
    this.#stopExpecting();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #retry() {
    this.#drop();
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.onLost();
  }

  #wake() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#open();
  }

  #expectAnswer() {
    if (this.#silenceTimers.length > 0) return;
    this.#silenceTimers = [setTimeout(this.onLost, DOUBT_MS), setTimeout(() => this.#retry(), GIVE_UP_MS)];
  }

  #stopExpecting() {
    for (const timer of this.#silenceTimers.splice(0)) clearTimeout(timer);
  }
}
