// A socket that comes back by itself after a lost connection, a sleep or a server's restart.

/** @import {Reply} from "./types.js" */

const HEARTBEAT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #stop = new AbortController();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #hasAnswered = true;
  #heartbeat = setInterval(() => this.#checkPulse(), HEARTBEAT_MS);

  /**
   * @param {() => object} hello the first message of each new socket
   * @param {(reply: Reply) => void} onReply
   * @param {() => void} onLost
   */
  constructor(hello, onReply, onLost) {
    this.hello = hello;
    this.onReply = onReply;
    this.onLost = onLost;
    const wake = () => document.visibilityState === "visible" && this.#wake();
    document.addEventListener("visibilitychange", wake, { signal: this.#stop.signal });
    window.addEventListener("online", wake, { signal: this.#stop.signal });
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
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
    this.#hasAnswered = true;
    socket.onopen = () => this.send(this.hello());
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      this.#hasAnswered = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.onReply(JSON.parse(event.data));
    };
  }

  #drop() {
    clearTimeout(this.#retryTimer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #retry() {
    this.#drop();
    this.onLost();
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #wake() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#open();
  }

  /** A socket that died in a sleep may look open for minutes. */
  #checkPulse() {
    if (!this.#socket) return;
    if (!this.#hasAnswered) return this.#retry();
    this.#hasAnswered = false;
    this.send({ type: "ping" });
  }
}
