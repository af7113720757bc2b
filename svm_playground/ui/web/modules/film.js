// Plays a figure in the browser. Any value of a figure may be {keys: [...]}, with one key for each
// frame. Canvases that name the same film share one clock.

import {button, element, showIcon} from "./elements.js";

/** @typedef {import("./canvas.js").Canvas} Canvas */

/** @type {Map<string, Playback>} */
const playbacks = new Map();

export class Playback {
  /** @type {Set<Canvas>} */
  canvases = new Set();
  time = 0;  // a frame's number, or a value between two
  isPlaying = false;
  frame = 0;  // the request for the next tick

  /** @param {Film} script */
  constructor(script) {
    this.script = script;
  }

  /**
   * Return the playback that a canvas shares with all the others that show this film.
   * @param {Canvas} canvas
   * @param {Film} script
   */
  static join(canvas, script) {
    const playback = playbacks.get(script.name) ?? new Playback(script);
    playbacks.set(script.name, playback);
    playback.add(canvas, script);
    return playback;
  }

  /**
   * @param {Canvas} canvas
   * @param {Film} script
   */
  add(canvas, script) {
    const isFirst = ![...this.canvases].some(other => other.root.isConnected);
    const {take, start, plays, still} = script, isNewTake = take !== this.script.take;
    this.script = script;
    this.canvases.add(canvas);
    if (isFirst || isNewTake) {
      const isStill = matchMedia("(prefers-reduced-motion)").matches;
      this.time = isStill ? still ?? start : start;
      this.play(plays && !isStill);
    }
    this.time = Math.min(this.time, this.last);
  }

  get last() {
    return this.script.captions.length - 1;
  }

  /** The time that is drawn. A film that is not smooth shows whole frames only. */
  get now() {
    return this.script.smooth ? this.time : Math.floor(this.time);
  }

  /** @param {number} time */
  seek(time) {
    const before = this.now;
    this.time = Math.min(Math.max(time, 0), this.last);
    for (const canvas of this.canvases) {
      if (!canvas.root.isConnected) this.canvases.delete(canvas);
      else if (this.now !== before || !this.isPlaying) canvas.redraw();
      canvas.player.update();
    }
  }

  /** @param {boolean} isOn */
  play(isOn) {
    cancelAnimationFrame(this.frame);
    this.isPlaying = isOn;
    let before = performance.now();
    const tick = () => {
      const now = performance.now(), seconds = Math.min(now - before, 250) / 1000;
      before = now;
      this.isPlaying = this.time < this.last && this.canvases.size > 0;
      this.seek(this.time + seconds / this.script.seconds);
      if (this.isPlaying) this.frame = requestAnimationFrame(tick);
    };
    if (isOn) this.frame = requestAnimationFrame(tick);
    this.seek(isOn && this.time >= this.last ? 0 : this.time);
  }

  /** @param {number} time */
  stopAt(time) {
    this.play(false);
    this.seek(time);
  }
}

/** A film's buttons, scrubber and caption. */
export class Player {
  /**
   * @param {Canvas} canvas
   * @param {HTMLElement} parent
   */
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.root = element("div", parent, {class: "svm-player"});
    const bar = element("div", this.root);
    this.toggle = button(bar, {icon: "play", title: "Play", onClick: () => canvas.film?.play(!canvas.film.isPlaying)});
    button(bar, {icon: "step_back", title: "Step back", onClick: () => canvas.film?.stopAt(Math.ceil(canvas.film.now) - 1)});
    button(bar, {icon: "step_on", title: "Step forward", onClick: () => canvas.film?.stopAt(Math.floor(canvas.film.now) + 1)});
    this.scrubber = element("input", bar, {type: "range", "aria-label": "Position in the animation"});
    this.scrubber.oninput = () => canvas.film?.stopAt(this.scrubber.valueAsNumber);
    this.caption = element("div", this.root, {class: "svm-caption"});
  }

  update() {
    const {film, message, host} = this.canvas;
    this.root.hidden = !message.has_player;
    if (!film || !message.has_player) return;
    Object.assign(this.scrubber, {max: film.last, step: film.script.smooth ? 0.02 : 1, value: film.now});
    if (film.script.lines.length) host.lightLine?.(film.script.lines[film.now]);
    const caption = film.script.captions[Math.ceil(film.now)], title = film.isPlaying ? "Pause" : "Play";
    if (title !== this.toggle.title) {
      this.toggle.title = this.toggle.ariaLabel = title;
      showIcon(this.toggle, film.isPlaying ? "pause" : "play");
    }
    if (caption !== this.caption.textContent) this.caption.textContent = this.scrubber.ariaValueText = caption;
  }
}
