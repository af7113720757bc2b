// Fetches the file that a click has asked for, and saves it once. See ui/downloads.py.

import {save} from "./downloads.js";
import {unpack} from "./unpack.js";

/** @type {Set<string>} */
const fetched = new Set();

/** @param {Component<Uint8Array>} component */
export default async function update({data, parentElement}) {
  const {token, name} = unpack(data);
  if (fetched.has(token)) return;
  fetched.add(token);
  parentElement.textContent = "";
  try {
    const response = await fetch(new URL(`../../../files/${token}`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    save(await response.blob(), name);
  } catch {
    const isLatest = [...fetched].at(-1) === token;  // A second click replaces the first one's file.
    if (isLatest) parentElement.textContent = "The file did not arrive. Click again.";
  }
}
