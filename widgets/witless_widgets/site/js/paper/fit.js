// Prepares what a screen can scroll or unfold for paper, which can do neither.

const FOLDS = "details:is(.fold, .sd-dropdown):not([open])";
const WIDE = "table.docutils, .shown, div.math";
// The width between the margins of A4 and of Letter, in CSS pixels.
const PAPER_WIDTH = 680;

// Opens the folds under `root`, and shrinks what is wider than `room`. Returns a function that undoes it.
export function fitToPaper(root, room = PAPER_WIDTH) {
  const folds = [...root.querySelectorAll(FOLDS)];
  for (const fold of folds) fold.open = true;
  const wide = [...root.querySelectorAll(WIDE)];
  const widths = wide.map((each) => {
    const style = each.style.cssText;
    each.style.cssText += ";width: min-content; max-width: none; zoom: 1";
    const width = each.offsetWidth;
    each.style.cssText = style;
    return width;
  });
  const shrunk = wide.filter((_, index) => widths[index] > room);
  for (const each of shrunk) each.style.zoom = (0.98 * room) / widths[wide.indexOf(each)];
  return () => {
    for (const fold of folds) fold.open = false;
    for (const each of shrunk) each.style.zoom = "";
  };
}
