// Brings the page up to date with new markup, touching only what differs, so that focus, a drag in
// progress and open folds all survive. An element whose `data-key` changes is made anew.

const FIELDS = "input, select, textarea";

function signature(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const firstClass = (node.getAttribute("class") ?? "").split(" ", 1)[0];
  return `${node.nodeName}|${firstClass}|${node.getAttribute("data-key") ?? ""}`;
}

function copyAttributes(old, fresh) {
  const readers = (name) => name === "data-unseen" || (name === "open" && old.nodeName === "DETAILS");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !readers(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value && !readers(name)) old.setAttribute(name, value);
  }
}

function morphInput(old, fresh, isAhead) {
  const { value, checked } = fresh;
  const wired = old.matches("[data-set], [data-do]");
  const typing = old.matches(":focus:is([type=text], [type=number], textarea)");
  const moved = old.defaultValue !== fresh.defaultValue;
  const kept = { value: old.value, checked: old.checked };
  copyAttributes(old, fresh);
  morphChildren(old, fresh, isAhead);
  // What the reader has entered and Python has not yet seen is never written over.
  const pythons = !isAhead(old) && (moved || (wired && !typing));
  const shown = pythons ? { value, checked } : kept;
  if (old.type === "checkbox") old.checked = shown.checked;
  else if (old.type !== "file" && old.value !== shown.value) old.value = shown.value;
  if (old.nodeName === "SELECT" && old.selectedIndex < 0) old.value = value;
}

function morphChildren(old, fresh, isAhead) {
  // Usually the children are the same ones in the same order, which needs no index.
  let [mine, theirs] = [old.firstChild, fresh.firstChild];
  while (mine && theirs && signature(mine) === signature(theirs)) [mine, theirs] = [mine.nextSibling, theirs.nextSibling];
  if (!mine && !theirs) {
    for (mine = old.firstChild, theirs = fresh.firstChild; mine; mine = mine.nextSibling, theirs = theirs.nextSibling) morph(mine, theirs, isAhead);
    return;
  }
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = signature(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(signature(child))?.shift(), child]);
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child, isAhead);
  }
}

export function morph(old, fresh, isAhead) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.isEqualNode(fresh)) {
    // Most of a panel is as it was. Only what the reader has entered can differ from the markup.
    if (!old.matches(FIELDS) && !(old.firstElementChild && old.querySelector(FIELDS))) return;
    const [fields, wanted] = [old, fresh].map((each) => (each.matches(FIELDS) ? [each] : each.querySelectorAll(FIELDS)));
    fields.forEach((field, index) => {
      if (field.value !== wanted[index].value || field.checked !== wanted[index].checked) morphInput(field, wanted[index], isAhead);
    });
  } else if (old.matches(FIELDS)) {
    morphInput(old, fresh, isAhead);
  } else {
    copyAttributes(old, fresh);
    if (!old.matches(".w-plot")) morphChildren(old, fresh, isAhead);
  }
}
