// Turns what the reader does inside a panel into events for Python.

import { guardPress, REPEATS } from "./presses.js";
import { recall } from "./storage.js";

// As kit/conversation.py has it.
const LARGEST_UPLOAD = 32_000_000;
// Whoever holds the screen after a reload may not be the one who pressed these.
const NEVER_REPLAYED = "[data-private], [data-transient]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);
// With `data-recall`, what the browser keeps under that key is the call's last argument.
const callOf = ({ dataset }) => [...JSON.parse(dataset.do), ...(dataset.recall ? [recall(dataset.recall)] : [])];

async function fileEvent(input, file) {
  // Python refuses a file by its size, so a huge one is never read.
  const reader = new FileReader();
  await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(file.size > LARGEST_UPLOAD ? new Blob() : file));
  const data = reader.result?.split("base64,")[1] ?? "";
  return { type: "file", call: callOf(input), name: file.name, size: file.size, data, raw: "raw" in input.dataset };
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

// Calls `emit({event, ...})`. An entry names its `field`, and `replaces` that field's waiting entry when
// only the latest matters. A press names its `button` and the call that was `pressed`, and has `answered` to
// call afterwards. Returns a function that gives the entry for what is being typed, if anything is.
export function listen(root, emit, drafts, signal) {
  const on = (type, handler) => root.addEventListener(type, handler, { signal });
  const wired = (input) => input.matches("[data-set], [data-do]");
  // The box that has been typed in and not yet sent, and the one that was sent ahead of its "change".
  let typing, sentEarly;
  let pressBegan = 0;

  function entryOf(field) {
    const [value, plain] = [valueOf(field), field.matches("[data-set]")];
    const event = plain ? { type: "set", name: field.name, value } : { type: "do", call: [...callOf(field), value] };
    return { event, field, replaces: plain || field.type === "range", journalled: !field.closest(NEVER_REPLAYED) };
  }

  function entered(field) {
    if (typing === field) typing = undefined;
    if (wired(field)) emit(entryOf(field));
  }

  function press(button, call, click, form) {
    // A tap on a phone may leave the cursor in the box, and so send no "change".
    if (typing?.isConnected) entered((sentEarly = typing));
    const answered = button.matches(REPEATS) ? undefined : guardPress(button, click);
    const began = click?.detail ? pressBegan : performance.now();
    emit({ event: { type: "do", call }, button, pressed: (form ?? button).dataset.do, form, began, answered, journalled: !button.closest(NEVER_REPLAYED) });
  }

  on("pointerdown", () => (pressBegan = performance.now()));
  // Inside `[data-sweep]`, a mouse that is dragged presses everything that it crosses.
  let swept;
  on("pointerdown", () => (swept = undefined));
  on("pointerout", ({ target, relatedTarget, buttons, pointerType }) => {
    if (buttons !== 1 || pointerType !== "mouse" || !target.matches("[data-sweep] > [data-do]")) return;
    for (const each of [target, relatedTarget]) {
      if (each !== swept && each?.parentNode === target.parentNode) press((swept = each), callOf(each));
    }
  });
  on("input", ({ target }) => {
    sentEarly = undefined;
    if (target.matches("[type=text], [type=number], textarea") && wired(target)) typing = target;
    if (target.type !== "range") return;
    target.closest(".w-field").querySelector(".w-reading").textContent = target.value;
    entered(target);
  });
  on("change", async ({ target }) => {
    if (target.type === "file") {
      // Many files would not fit in the journal.
      for (const file of [...target.files]) emit({ event: await fileEvent(target, file), journalled: !target.multiple });
      target.value = "";
    } else if (target.type !== "range" && target !== sentEarly) entered(target);
  });
  let submitClick;
  on("click", (click) => {
    const { target } = click;
    const nudge = target.closest("[data-nudge]");
    const pressed = target.closest("[data-do], [data-set]");
    if (nudge) {
      const box = nudge.parentElement.querySelector("input");
      box.stepUp(Number(nudge.dataset.nudge));
      box.dispatchEvent(new Event("input", { bubbles: true }));
      entered(box);
    } else if (target.closest("button[type=submit]")) {
      submitClick = click;
    } else if (pressed?.matches(".w-segments button")) {
      entered(pressed);
    } else if (pressed && !pressed.matches("input, select, textarea, form, [aria-disabled=true]")) {
      press(pressed, callOf(pressed), click);
    }
  });
  on("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const fields = [...form.elements].filter((input) => input.name);
    const values = Object.fromEntries(fields.map((input) => [input.name, valueOf(input)]));
    // A draft outlasts changes to its field, so Python is told what the field held when the draft was begun.
    for (const field of fields) if (field.matches("[data-merges] textarea")) values[`${field.name}:before`] = drafts.begunOn(field) ?? field.value;
    press(event.submitter ?? form, [...callOf(form), values], submitClick, form);
    submitClick = undefined;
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
  return () => (typing?.isConnected && typing.value !== typing.defaultValue ? entryOf(typing) : undefined);
}
