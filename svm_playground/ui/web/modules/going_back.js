// The ways back: which addresses are steps for the Back button, and the keys for undo and redo.

/** @typedef {Component<{undoes: boolean, addsSteps: boolean}>} GoingBack */

/**
 * An edit is no step for Back. It has Undo for that.
 * @param {string | URL} address
 */
function withoutScene(address) {
  const url = new URL(address, location.href);
  url.searchParams.delete("scene");
  return url;
}

/**
 * Streamlit makes a step of every address, also of one that only completes the last. Back would
 * then lead to a state that the visitor never saw. So a step needs something that they have done.
 * @param {() => GoingBack} latest
 */
function limitSteps(latest) {
  let hasActed = false;
  for (const type of ["pointerdown", "pointerup", "keydown", "click", "change", "drop"]) {
    addEventListener(type, () => hasActed = true, true);
  }
  addEventListener("popstate", () => hasActed = false);
  history.pushState = (state, unused, address) => {
    const from = withoutScene(location.href), to = withoutScene(address ?? "");
    const isChange = to.href !== from.href && hasActed && latest().data.addsSteps;
    const isStep = isChange || to.pathname !== from.pathname;
    hasActed &&= !isStep;
    History.prototype[isStep ? "pushState" : "replaceState"].call(history, state, unused, address);
  };
}

/**
 * Ctrl+Z belongs to a box only while text is being typed into it.
 * @param {() => GoingBack} latest
 */
function listenForUndo(latest) {
  /** @type {EventTarget | null} */
  let typedIn = null;
  addEventListener("input", event => typedIn = event instanceof InputEvent ? event.target : null, true);
  addEventListener("focusout", () => typedIn = null, true);
  addEventListener("keydown", event => {
    const {target, key, shiftKey} = event;
    if (key === "Enter") typedIn = null;
    const name = {z: shiftKey ? "redo" : "undo", y: "redo"}[key?.toLowerCase()];
    const isTyping = target === typedIn || (target instanceof Element && target.matches("textarea"));
    if (!name || isTyping || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (latest().data.undoes) latest().setTriggerValue(name, true);
    else document.dispatchEvent(new CustomEvent("svm-history", {detail: name}));
  }, true);
}

/** @param {GoingBack} component */
export default function update(component) {
  const page = /** @type {{svmGoingBack?: GoingBack}} */ (globalThis);
  const isFirst = !page.svmGoingBack, latest = () => page.svmGoingBack ?? component;
  page.svmGoingBack = component;
  if (isFirst) {
    limitSteps(latest);
    listenForUndo(latest);
  }
}
