// The component that draws every figure, with tools that edit its points. ui/canvas.py sends its data.

import "../plotly.js";
import {Cursor, element, Film, Player, Plot, Toolbar, TOOLS} from "../untyped.js";
import {addDownloads} from "./downloads.js";
import {applyEdit, merged, pointsOf} from "./edits.js";
import {Outbox} from "./outbox.js";
import {emptied, Overlay} from "./overlay.js";
import {canPaint} from "./painter.js";
import {Preview} from "./preview.js";
import {Space} from "./space.js";
import {Unfolder} from "./unfolder.js";
import {unpack} from "./unpack.js";
import {Zoom} from "./zoom.js";

const POINTER = 10, FINGER = 20;  // how far each reaches, in pixels

/**
 * @typedef {object} Data
 * @property {string} key
 * @property {{film?: unknown}} figure
 * @property {string} summary
 * @property {string} height
 * @property {string[]} tools
 * @property {Record<string, boolean>} actions
 * @property {{colour: string}[]} classes
 * @property {import("./outbox.js").Receipt} receipt
 * @property {number} moves the number of the last move of a control that the figure shows
 * @property {string} [hint]
 * @property {string} [subject]
 * @property {string | null} [scene]
 * @property {string} [preview]
 * @property {{home: number[], zoom: number[] | null, aspect: number}} [view]
 * @property {{captions: string[]}} [film]
 * @property {boolean} [isUnfolded]
 * @property {boolean} [hasModel]
 * @property {number[][]} [spots]
 * @property {boolean} [isTied]
 * @property {number} [nextRow]
 * @property {number} [mostPoints]
 */

export class Canvas {
  tool = "";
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
  /** @type {Film | null} */
  film = null;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    this.component = component;
    /** @type {Data} */
    this.data = unpack(component.data);
    this.root = element("div", component.parentElement, {class: "svm-canvas"});
    this.toolbar = new Toolbar(this, this.root);
    this.stage = element("div", this.root, {class: "svm-stage"});
    this.plot = new Plot(this.stage, () => this.redraw());
    this.overlay = new Overlay(this.plot, this.stage);
    this.zoom = new Zoom(this, this.stage);
    this.space = new Space(this, this.stage);
    this.cursor = new Cursor(this, this.stage);
    this.player = new Player(this, this.root);
    this.outbox = new Outbox(mail => this.post(mail));
    this.unfolder = new Unfolder(this, this.toolbar.row);

    addDownloads(this.toolbar.line, format => this.download(format));
    this.plot.div.addEventListener("pointerdown", event => this.press(event), true);
    this.plot.div.addEventListener("pointermove", event => this.hover(event));
    // A touch that has taken hold of something must not scroll the page.
    this.plot.div.addEventListener("touchstart", event => {
      if (this.gesture && !this.space.isTurning && !TOOLS[this.tool]?.needsOnlyTap) event.preventDefault();
    }, {passive: false});
    this.listenToPage();
  }

  get preview() {
    return this.data.preview ? Preview.named(this.data.preview) : null;
  }

  get mail() {
    return this.outbox.mail(this.held);
  }

  get isBusy() {
    return Boolean(this.gesture) || !this.outbox.isIdle;
  }

  /** @param {Component<Uint8Array>} component */
  update(component) {
    const {scene} = this.data;
    if (component !== this.component) [this.component, this.data] = [component, unpack(component.data)];
    const {tools, classes, actions, hint} = this.data, isEmpty = actions.clear === false;
    if (isEmpty && !this.wasEmpty && this.tool !== "brush") this.tool = "add";
    this.wasEmpty = isEmpty;
    if (!tools.includes(this.tool)) this.tool = tools[0];
    if (this.label >= classes.length) this.label = 0;
    this.root.classList.toggle("svm-plain", !Object.keys(actions).length && !hint);
    const isOutOfSight = this.root.getBoundingClientRect().top < 0;
    if (this.data.scene && this.data.scene !== scene && isOutOfSight) this.root.scrollIntoView({behavior: "smooth"});
    this.stage.style.height = this.data.height;
    this.plot.div.ariaLabel = this.data.summary;
    this.outbox.update(this.data.receipt, this.data.subject);
    this.toolbar.update();
    this.unfolder.update();
    this.film = null;
    if (this.data.film) this.film = Film.join(this);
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
    const figure = this.preview?.frame?.figures[this.data.key] ?? this.data.figure;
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
    if (preview) document.querySelector(".st-key-readouts")?.toggleAttribute("data-svm-outdated", preview.isTooSlow);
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
    void this.plot.draw(figure).then(() => this.updateControls());
  }

  /** Those that lie on the picture. */
  updateControls() {
    this.zoom.update();
    this.cursor.update();
  }

  /** @param {Figure["data"]} traces */
  showEdits(traces) {
    if (this.data.isTied) return;
    const ops = this.mail.ops.filter(({subject}) => subject === this.data.subject);
    for (const op of ops) applyEdit(traces, op, this.data.classes);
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
    if (isTouch && TOOLS[this.tool]?.needsOnlyTap) return this.awaitTap(at);
    const signal = this.hold();
    // On a phone, a swipe over the whole picture scrolls the page.
    const canPan = this.zoom.isOn && (!isTouch || this.zoom.window);
    const follow = TOOLS[this.tool]?.start(this, at, isTouch ? FINGER : POINTER, signal)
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
      TOOLS[this.tool].start(this, at, FINGER, this.hold());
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
    applyEdit(this.traces, step, this.data.classes);  // The next step may come before the next drawing.
    this.preview?.follow();
    this.redraw();
  }

  /** @param {Op} op */
  act(op) {
    this.outbox.send(op);
  }

  /** @param {object} mail */
  post(mail) {
    if (this.root.isConnected) this.component.setStateValue("mail", mail);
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
    const {nextRow = 0, mostPoints = 0} = this.data;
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
    listen("svm-history", ({detail: op}) => op in this.data.actions && this.act({op}));
  }
}

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  const parent = /** @type {{canvas?: Canvas}} */ (component.parentElement);
  (parent.canvas ??= new Canvas(component)).update(component);
}
