// The browser's end of server/live_socket.py.

import {unpack} from "./unpack.js";

const TRIES = 8;  // Behind a proxy and without its cookie, a try may reach the wrong replica.
const RETRY_MS = 100;

/** @typedef {{request: object, onFrame: (frame: Frame) => void}} Question */

/**
 * One request is in flight at a time, and at most one leaves in each frame of the screen.
 * Of those that wait, only the newest is sent.
 */
export class LiveSocket {
  ticket = "";
  triesLeft = 0;
  hasSentInFrame = false;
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

  /** @param {string} ticket */
  useTicket(ticket) {
    if (ticket === this.ticket) return;
    this.ticket = ticket;
    this.socket?.close();
    this.wake();
  }

  /** Connect, unless that is done or under way. */
  wake() {
    this.triesLeft = TRIES;
    this.connect();
  }

  connect() {
    if (this.socket || !this.ticket) return;
    const socket = this.socket = new WebSocket(this.url, ["svm-live", this.ticket]);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.flush());
    socket.addEventListener("message", ({data}) => {
      const answered = this.inFlight;
      this.inFlight = null;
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
    this.socket.send(JSON.stringify(this.inFlight.request));
    requestAnimationFrame(() => {
      this.hasSentInFrame = false;
      this.flush();
    });
  }
}

/** This file is served as web/VERSION/modules/socket.js, beside the route `live`. */
export const live = new LiveSocket(new URL("../../../live", import.meta.url).href.replace(/^http/, "ws"));
