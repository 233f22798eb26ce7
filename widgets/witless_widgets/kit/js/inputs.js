// Turns what the reader does inside a panel into events for Python.

import { recall } from "./storage.js";

const LARGEST_FILE = 1_000_000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);
// With `data-recall`, what the browser keeps under that key is the call's last argument.
const callOf = ({ dataset }) => [...JSON.parse(dataset.do), ...(dataset.recall ? [recall(dataset.recall)] : [])];

async function fileEvent(input) {
  const [file] = input.files;
  // Python refuses a file by its size, so a huge one is never read.
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer());
  input.value = "";
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { type: "file", call: callOf(input), name: file.name, size: file.size, data };
}

// Inside `[data-arrows]`, the arrow keys move to the nearest target in that direction.
function neighbour(from, [dx, dy]) {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const ahead = [...from.closest("[data-arrows]").querySelectorAll("[data-do]:not(:disabled)")]
    .map((element) => {
      const [across, down] = [centre(element)[0] - x, centre(element)[1] - y];
      return { element, along: across * dx + down * dy, aside: Math.abs(across * dy + down * dx) };
    })
    .filter(({ along }) => along > 4);
  return ahead.sort((a, b) => a.along + 3 * a.aside - b.along - 3 * b.aside)[0]?.element;
}

// Calls `emit(event, source)`. The source is given when only its latest value matters.
export function listen(root, emit, signal) {
  const on = (type, handler) => root.addEventListener(type, handler, { signal });

  function entered(input) {
    const slider = input.type === "range" ? input : undefined;
    if (input.matches("[data-set]")) emit({ type: "set", name: input.name, value: valueOf(input) }, input);
    else if (input.dataset.do) emit({ type: "do", call: [...callOf(input), valueOf(input)] }, slider);
  }

  on("input", ({ target }) => {
    if (target.type !== "range") return;
    target.closest(".w-field").querySelector(".w-reading").textContent = target.value;
    entered(target);
  });
  on("change", async ({ target }) => {
    if (target.type === "file") target.files.length && emit(await fileEvent(target));
    else if (target.type !== "range") entered(target);
  });
  on("click", ({ target }) => {
    const nudge = target.closest("[data-nudge]");
    const pressed = target.closest("[data-do], [data-set]");
    if (nudge) {
      const box = nudge.parentElement.querySelector("input");
      box.stepUp(Number(nudge.dataset.nudge));
      entered(box);
    } else if (pressed?.matches(".w-segments button")) {
      entered(pressed);
    } else if (pressed && !pressed.matches("input, select, textarea, form, [aria-disabled=true]")) {
      emit({ type: "do", call: callOf(pressed) });
    }
  });
  on("submit", (event) => {
    event.preventDefault();
    const fields = [...event.target.elements].filter((input) => input.name);
    const values = Object.fromEntries(fields.map((input) => [input.name, valueOf(input)]));
    emit({ type: "do", call: [...callOf(event.target), values] });
  });
  on("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches("[data-do]:not(input, select, textarea)")) return;
    if (key in ARROWS && target.closest("[data-arrows]")) {
      neighbour(target, ARROWS[key])?.focus();
    } else if ((key === "Enter" || key === " ") && !target.matches("button")) {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
