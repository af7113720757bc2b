// Zoom and pan. The axes move at once, and Python then draws the field for what can be seen.

class Zoom {
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.window = null;  // [left, right, bottom, top], or null at home
    this.buttons = element("div", parent, {class: "svm-zoom"});
    button(this.buttons, {icon: "add", title: "Zoom in (Ctrl + wheel)", onClick: () => this.by(1 / 1.5)});
    button(this.buttons, {icon: "remove", title: "Zoom out", onClick: () => this.by(1.5)});
    this.home = button(this.buttons, {icon: "fit_screen", title: "Show everything", onClick: () => this.set(null)});
    parent.addEventListener("wheel", event => {
      if (!this.isOn || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const factor = Math.exp(Math.min(Math.max(event.deltaY, -40), 40) / 150);
      this.by(factor, canvas.plot.toData(canvas.plot.pixels(event)));
    }, {passive: false});
    for (const type of ["touchstart", "touchmove"]) parent.addEventListener(type, event => this.pinch(event), {passive: false});
  }

  // Two fingers zoom. What the first did before the second landed is taken back.
  pinch(event) {
    if (!this.isOn || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const {plot} = this.canvas, [a, b] = [...event.touches].map(touch => plot.pixels(touch));
    const span = Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (event.type === "touchstart") this.canvas.cancelGesture();
    else this.by(this.span / span, plot.toData([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]));
    this.span = span;
  }

  get isOn() {
    return Boolean(this.canvas.data.view && this.canvas.plot.axes);
  }

  by(factor, centre) {
    const [left, right, bottom, top] = this.window ?? this.canvas.plot.window;
    const [x, y] = centre ?? [(left + right) / 2, (bottom + top) / 2], [from, to] = this.canvas.data.view.home;
    const closeness = (to - from) / (right - left) / factor;
    if (closeness > 1e4 || closeness < 1e-2) return;
    this.set([x + factor * (left - x), x + factor * (right - x), y + factor * (bottom - y), y + factor * (top - y)]);
  }

  // Start a pan at these pixels, and return what to do as the pointer moves.
  pan(at) {
    const start = this.canvas.plot.window, slopes = this.canvas.plot.axes.map(axis => axis._m);
    return to => this.set(start.map((edge, k) => edge - (to[k >> 1] - at[k >> 1]) / slopes[k >> 1]));
  }

  set(window) {
    this.window = window;
    this.canvas.overlay.isOpen = false;
    this.report();
    this.canvas.redraw();
  }

  report() {
    const [across, up] = this.canvas.plot.axes;
    this.canvas.outbox.send({op: "look", zoom: this.window, aspect: across._length / up._length});
  }

  // Before a frame is drawn. Python's window counts once it has heard all that we had to say.
  applyTo(layout) {
    const {data: {view}, outbox} = this.canvas;
    if (!view || !layout.xaxis) return;
    if (!outbox.queue.some(({op}) => op === "look")) this.window = view.zoom;
    const window = this.window ?? view.home;
    [layout.xaxis.range, layout.yaxis.range] = [window.slice(0, 2), window.slice(2)];
  }

  // After a frame is drawn.
  update() {
    this.buttons.hidden = !this.isOn;
    if (!this.isOn) return;
    const [across, up] = this.canvas.plot.axes;
    this.home.hidden = !this.window;
    Object.assign(this.buttons.style, {left: `${across._offset + 6}px`, top: `${up._offset + 6}px`});
    const misfit = Math.abs(Math.log(across._length / up._length / this.canvas.data.view.aspect));
    if (misfit > 0.08 && this.canvas.outbox.isIdle) this.report();
  }
}
