// What a page shows from taking hold of something until Python has drawn the result of letting go.

import {Cover} from "./cover.js";
import {live} from "./socket.js";

const STILL_MS = 120;  // After this pause, the hand counts as still.
const QUICK_MS = 150;  // A frame that takes longer does not keep up with the hand.
const CHECK_MS = 100;

/**
 * @typedef {object} Follower a canvas that shows the frames
 * @property {HTMLElement} root
 * @property {{key: string, moves: number}} data
 * @property {boolean} isBusy whether something is held on it, or on its way to Python
 * @property {object} mail
 * @property {() => void} redraw
 *
 * @typedef {object} Thumb a slider
 * @property {HTMLElement} root
 * @property {[string, number]} place its name and position
 * @property {number} awaited the number of the move that Python must take in; infinite while held
 * @property {() => void} showValue
 */

/** @type {Map<string, Preview>} */
const previews = new Map();

export class Preview {
  /** @type {Set<Follower>} */
  followers = new Set();
  /** @type {Thumb | null} */
  thumb = null;
  /** @type {Frame | null} the newest one that has figures */
  frame = null;
  /** @type {Cover | null} It exists for as long as the preview is open. */
  cover = null;
  isStill = false;  // as the frame on show was asked for
  isTooSlow = false;
  unansweredSince = Infinity;
  lastWait = 0;  // milliseconds
  stillTimer = 0;
  checkTimer = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {string} name */
  static named(name) {
    const preview = previews.get(name) ?? new Preview(name);
    previews.set(name, preview);
    return preview;
  }

  get canvases() {
    for (const canvas of this.followers) if (!canvas.root.isConnected) this.followers.delete(canvas);
    return [...this.followers];
  }

  get isQuick() {
    return Math.max(this.lastWait, performance.now() - this.unansweredSince) < QUICK_MS;
  }

  /**
   * The hand has moved.
   * @param {Thumb} [thumb] what it holds, unless that is on the canvas
   */
  follow(thumb) {
    if (!this.canvases.length) return;
    if (!this.cover) this.open();
    this.thumb = thumb ?? this.thumb;
    this.ask(false);
    this.stillTimer = setTimeout(() => this.isQuick && this.ask(true), STILL_MS);
  }

  /** The hand has let go. A slow fit is left to the page, which has already begun it. */
  letGo() {
    if (this.cover && this.isQuick) return this.ask(true);
    clearTimeout(this.stillTimer);
    live.ask(null);
  }

  open() {
    this.cover = new Cover();
    this.checkTimer = setInterval(() => this.closeIfDone(), CHECK_MS);  // for what leaves the page
    live.wake();
  }

  /** @param {boolean} isStill */
  ask(isStill) {
    clearTimeout(this.stillTimer);
    const {name, cover, thumb} = this, mail = this.canvases.find(({data}) => data.key === name)?.mail;
    const request = {preview: name, mail, slider: thumb?.place, is_still: isStill};
    this.unansweredSince = Math.min(this.unansweredSince, performance.now());
    live.ask({request, onFrame: frame => cover === this.cover && this.show(frame, isStill)});
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isStill
   */
  show(frame, isStill) {
    [this.lastWait, this.unansweredSince] = [performance.now() - this.unansweredSince, Infinity];
    [this.isStill, this.isTooSlow] = [isStill, frame.is_too_slow];
    if (Object.keys(frame.figures).length) this.frame = frame;
    requestAnimationFrame(() => {
      this.cover?.show(frame.texts);
      this.thumb?.showValue();
    });
    for (const canvas of this.canvases) canvas.redraw();
  }

  closeIfDone() {
    const awaited = this.thumb?.root.isConnected ? this.thumb.awaited : 0;
    if (!this.cover || this.canvases.some(({isBusy, data}) => isBusy || data.moves < awaited)) return;
    clearTimeout(this.stillTimer);
    clearInterval(this.checkTimer);
    this.cover.remove();
    this.cover = this.frame = this.thumb = null;
    [this.isTooSlow, this.lastWait, this.unansweredSince] = [false, 0, Infinity];
    for (const canvas of this.canvases) canvas.redraw();
  }
}
