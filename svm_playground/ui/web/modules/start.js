// Runs on every page, before the first figure is known.

import "../page.js";
import {provideClipboard} from "./clipboard.js";
import {live} from "./socket.js";
import {unpack} from "./unpack.js";

provideClipboard();
void import("./canvas.js");  // It brings plotly.js, while the server works on the page.

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  live.useTicket(unpack(component.data).ticket ?? "");
}
