// What the pointer does with each tool. `start` returns what to do as it moves on, or nothing to
// let the event pass. A tool only reports edits; Python works out what follows from them.
// One that `needsOnlyTap` leaves a finger's swipe to the page.

const BRUSH = 26, SPRAY_MS = 45;  // the radius in pixels, and the time between its points

export const TOOLS = {
  move: {
    title: "Move",
    hint: "Drag a ringed point, and the lines follow. Then try a plain one.",
    start(canvas, at, reach) {
      const [point] = canvas.near(at, reach);
      if (!point) return;
      const [dx, dy] = [point.pixels[0] - at[0], point.pixels[1] - at[1]];
      return ([x, y]) => canvas.put("move", point.row, canvas.plot.toData([x + dx, y + dy]), point.label);
    },
  },
  add: {
    title: "Add",
    hint: "Click to add a point.",
    needsOnlyTap: true,
    needsClass: true,
    start(canvas, at) {
      canvas.add(at);
      return () => {};
    },
  },
  brush: {
    title: "Brush",
    hint: "Hold and sweep to spray points.",
    needsClass: true,
    start(canvas, at, reach, signal) {
      const spray = () => {
        const angle = 2 * Math.PI * Math.random(), radius = BRUSH * Math.sqrt(Math.random());
        canvas.add([at[0] + radius * Math.cos(angle), at[1] + radius * Math.sin(angle)]);
      };
      const timer = setInterval(spray, SPRAY_MS);
      signal.addEventListener("abort", () => clearInterval(timer));
      spray();
      return to => {
        const swept = Math.hypot(to[0] - at[0], to[1] - at[1]) > BRUSH / 2;
        at = to;
        if (swept) spray();
      };
    },
  },
  erase: {
    title: "Erase",
    hint: "Click a point to erase it, or sweep over many.",
    start(canvas, at, reach) {
      canvas.erase(canvas.near(at, reach).slice(0, 1));
      return to => canvas.erase(canvas.near(to, 1.4 * reach));
    },
  },
  flip: {
    title: "Flip",
    hint: "Click a point to give it the next class.",
    needsOnlyTap: true,
    start(canvas, at, reach) {
      const [point] = canvas.near(at, reach);
      if (point) canvas.put("put", point.row, point.xy, (point.label + 1) % canvas.message.palette.used_classes);
      return () => {};
    },
  },
  probe: {
    title: "Probe",
    hint: "Click anywhere to see f there as a sum over the support vectors.",
    start(canvas, at) {
      const probe = to => canvas.send({op: "probe", at: canvas.plot.toData(to)});
      probe(at);
      return probe;
    },
  },
  line: {
    title: "Line",
    hint: "Drag to draw a line, or drag one of its knobs.",
    keysHint: "Arrows move the crosshair. Keep Shift held while you press them, to draw a line or carry a knob.",
    start(canvas, at, reach) {
      const start = canvas.plot.toData(at);
      return TOOLS.move.start(canvas, at, 2 * reach) ?? (to => canvas.send({op: "line", start, at: canvas.plot.toData(to)}));
    },
  },
  cell: {
    title: "Cell",
    hint: "Click a cell to choose it.",
    needsOnlyTap: true,
    start(canvas, at) {
      canvas.act({op: "cell", at: canvas.plot.toData(at)});
      return () => {};
    },
  },
  pick: {
    title: "Pick",
    hint: "Click a point to pick it.",
    needsOnlyTap: true,
    start(canvas, at, reach) {
      const [point] = canvas.near(at, 2 * reach);
      if (point) canvas.send({op: "pick", row: point.row});
      return () => {};
    },
  },
};
