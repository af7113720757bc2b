// Streamlit as a host of the canvas. ui/canvas.py is its other half, and style.css lends its colours.

import "../plotly.js";
import {Canvas} from "./canvas.js";
import {frames} from "./streamlit_frames.js";
import {unpack} from "./unpack.js";

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  /** @type {HTMLElement & {canvas?: Canvas}} */
  const parent = component.parentElement, message = unpack(component.data);
  /** @type {Host} */
  const host = {
    send: mail => component.setStateValue("mail", mail),
    frames,
    lightLine: line => /** @type {HTMLElement | null} */ (parent.closest(".stMain"))?.style.setProperty("--svm-lit-line", `${line}`),
  };
  (parent.canvas ??= new Canvas(parent, message, host)).show(message, host);
}
