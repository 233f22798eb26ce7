// A press counts only on what the reader has had time to see. Anything else is marked `data-unseen`, and
// takes no press: a button that has just been pressed or has just appeared, and the spot under the finger.

// How long something must have been on the screen.
const SEEN_MS = 300;
// The longest gap between the two halves of a double click.
const DOUBLE_MS = 500;
// How long after a field is used the page keeps it where it was.
const STEADY_MS = 3000;
const BUTTONS = "[data-do]:not(input, select, textarea, form, [data-repeats]), button[type=submit]";
const PRESSABLE = "a, button, input, label, select, summary, [data-do]";
export const REPEATS = "[data-nudge], [data-repeats]";

const holds = new Map();
// The last click in any panel. Each widget may have a copy of this module, so they share it.
const latest = (globalThis.witlessLatestClick ??= {});

// Marks an element unseen, and returns the function that starts the time until it has been seen.
function holdUnseen(element) {
  holds.set(element, (holds.get(element) ?? 0) + 1);
  element.setAttribute("data-unseen", "");
  const lift = () => {
    if (holds.set(element, holds.get(element) - 1).get(element)) return;
    holds.delete(element);
    element.removeAttribute("data-unseen");
    if (element.matches(".w-shield")) element.remove();
  };
  return (wait = SEEN_MS) => setTimeout(lift, wait);
}

// Covers the spot, since whatever comes to lie there may be a link, a menu or another panel's button.
function shieldAt(x, y) {
  const cover = Object.assign(document.createElement("div"), { className: "w-shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.onmousedown = (event) => event.preventDefault();
  return holdUnseen(document.body.appendChild(cover));
}

// Guards against the second half of a double press. Call the result once the press has been answered.
export function guardPress(element, event) {
  const pressedAt = performance.now();
  const releases = [holdUnseen(element), ...(event?.detail ? [shieldAt(event.clientX, event.clientY)] : [])];
  return () => {
    const wait = Math.max(SEEN_MS, pressedAt + DOUBLE_MS - performance.now());
    for (const release of releases.splice(0)) release(wait);
  };
}

export const markUnseen = (element) => holdUnseen(element)();

// Stops presses on what is unseen, and the repeats of a held key, before anything else hears of them.
export function refuseUnseen(root, signal) {
  const on = (type, handler) => root.addEventListener(type, handler, { capture: true, signal });
  const refuse = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  on("click", (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    if (target.closest("[data-unseen]")) return refuse(event);
    Object.assign(latest, { target, x, y, pointed: detail > 0, time: performance.now() });
  });
  on("keydown", (event) => {
    const typing = event.key === " " ? "textarea, input:not([type=checkbox], [type=file])" : "textarea";
    if (event.repeat && [" ", "Enter"].includes(event.key) && !event.target.matches(typing)) refuse(event);
  });
  // Whoever types in a form has seen it.
  on("input", ({ target }) => {
    const tapped = target.matches("[type=checkbox]") || latest.target?.matches("[data-nudge]");
    if (!tapped) Object.assign(latest, { target, pointed: false });
    latest.time = performance.now();
    const send = target.form?.querySelector("button[type=submit]");
    holds.has(send) && send.removeAttribute("data-unseen");
  });
}

// Runs `draw`, and marks the buttons that it adds or gives a new meaning, unless they are `expected`.
export function guardDrawing(root, draw, expected) {
  const meaning = (button) => `${button.dataset.do} ${button.matches(":disabled, [aria-disabled=true]")}`;
  const before = new Map([...root.querySelectorAll(BUTTONS)].map((button) => [button, meaning(button)]));
  const repeating = new Map([...root.querySelectorAll("[data-repeats]")].map((button) => [button, button.dataset.do]));
  draw();
  // A button that takes quick taps does not take the second half of a double tap for a different call.
  const rest = Math.max(SEEN_MS, (latest.time ?? 0) + DOUBLE_MS - performance.now());
  for (const [button, call] of expected ? [] : repeating) if (button.dataset.do !== call) holdUnseen(button)(rest);
  for (const button of expected ? [] : root.querySelectorAll(BUTTONS)) {
    if (before.get(button) !== meaning(button)) markUnseen(button);
  }
}

function scrollerOf(element) {
  for (let box = element; box && box !== document.body; box = box.parentElement) {
    if (box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
  }
  return document.scrollingElement;
}

// Runs `change`, and scrolls so that the field in use stays under the finger.
export function steadily(change) {
  const since = performance.now() - latest.time;
  const field = since < STEADY_MS && latest.target?.closest(".w-field");
  const top = () => field.getBoundingClientRect().top;
  const was = field && top();
  change();
  const shift = field?.isConnected && field.offsetParent && was > 0 && was < innerHeight ? top() - was : 0;
  if (Math.abs(shift) >= 1) {
    const scroller = scrollerOf(field);
    const from = scroller.scrollTop;
    scroller.scrollTo({ top: from + shift, behavior: "instant" });
    // Scrolling cannot move a field that sticks to the screen.
    if (Math.abs(top() - was - shift) < 1) scroller.scrollTo({ top: from, behavior: "instant" });
  }
  // A stepper or a switch takes quick taps, but not if something else has slid into its place.
  if (since < DOUBLE_MS && latest.pointed) {
    const [under, tapped] = [document.elementFromPoint(latest.x, latest.y), latest.target].map((each) =>
      each?.closest(PRESSABLE),
    );
    const same = under === tapped || (under?.matches(REPEATS) && tapped?.matches("[data-repeats]"));
    if (under && !same && !under.contains(tapped)) shieldAt(latest.x, latest.y)();
  }
}
