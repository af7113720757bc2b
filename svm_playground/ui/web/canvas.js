// The component: a plot, and optionally tools that edit its points. See canvas.py for its data.

const SLIDER_REPORT_MS = 300;  // A slider reports its value a little less than this after its release.
const widget = name => `[class*="st-key-${name}--"]`;

class Canvas {
  constructor(parent) {
    this.root = element("div", parent, {class: "svm-canvas"});
    this.toolbar = new Toolbar(this, this.root);
    this.stage = element("div", this.root, {class: "svm-stage"});
    this.plot = new Plot(this.stage, () => this.redraw());
    this.overlay = new Overlay(this.plot, this.stage);
    this.zoom = new Zoom(this, this.stage);
    this.cursor = new Cursor(this, this.stage);
    this.player = new Player(this, this.root);
    this.outbox = new Outbox();
    this.label = this.gestures = this.nextRow = 0;
    this.gesture = null;  // an AbortController, while the pointer is down

    const downloads = element("div", this.toolbar.line, {class: "svm-downloads"});
    for (const format of ["png", "svg"]) {
      const onClick = () => this.plot.download(this.figure(true), format), text = format.toUpperCase();
      button(downloads, {icon: "download", text, title: `Download as ${text}`, onClick});
    }
    this.plot.div.addEventListener("pointerdown", event => this.press(event), true);
    this.plot.div.addEventListener("pointermove", event => this.hover(event));
    // A touch that has taken hold of something must not scroll the page.
    this.plot.div.addEventListener("touchstart", event => this.gesture && event.preventDefault(), {passive: false});
    this.listenToPage();
  }

  update(component) {
    const {tools, classes, height} = this.data = JSON.parse(new TextDecoder().decode(component.data));
    const isEmpty = this.data.actions.clear === false;
    if (isEmpty && !this.wasEmpty && this.tool !== "brush") this.tool = "add";
    this.wasEmpty = isEmpty;
    if (!tools.includes(this.tool)) this.tool = tools[0];
    if (this.label >= classes.length) this.label = 0;
    this.root.classList.toggle("svm-plain", !Object.keys(this.data.actions).length && !this.data.hint);
    this.stage.style.height = height;
    this.plot.div.ariaLabel = this.data.summary;
    this.outbox.update(component, this.data.receipt, this.data.subject);
    this.toolbar.update();
    this.film = null;
    if (this.data.film) this.film = Film.join(this);
    this.player.update();
    this.redraw();
  }

  // A fresh copy of what is to be seen now, in the page's colours or in those for print.
  figure(forPrint) {
    return this.plot.decoded(this.data.figure, this.film?.now ?? 0, forPrint);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.plot.div.clientWidth) this.draw();
    });
  }

  draw() {
    const figure = this.figure();
    const isBusy = this.gesture || !this.outbox.isIdle;
    if (this.overlay.isOpen && isBusy) return this.overlay.draw(figure.data);
    this.zoom.applyTo(figure.layout);
    if (this.tool === "probe") figure.layout.hovermode = false;
    const drawn = this.plot.draw(figure);
    this.overlay.close();
    drawn.then(() => {
      this.zoom.update();
      this.cursor.update();
      if (this.data.held && !this.gesture && !this.releasing && this.outbox.isIdle) this.act({op: "release"});
    });
  }

  press(event) {
    if (event.button || this.gesture || !this.plot.axes) return;
    const at = this.plot.pixels(event), isTouch = event.pointerType === "touch";
    if (!this.plot.contains(at)) return;
    const signal = this.hold();
    let follow = TOOLS[this.tool]?.start(this, at, isTouch ? 20 : 10, signal);
    // On a phone, a swipe over the whole picture scrolls the page.
    if (!follow && this.zoom.isOn && (!isTouch || this.zoom.window)) follow = this.zoom.pan(at);
    if (!follow) return this.gesture.abort();
    event.preventDefault();
    this.plot.div.setPointerCapture(event.pointerId);
    let hasMoved = false;  // A click's own jitter is no drag.
    this.plot.div.addEventListener("pointermove", move => {
      const to = this.plot.pixels(move);
      hasMoved ||= Math.hypot(to[0] - at[0], to[1] - at[1]) > 2;
      if (hasMoved && move.pointerId === event.pointerId) follow(to);
    }, {signal});
  }

  hover(event) {
    if (this.gesture || !this.plot.axes) return;
    const isOnPoint = this.tool === "move" && this.overlay.near(this.plot.pixels(event), 10).length;
    this.stage.style.setProperty("--cursor", isOnPoint ? "grab" : this.tool && this.tool !== "move" ? "crosshair" : "default");
  }

  // Begin a gesture that lasts until the pointer lets go. Return the signal of its end.
  // Python hears of that end after `delay`, and shows the gesture's last step until then.
  hold(delay = 0) {
    if (this.releasing) this.release();
    const gesture = this.gesture = new AbortController(), {signal} = gesture, before = this.outbox.serial;
    this.gestures++;
    this.hasEdited = false;
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      window.addEventListener(type, () => gesture.abort(), {signal, capture: type !== "blur"});
    }
    signal.addEventListener("abort", () => {
      this.gesture = null;
      if (this.outbox.serial === before) return;
      if (delay) this.releasing = setTimeout(() => this.release(), delay);
      else this.release();
    });
    return signal;
  }

  release() {
    clearTimeout(this.releasing);
    this.releasing = 0;
    this.act({op: "release"});
  }

  cancelGesture() {
    if (!this.gesture) return;
    this.gesture.abort();
    if (this.hasEdited) this.act({op: "undo"});
  }

  // Report a step of the present gesture.
  send(op) {
    if (this.plot.axes) this.overlay.open();
    this.hasEdited ||= ["put", "move", "erase"].includes(op.op);
    this.outbox.send({...op, gesture: `${this.outbox.client}:${this.gestures}`});
  }

  act(op) {
    this.outbox.send(op);
  }

  put(op, row, xy, label) {
    this.send({op, row, at: xy, label});
    this.overlay.put(row, xy, label, this.data.classes[label]);
  }

  add(pixels) {
    if (!this.plot.contains(pixels) || this.overlay.points.size >= this.data.mostPoints) return;
    this.nextRow = Math.max(this.outbox.isIdle ? 0 : this.nextRow, this.data.nextRow);
    this.put("put", this.nextRow++, this.plot.toData(pixels), this.label);
  }

  erase(points) {
    if (points.length) this.send({op: "erase", rows: points.map(point => point.row)});
    for (const {row} of points) this.overlay.erase(row);
  }

  listenToPage() {
    const listening = new AbortController();
    const listen = (type, listener) => document.addEventListener(type, event => {
      if (this.root.isConnected) listener(event);
      else listening.abort();
    }, {capture: true, signal: listening.signal});

    // Streamlit's sliders report only on release, so we watch the label of a held thumb.
    listen("pointerdown", ({target}) => {
      const name = this.data.sliders.find(name => target.closest?.(widget(name)));
      if (!name || this.gesture) return;
      const observer = new MutationObserver(([{target: thumb}]) => {
        this.send({op: "slide", name, text: thumb.getAttribute("aria-valuetext")});
      });
      observer.observe(target.closest(widget(name)), {subtree: true, attributeFilter: ["aria-valuetext"]});
      this.hold(SLIDER_REPORT_MS).addEventListener("abort", () => observer.disconnect());
    });
    listen("click", ({target}) => {
      if (target.closest?.(`${widget("scene_buttons")} button`)) this.root.scrollIntoView({block: "end", behavior: "smooth"});
    });
    // Among several pictures, the keys for undo and redo must not change one that is out of sight.
    listen("svm-history", ({detail: op}) => {
      const {y, height} = this.stage.getBoundingClientRect(), middle = y + height / 2;
      const isMeant = document.querySelectorAll(".svm-canvas").length === 1 || (middle > 0 && middle < innerHeight);
      if (isMeant && op in this.data.actions) this.act({op});
    });
  }
}

function mount(component) {
  (component.parentElement.canvas ??= new Canvas(component.parentElement)).update(component);
}
