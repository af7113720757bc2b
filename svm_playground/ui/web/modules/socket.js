// The browser's end of server/live_socket.py.

import {unpack} from "./unpack.js";

const TRIES = 8;  // Behind a proxy and without its cookie, a try may reach the wrong replica.
const RETRY_MS = 100;
const QUICK_MS = 150;

/** @typedef {{request: object, onFrame: (frame: Frame) => void}} Question */

/**
 * One request is in flight at a time, and at most one leaves in each frame of the screen.
 * Of those that wait, only the newest is sent.
 */
export class LiveSocket {
  ticket = "";
  triesLeft = 0;
  hasSentInFrame = false;
  sentAt = 0;
  lastWait = 0;  // for an answer, in milliseconds
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {Question | null} */
  waiting = null;
  /** @type {Question | null} */
  inFlight = null;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
  }

  /** Whether its answers keep up with a hand. */
  get isQuick() {
    return Math.max(this.lastWait, this.inFlight ? performance.now() - this.sentAt : 0) < QUICK_MS;
  }

  /** @param {string} ticket */
  useTicket(ticket) {
    if (ticket === this.ticket) return;
    this.ticket = ticket;
    this.socket?.close();
    this.wake();
  }

  /** Before a gesture: connect if need be, and forget how the last one went. */
  wake() {
    [this.triesLeft, this.lastWait] = [TRIES, 0];
    this.connect();
  }

  connect() {
    if (this.socket || !this.ticket) return;
    const socket = this.socket = new WebSocket(this.url, ["svm-live", this.ticket]);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.flush());
    socket.addEventListener("message", ({data}) => {
      const answered = this.inFlight;
      [this.inFlight, this.lastWait] = [null, performance.now() - this.sentAt];
      this.flush();
      answered?.onFrame(unpack(new Uint8Array(data)));
    });
    socket.addEventListener("close", () => {
      this.socket = this.inFlight = null;
      if (--this.triesLeft > 0) setTimeout(() => this.connect(), RETRY_MS);
    });
  }

  /** @param {Question | null} question null takes back the one that waits */
  ask(question) {
    this.waiting = question;
    this.flush();
  }

  flush() {
    if (this.inFlight || this.hasSentInFrame || !this.waiting || this.socket?.readyState !== WebSocket.OPEN) return;
    [this.inFlight, this.waiting, this.hasSentInFrame] = [this.waiting, null, true];
    this.sentAt = performance.now();
    this.socket.send(JSON.stringify(this.inFlight.request));
    requestAnimationFrame(() => {
      this.hasSentInFrame = false;
      this.flush();
    });
  }
}
