// Sets a chapter a little smaller when it is printed alone, if it would otherwise end on a nearly empty page.
// A browser does not say where its pages will break, but it breaks columns of the same size at the same places.

// The room between the margins in millimetres, and a media query that tells each paper from the other.
const PAPERS = [
  { width: 182, height: 269, query: "(max-aspect-ratio: 0.727)" }, // A4
  { width: 187.9, height: 251.4, query: "(min-aspect-ratio: 0.727)" }, // Letter
];
// The least that a last page should hold, as a share of it.
const EMPTIEST = 0.25;
// The measure is not exact, so the chapter must need no more pages if they are this much shorter.
const SLACK = 0.03;
const SCALES = [1, 0.98, 0.96, 0.94, 0.92, 0.9, 0.88, 0.86, 0.84, 0.82, 0.8];

// Returns the result of `measure()` while the screen has the styles for paper.
function underPrintStyles(measure) {
  const own = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(location.origin));
  const lists = own.flatMap((sheet) => [...sheet.cssRules]).flatMap((rule) => rule.media ?? []);
  const [queries, { scrollX, scrollY }] = [lists.map((list) => list.mediaText), window];
  const swapped = { print: "screen", screen: "print" };
  for (const list of lists) list.mediaText = list.mediaText.replace(/print|screen/g, (kind) => swapped[kind]);
  try {
    return measure();
  } finally {
    for (const [index, list] of lists.entries()) list.mediaText = queries[index];
    scrollTo({ left: scrollX, top: scrollY, behavior: "instant" });
  }
}

// Returns the number of pages that `main` fills at this scale, such as 2.1.
function pagesFilled(main, width, height, scale) {
  const [style, end] = [main.style.cssText, main.appendChild(document.createElement("div"))];
  main.style.cssText = `zoom: ${scale}; width: ${width / scale}mm; height: ${height / scale}mm; min-height: 0;
    columns: 1 100px; column-gap: 0; column-fill: auto`;
  end.style.cssText = "display: block !important; clear: both";
  const [page, place] = [main.getBoundingClientRect(), end.getBoundingClientRect()];
  end.remove();
  main.style.cssText = style;
  return Math.round((place.left - page.left) / page.width) + (place.top - page.top) / page.height;
}

function scaleFor(main, { width, height }) {
  function endsWell(scale) {
    const pages = pagesFilled(main, width, height, scale);
    if (pages >= 1 && pages % 1 < EMPTIEST) return false;
    return pagesFilled(main, width, height * (1 - SLACK), scale) < Math.ceil(pages);
  }
  return SCALES.find(endsWell) ?? 1;
}

// Scales `main` for the next print, and returns a function that undoes it.
export function fillLastPage(main) {
  // Cards, tokens and sheets keep their size, and a page opened from a file may not read its style sheets.
  if (main.querySelector("[data-paper]") || location.protocol === "file:") return () => {};
  const rules = underPrintStyles(() =>
    PAPERS.map((paper) => `@media print and ${paper.query} { #${main.id} { zoom: ${scaleFor(main, paper)}; } }`),
  );
  const sheet = Object.assign(document.createElement("style"), { textContent: rules.join("\n") });
  document.head.append(sheet);
  return () => sheet.remove();
}
