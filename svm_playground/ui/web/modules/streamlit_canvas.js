// Streamlit as a host of the canvas. ui/canvas.py is its other half, and style.css lends its colours.

import "../plotly.js";
import {Canvas} from "./canvas.js";
import {frames, live} from "./streamlit_frames.js";
import {unpack} from "./unpack.js";

/** @type {Host["animate"]} It is the work of server/animations.py. */
const animate = async (pictures, times) => {
  const body = new FormData();
  pictures.forEach((picture, k) => body.append("picture", picture, `${times[k]}`));
  const response = await fetch(new URL("../../../animation", import.meta.url), {method: "POST", body, headers: {"X-Ticket": live.ticket}});
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
};

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  /** @type {HTMLElement & {canvas?: Canvas}} */
  const parent = component.parentElement, message = unpack(component.data);
  /** @type {Host} */
  const host = {
    send: mail => component.setStateValue("mail", mail),
    frames,
    animate,
    lightLine: line => /** @type {HTMLElement | null} */ (parent.closest(".stMain"))?.style.setProperty("--svm-lit-line", `${line}`),
  };
  (parent.canvas ??= new Canvas(parent, message, host)).show(message, host);
}
