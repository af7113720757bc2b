// The pointer's stand-in for a keyboard: arrows move a crosshair, and Enter uses the tool there.

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const KEYS_HINT = "Arrows move the crosshair, Enter uses the tool, and Shift + arrows carry a point or pan.";
const STRIDE = 10, KEY_REACH = 16;  // pixels

class Cursor {
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
    this.mark = element("div", stage, {class: "svm-cursor", "aria-hidden": true});
    stage.addEventListener("keydown", event => event.target === stage && this.press(event));
    for (const type of ["focus", "blur"]) stage.addEventListener(type, () => this.update());
  }

  get isOn() {
    return this.stage.matches(":focus-visible");
  }

  update() {
    const {plot, tool, toolbar} = this.canvas, isUsable = Boolean(tool && plot.axes);
    const attributes = {tabindex: 0, role: "application", "aria-label": KEYS_HINT};
    for (const [name, value] of Object.entries(attributes)) {
      if (isUsable) this.stage.setAttribute(name, value);
      else this.stage.removeAttribute(name);
    }
    toolbar.update();
    if (!isUsable) return;
    this.at = plot.axes.map((axis, k) => Math.min(Math.max(this.at?.[k] ?? axis._length / 2, 0), axis._length));
    [this.mark.style.left, this.mark.style.top] = plot.axes.map((axis, k) => `${axis._offset + this.at[k]}px`);
  }

  press(event) {
    const {canvas, at} = this, arrow = ARROWS[event.key];
    if (canvas.gesture || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    if (arrow) this.at = at.map((value, k) => value + STRIDE * arrow[k]);
    if (!arrow || event.shiftKey) {
      const follow = TOOLS[canvas.tool].start(canvas, at, KEY_REACH, canvas.hold());
      if (arrow) (follow ?? (canvas.zoom.isOn ? canvas.zoom.pan(at) : null))?.(this.at);
      canvas.gesture.abort();
    }
    this.update();
    const [xval, yval] = canvas.plot.toData(this.at);
    if (!canvas.overlay.isOpen) Plotly.Fx.hover(canvas.plot.div, {xval, yval});
  }
}
