// Draws every figure, with tools that edit its points. It knows the page only through its `Host`.

import {TOOLS} from "../tools.js";
import {Cursor} from "./cursor.js";
import {Downloads} from "./downloads.js";
import {applyEdit, merged, pointsOf} from "./edits.js";
import {element} from "./elements.js";
import {Playback, Player} from "./film.js";
import {Outbox} from "./outbox.js";
import {emptied, Overlay} from "./overlay.js";
import {canPaint} from "./painter.js";
import {Plot} from "./plot.js";
import {Preview} from "./preview.js";
import {RowImage} from "./row_image.js";
import {Space} from "./space.js";
import {Toolbar} from "./toolbar.js";
import {Unfolder} from "./unfolder.js";
import {Zoom} from "./zoom.js";

const POINTER = 10, FINGER = 20;  // how far each reaches, in pixels

export class Canvas {
  /** @type {Tool | undefined} */
  tool;
  label = 0;  // the class that new points get
  nextRow = 0;
  wasEmpty = false;
  frame = 0;  // the request for the next drawing
  /** @type {AbortController | null} while the pointer is down */
  gesture = null;
  /** @type {Op | null} what letting go will send */
  held = null;
  /** @type {Figure["data"]} those on show */
  traces = [];
  /** @type {Playback | null} */
  film = null;

  /**
   * @param {HTMLElement} parent
   * @param {CanvasMessage} message
   * @param {Host} host
   */
  constructor(parent, message, host) {
    this.message = message;
    this.host = host;
    this.root = element("div", parent, {class: "svm-canvas"});
    this.toolbar = new Toolbar(this, this.root);
    this.stage = element("div", this.root, {class: "svm-stage"});
    this.plot = new Plot(this.stage, () => this.redraw());
    this.overlay = new Overlay(this.plot, this.stage);
    this.zoom = new Zoom(this, this.stage);
    this.space = new Space(this, this.stage);
    this.cursor = new Cursor(this, this.stage);
    this.rowImage = new RowImage(this.plot, this.stage);
    this.player = new Player(this, this.root);
    this.outbox = new Outbox(mail => this.post(mail));
    this.unfolder = new Unfolder(this, this.toolbar.row);
    this.downloads = new Downloads(this, this.toolbar.line);

    this.plot.div.addEventListener("pointerdown", event => this.press(event), true);
    this.plot.div.addEventListener("pointermove", event => this.hover(event));
    // A touch that has taken hold of something must not scroll the page.
    this.plot.div.addEventListener("touchstart", event => {
      if (this.gesture && !this.space.isTurning && !this.toolInUse?.needsOnlyTap) event.preventDefault();
    }, {passive: false});
    this.listenToPage();
  }

  get preview() {
    const {message: {preview}, host: {frames}} = this;
    return preview && frames ? Preview.named(preview, frames) : null;
  }

  get mail() {
    return this.outbox.mail(this.held);
  }

  get isBusy() {
    return Boolean(this.gesture) || !this.outbox.isIdle;
  }

  /** What the pointer does now, if there are any tools. */
  get toolInUse() {
    return this.tool && TOOLS[this.tool];
  }

  /**
   * @param {CanvasMessage} message
   * @param {Host} host that takes the answers to it
   */
  show(message, host = this.host) {
    const {tools, palette, buttons, hint, scene} = message, isEmpty = buttons.clear === false;
    const isNewScene = scene && scene !== this.message.scene;
    [this.message, this.host] = [message, host];
    if (isEmpty && !this.wasEmpty && this.tool !== "brush") this.tool = "add";
    this.wasEmpty = isEmpty;
    if (!this.tool || !tools.includes(this.tool)) this.tool = tools[0];
    if (this.label >= palette.kinds.length) this.label = 0;
    this.root.classList.toggle("svm-plain", !Object.keys(buttons).length && !hint);
    if (isNewScene && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView({behavior: "smooth"});
    this.stage.style.height = message.height;
    this.plot.div.ariaLabel = message.summary;
    this.outbox.update(message.receipt, message.subject);
    this.toolbar.update();
    this.unfolder.update();
    this.film = null;
    if (message.film) this.film = Playback.join(this, message.film);
    this.player.update();
    this.preview?.followers.add(this);
    this.preview?.closeIfDone();
    this.redraw();
  }

  /**
   * A fresh copy of what is to be seen now, in the page's colours or in those for print.
   * @param {boolean} [forPrint]
   */
  figure(forPrint) {
    const figure = this.preview?.frame?.figures[this.message.key] ?? this.message.figure;
    return this.plot.decoded(figure, this.film?.now ?? 0, forPrint);
  }

  /** @param {string} format */
  download(format) {
    const figure = this.figure(true);
    this.plot.download(figure.layout.space ? emptied(this.space.forDownload(figure)) : figure, format);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.plot.div.clientWidth) this.draw();
    });
  }

  draw() {
    const {preview, film} = this, figure = this.figure();
    this.traces = figure.data;
    this.zoom.applyTo(figure.layout);
    if (this.tool === "probe") figure.layout.hovermode = false;
    this.stage.classList.toggle("svm-too-slow", Boolean(preview?.isTooSlow));
    if (film && preview?.frame?.captions) {
      film.script = {...film.script, captions: preview.frame.captions};
      this.player.update();
    }
    this.space.update(figure.layout.space);
    this.stage.classList.toggle("svm-space", Boolean(figure.layout.space));
    if (preview?.cover) this.unfolder.giveWay();
    if (figure.layout.space) {
      this.traces = this.space.draw(figure);
      return this.updateControls();
    }
    if (figure.film && this.unfolder.isBetween) {
      this.unfolder.draw({...figure, film: figure.film});
      return this.zoom.update();
    }
    if ((preview?.cover || film?.isPlaying) && canPaint(figure)) {
      return this.overlay.draw(figure, traces => this.showEdits(traces), preview?.isStill ?? true);
    }
    this.overlay.close(figure);
    this.plot.hideTooltip();
    void this.plot.draw(figure).then(() => {
      this.rowImage.update(figure.row_images);
      this.updateControls();
    });
  }

  /** Update the controls that lie on the picture. */
  updateControls() {
    this.zoom.update();
    this.cursor.update();
  }

  /** @param {Figure["data"]} traces */
  showEdits(traces) {
    if (this.message.is_tied) return;
    const ops = this.mail.ops.filter(({subject}) => subject === this.message.subject);
    for (const op of ops) applyEdit(traces, op, this.message.palette.kinds);
  }

  /**
   * The points within a radius, nearest first.
   * @param {Pair} at
   * @param {number} radius in pixels
   */
  near([x, y], radius) {
    const points = Array.from(pointsOf(this.traces).values(), point => {
      const pixels = this.plot.toPixels(point.xy);
      return {...point, pixels, distance: Math.hypot(pixels[0] - x, pixels[1] - y)};
    });
    return points.filter(({distance}) => distance <= radius).sort((a, b) => a.distance - b.distance);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button || this.gesture || !this.plot.axes) return;
    const at = this.plot.pixels(event), isTouch = event.pointerType === "touch";
    if (!this.plot.contains(at)) return;
    if (isTouch && this.toolInUse?.needsOnlyTap) return this.awaitTap(at);
    const signal = this.hold();
    // On a phone, a swipe over the whole picture scrolls the page.
    const canPan = this.zoom.isOn && (!isTouch || this.zoom.window);
    const follow = this.toolInUse?.start(this, at, isTouch ? FINGER : POINTER, signal)
      ?? (this.space.scene ? this.space.turn(at, signal) : canPan && this.zoom.pan(at));
    if (!follow) return this.cancelGesture();
    event.preventDefault();
    this.plot.div.setPointerCapture(event.pointerId);
    let hasMoved = false;  // A click's own jitter is no drag.
    this.plot.div.addEventListener("pointermove", move => {
      const to = this.plot.pixels(move);
      hasMoved ||= Math.hypot(to[0] - at[0], to[1] - at[1]) > 2;
      if (hasMoved && move.pointerId === event.pointerId) follow(to);
    }, {signal});
  }

  /**
   * Use the tool when the finger lifts. A swipe or a second finger ends the gesture before that.
   * @param {Pair} at
   */
  awaitTap(at) {
    const signal = this.hold();
    signal.addEventListener("abort", () => {
      if (signal.reason !== "pointerup") return;
      this.toolInUse?.start(this, at, FINGER, this.hold());
      this.gesture?.abort();
    });
  }

  /** @param {PointerEvent} event */
  hover(event) {
    if (this.gesture || !this.plot.axes) return;
    const isOnPoint = this.tool === "move" && this.near(this.plot.pixels(event), POINTER).length;
    const elsewhere = this.space.scene ? "move" : this.tool && this.tool !== "move" ? "crosshair" : "default";
    this.stage.style.setProperty("--cursor", isOnPoint ? "grab" : elsewhere);
  }

  /** Begin a gesture that lasts until the pointer lets go. Return the signal of its end. */
  hold() {
    const gesture = this.gesture = new AbortController(), {signal} = gesture;
    for (const type of ["pointerup", "pointercancel", "touchend", "blur"]) {
      window.addEventListener(type, () => gesture.abort(type), {signal, capture: type !== "blur"});
    }
    signal.addEventListener("abort", () => {
      const {held} = this;
      this.gesture = this.held = null;
      if (!held) return this.preview?.closeIfDone();
      this.act(held);
      this.preview?.letGo();
    });
    return signal;
  }

  cancelGesture() {
    this.held = null;
    this.gesture?.abort();
  }

  /** @param {Op} step of the present gesture */
  send(step) {
    this.held = merged(this.held, step);
    applyEdit(this.traces, step, this.message.palette.kinds);  // The next step may come before the next drawing.
    this.preview?.follow();
    this.redraw();
  }

  /** @param {Op} op */
  act(op) {
    this.outbox.send(op);
  }

  /** @param {Mail} mail */
  post(mail) {
    if (this.root.isConnected) this.host.send(mail);
    else this.outbox.queue = [];
  }

  /**
   * @param {"put" | "move"} op
   * @param {number} row
   * @param {Pair} at
   * @param {number} label
   */
  put(op, row, at, label) {
    if (this.space.scene) at = this.space.onSheet(at, row);
    this.send(op === "move" ? {op, row, at, label} : {op, points: [[row, ...at, label]]});
  }

  /** @param {Pair} pixels */
  add(pixels) {
    const {next_row: nextRow, most_points: mostPoints} = this.message.palette;
    if (!this.plot.contains(pixels) || pointsOf(this.traces).size >= mostPoints) return;
    this.nextRow = Math.max(this.mail.ops.length ? this.nextRow : 0, nextRow);
    this.put("put", this.nextRow++, this.plot.toData(pixels), this.label);
  }

  /** @param {{row: number}[]} points */
  erase(points) {
    if (points.length) this.send({op: "erase", rows: points.map(point => point.row)});
  }

  listenToPage() {
    const listening = new AbortController();
    /** @type {(type: string, listener: (event: any) => void) => void} */
    const listen = (type, listener) => document.addEventListener(type, event => {
      if (this.root.isConnected) listener(event);
      else listening.abort();
    }, {capture: true, signal: listening.signal});

    for (const type of ["pointerdown", "keydown"]) {
      listen(type, event => event.composedPath().includes(this.root) || this.outbox.hurry());
    }
    listen("svm-history", ({detail: op}) => op in this.message.buttons && this.act({op}));
  }
}
