// Fills sheets of a fixed size with a text. No browser can say on which page a heading will be printed, so
// the contents can give page numbers only if the pages are made here.

// These go to the next sheet with whatever follows them.
const LEADS = ".sd-tab-label, h1, h2, h3, h4, .lead-in, dt, caption, thead, figcaption, summary, .part, .admonition-title, .w-header, .w-heading, .w-controls";
const STACKS = ["block", "flow-root", "list-item", "grid", "table", "table-row-group"];
// What is shorter than this share of a sheet is kept in one piece.
const WHOLE = { text: 0.12, exhibit: 0.4, widget: 0.7 };
// A table or a widget loses up to this share of its size, if it then fits the rest of its sheet.
const GIVE = 0.15;
// A chapter may begin on a sheet that is no fuller than this.
const RUN_ON = 0.45;
// A last sheet that is no fuller than this is squeezed onto the one before.
const SPILL = 0.2;

const div = (className) => Object.assign(document.createElement("div"), { className });
const hasWords = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();

export class Sheets {
  // What is on the last sheet: each piece with its `path` of ancestors, and each ancestor's copy.
  #pieces;
  #copies;
  #flow;
  #room;
  // The sheet before the last, if its text runs over onto the last.
  #before;
  #tableHeads = new WeakMap();

  constructor(box) {
    this.box = box;
    this.sheets = [];
  }

  // Takes `node` apart, and lays it out from the top of a new sheet, unless it `runsOn` and there is room.
  // Returns the sheets that it is on. If it `isFollowed`, the next text may share its last sheet.
  add(node, runsOn = false, isFollowed = false) {
    if (!runsOn || this.#flow.offsetHeight > RUN_ON * this.#room) this.#turn();
    this.#before = undefined;
    const first = this.sheets.length - 1;
    this.#put(node, []);
    if (!isFollowed) this.#squeeze();
    return this.sheets.slice(first);
  }

  // If the last sheet is nearly empty, its text moves to the sheet before, which is set smaller.
  #squeeze() {
    const before = this.#before;
    if (!before || this.#flow.offsetHeight > SPILL * this.#room) return;
    const spilt = this.#pieces;
    [this.#flow, this.#copies] = [before.flow, new Map([...before.copies].filter(([, copy]) => copy.isConnected))];
    for (const { node, path } of spilt) this.#holder(path).append(node);
    this.sheets.pop().remove();
    const limit = this.#flow.parentElement.getBoundingClientRect().height;
    for (let percent = 99; percent > 50 && this.#flow.getBoundingClientRect().height > limit; percent--) this.#flow.style.zoom = percent / 100;
  }

  #turn() {
    const sheet = this.box.appendChild(div("sheet prose"));
    const area = sheet.appendChild(div("type-area"));
    this.#flow = area.appendChild(div(""));
    [this.#pieces, this.#copies] = [[], new Map()];
    this.#room ??= area.offsetHeight;
    this.sheets.push(sheet);
  }

  #holder(path) {
    let holder = this.#flow;
    for (const ancestor of path) {
      if (!this.#copies.has(ancestor)) {
        const copy = holder.appendChild(ancestor.cloneNode(false));
        if (this.#tableHeads.has(ancestor)) copy.appendChild(this.#tableHeads.get(ancestor).cloneNode(true)).classList.add("repeated");
        this.#copies.set(ancestor, copy);
      }
      holder = this.#copies.get(ancestor);
    }
    return holder;
  }

  #canSplit(node) {
    if (!(node instanceof HTMLElement) || !node.firstElementChild || [...node.childNodes].some(hasWords)) return false;
    const { display, flexDirection, flexWrap, breakInside } = getComputedStyle(node);
    const stacks = STACKS.includes(display) || (display === "flex" && (flexDirection === "column" || flexWrap === "wrap"));
    const share = node.getBoundingClientRect().height / this.#room;
    const kind = node.matches(".output:has(> .w-host)") ? "widget" : node.closest(".output") ? "exhibit" : "text";
    const least = breakInside === "avoid" ? 1 : WHOLE[kind];
    return stacks && !node.matches("p, pre, .w-plot, .math, .sd-row") && share > least;
  }

  #overflow() {
    return this.#flow.offsetHeight - this.#room;
  }

  // Makes `node` small enough to fit, if that takes no more than the share `most` of its size.
  #shrink(node, most) {
    const excess = 0.01 + this.#overflow() / node.getBoundingClientRect().height;
    if (excess > most) return;
    node.style.zoom = getComputedStyle(node).zoom * (1 - excess);
    if (this.#overflow() > 0 && most < 1) node.style.zoom = "";
  }

  #put(node, path) {
    this.#holder(path).append(node);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    if (this.#overflow() > 0 && node.matches(".output")) this.#shrink(node, GIVE);
    if (this.#overflow() > 0 && this.#canSplit(node)) {
      if (node.matches("ol")) [...node.children].forEach((item, index) => (item.value = node.start + index));
      node.remove();
      for (const child of [...node.childNodes]) this.#put(child, [...path, node]);
      return;
    }
    if (this.#overflow() > 0) this.#carryOver(node, path);
    if (this.#overflow() > 0) this.#shrink(node, 1);
    if (node.matches("thead")) this.#tableHeads.set(path.at(-1), node);
    this.#pieces.push({ node, path });
  }

  #carryOver(node, path) {
    const stays = this.#pieces.findLastIndex((piece) => piece.node.getClientRects().length && !piece.node.matches(LEADS));
    if (stays < 0) return;
    const carried = [...this.#pieces.slice(stays + 1), { node, path }];
    for (const piece of carried) {
      if (piece.node.matches("thead")) this.#tableHeads.delete(piece.path.at(-1));
      piece.node.remove();
    }
    for (const copy of [...this.#copies.values()].reverse()) if (!copy.firstElementChild) copy.remove();
    this.#before = { flow: this.#flow, copies: this.#copies };
    this.#turn();
    for (const piece of carried) this.#holder(piece.path).append(piece.node);
    this.#pieces.push(...carried.slice(0, -1));
  }
}
