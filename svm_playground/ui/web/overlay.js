// A whole plot takes too long to draw for every frame of a gesture. So meanwhile its axes, legend
// and points stay as they are, and edits change the points' own SVG nodes at once. Each frame then
// redraws only a bare plotly heatmap beneath them, and the lines and rings above them.

const GLYPHS = "●▲■◆▼⬟★⧗";  // like the classes' symbols in theme.py

class Overlay {
  constructor(plot, parent) {
    this.plot = plot;
    this.stage = parent;
    this.beneath = element("div", parent, {class: "svm-beneath", "aria-hidden": true});
    this.above = element("svg", parent, {class: "svm-above", "aria-hidden": true});
    this.isOpen = false;
  }

  // The points on show, by row number: {row, label, xy, pixels, node}.
  get points() {
    return this.known ??= new Map(this.groups.flatMap(group => {
      const {meta, customdata, x, y} = group.__data__[0].trace;
      if (meta?.role !== "points") return [];
      return [...group.querySelectorAll(".point")].map(node => {
        const k = node.__data__.i, row = customdata[k], xy = [x[k], y[k]];
        return [row, {row, label: meta.label, xy, pixels: this.plot.toPixels(xy), node}];
      });
    }));
  }

  get groups() {
    return [...this.plot.div.querySelectorAll(".scatterlayer .trace")];
  }

  // The points within `radius` pixels, nearest first.
  near([x, y], radius) {
    const distance = ({pixels}) => Math.hypot(pixels[0] - x, pixels[1] - y);
    return [...this.points.values()].filter(point => distance(point) <= radius).sort((a, b) => distance(a) - distance(b));
  }

  open() {
    if (this.isOpen) return;
    this.isOpen = true;
    const [across, up] = this.plot.axes;
    const box = {left: across._offset, top: up._offset, width: across._length, height: up._length};
    for (const [side, pixels] of Object.entries(box)) this.beneath.style[side] = this.above.style[side] = `${pixels}px`;
    [this.added, this.marks] = [element("g", this.above), element("g", this.above)];
    Plotly.Fx.unhover(this.plot.div);
  }

  // After the whole plot has been drawn again.
  close() {
    [this.isOpen, this.known] = [false, null];
    this.above.replaceChildren();
    this.stage.classList.remove("svm-live");
    for (const node of this.plot.div.querySelectorAll(".svm-gone")) node.classList.remove("svm-gone");
  }

  put(row, xy, label, {colour, glyph} = {}) {
    let {node, label: was} = this.points.get(row) ?? {};
    if (label !== was) {
      node?.classList.add("svm-gone");
      node = element("text", this.added, {fill: colour, class: "svm-new-point"});
      node.textContent = glyph ?? GLYPHS[label % GLYPHS.length];
    }
    const pixels = this.plot.toPixels(xy);
    node.setAttribute("transform", `translate(${pixels})`);
    this.points.set(row, {row, label, xy, pixels, node});
  }

  erase(row) {
    this.points.get(row).node.classList.add("svm-gone");
    this.points.delete(row);
  }

  draw(traces) {
    const [xaxis, yaxis] = this.plot.axes.map(({range}) => ({range: [...range], visible: false}));
    const [width, height] = this.plot.axes.map(axis => axis._length), clear = "rgba(0,0,0,0)";
    const field = traces.filter(trace => trace.type === "heatmap").map(trace => ({...trace, showscale: false}));
    const layout = {xaxis, yaxis, width, height, margin: {l: 0, r: 0, t: 0, b: 0}, showlegend: false};
    Plotly.react(this.beneath, field, {...layout, paper_bgcolor: clear, plot_bgcolor: clear}, {staticPlot: true});
    this.marks.replaceChildren();
    for (const trace of traces.filter(trace => trace.type === "scatter")) {
      if (trace.mode === "lines") this.drawLine(trace);
      else if (trace.meta?.role !== "points") this.drawMarks(trace);
    }
    if (this.stage.classList.contains("svm-live")) return;
    this.stage.classList.add("svm-live");
    for (const group of this.groups) group.classList.toggle("svm-gone", group.__data__[0].trace.meta?.role !== "points");
  }

  drawLine({x, y, line, opacity, fillcolor}) {
    const steps = x.map((_, k) => isNaN(x[k]) ? "" : `${isNaN(x[k - 1]) ? "M" : "L"}${this.plot.toPixels([x[k], y[k]])}`);
    Object.assign(this.stroke(steps, line, opacity).style, {strokeDasharray: line.dash, fill: fillcolor});
  }

  // All the rings or crosses of a trace become one path, which is far cheaper than one each.
  drawMarks({x, y, marker, opacity}) {
    const shapes = x.map((_, k) => {
      const [a, b] = this.plot.toPixels([x[k], y[k]]), r = (marker.size[k] ?? marker.size) / 2;
      if (!Number.isFinite(a + b)) return "";
      if (marker.symbol === "x-thin") return `M${a - r},${b - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`;
      if (marker.symbol === "cross") return `M${a - r},${b}h${2 * r}M${a},${b - r}v${2 * r}`;
      return `M${a - r},${b}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
    });
    this.stroke(shapes, {color: marker.color ?? marker.line.color, width: marker.line.width}, opacity);
  }

  stroke(steps, {color, width}, opacity = 1) {
    const look = {fill: "none", stroke: color, "stroke-opacity": opacity, "stroke-width": width};
    return element("path", this.marks, {d: steps.join(""), ...look});
  }
}
