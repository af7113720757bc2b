// Plays a figure in the browser. Any value of a figure may be {keys: [...]}, with one key for each
// frame. Canvases that name the same film share one clock.

import {element} from "./plot.js";
import {button} from "./toolbar.js";

const films = new Map();

function mix(from, to, share) {
  if (Array.isArray(from)) return from.map((item, k) => mix(item, to[k], share));
  return typeof from === "number" ? from + share * (to - from) : from;
}

// The value at a time, which is a frame's number or lies between two.
export function between(frames, time, read) {
  const k = Math.min(Math.floor(time), frames.length - 1), share = time - k;
  if (!share || k + 1 === frames.length) return read(frames[k]);
  return mix(read(frames[k]), read(frames[k + 1]), share * share * (3 - 2 * share));
}

export class Film {
  static join(canvas) {
    const {name} = canvas.data.film;
    if (!films.has(name)) films.set(name, new Film());
    return films.get(name).add(canvas);
  }

  canvases = new Set();

  add(canvas) {
    const isFirst = ![...this.canvases].some(other => other.root.isConnected);
    const {take, start, plays, still} = this.script = canvas.data.film;
    this.canvases.add(canvas);
    if (isFirst || take !== this.take) {
      const isStill = matchMedia("(prefers-reduced-motion)").matches;
      [this.take, this.time] = [take, isStill ? still ?? start : start];
      this.play(plays && !isStill);
    }
    this.time = Math.min(this.time, this.last);
    return this;
  }

  get last() {
    return this.script.captions.length - 1;
  }

  // The time that is drawn: a film that is not smooth shows whole frames only.
  get now() {
    return this.script.smooth ? this.time : Math.floor(this.time);
  }

  seek(time) {
    const before = this.now;
    this.time = Math.min(Math.max(time, 0), this.last);
    for (const canvas of this.canvases) {
      if (!canvas.root.isConnected) this.canvases.delete(canvas);
      else if (this.now !== before || !this.isPlaying) canvas.redraw();
      canvas.player.update();
    }
  }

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

  stopAt(time) {
    this.play(false);
    this.seek(time);
  }
}

// A film's buttons, scrubber and caption.
export class Player {
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.root = element("div", parent, {class: "svm-player"});
    const bar = element("div", this.root), film = () => canvas.film;
    this.toggle = button(bar, {icon: "play_arrow", title: "Play", onClick: () => film().play(!film().isPlaying)});
    button(bar, {icon: "skip_previous", title: "Step back", onClick: () => film().stopAt(Math.ceil(film().now) - 1)});
    button(bar, {icon: "skip_next", title: "Step forward", onClick: () => film().stopAt(Math.floor(film().now) + 1)});
    this.scrubber = element("input", bar, {type: "range", "aria-label": "Position in the animation"});
    this.scrubber.oninput = () => film().stopAt(+this.scrubber.value);
    this.caption = element("div", this.root, {class: "svm-caption"});
  }

  update() {
    const {film, data} = this.canvas;
    this.root.hidden = !data.player;
    if (!film || !data.player) return;
    Object.assign(this.scrubber, {max: film.last, step: film.script.smooth ? 0.02 : 1, value: film.now});
    if (film.script.lines.length) this.root.closest(".stMain")?.style.setProperty("--svm-lit-line", film.script.lines[film.now]);
    const caption = film.script.captions[Math.ceil(film.now)], title = film.isPlaying ? "Pause" : "Play";
    if (caption === this.caption.textContent && title === this.toggle.title) return;
    this.toggle.title = this.toggle.ariaLabel = title;
    this.toggle.firstChild.textContent = film.isPlaying ? "pause" : "play_arrow";
    this.caption.textContent = this.scrubber.ariaValueText = caption;
  }
}
