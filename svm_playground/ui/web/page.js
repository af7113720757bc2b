// A keyboard can scroll only what it can reach. style.css gives each scroller an animation, whose
// start tells us of a new one.
function makeReachable(node) {
  const overflows = () => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 4;
  new ResizeObserver(() => overflows() && (node.tabIndex = 0)).observe(node);
}
document.addEventListener("animationstart", event => event.animationName === "svm-appears" && makeReachable(event.target));
for (const node of document.querySelectorAll("*")) {
  if (getComputedStyle(node).animationName === "svm-appears") makeReachable(node);
}
