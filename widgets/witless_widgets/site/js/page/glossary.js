// A glossary term explains itself on hover, focus or tap.

const TERM = 'a[href*="#term-"]:not(.headerlink, #book-tip a, #search-results a)';

export function explainTerms(page) {
  const tip = Object.assign(document.createElement("div"), { id: "book-tip", role: "tooltip", hidden: true });
  document.body.append(tip);
  let definitions, owner, leaving;

  function hide() {
    owner?.removeAttribute("aria-describedby");
    tip.hidden = true;
    owner = undefined;
  }

  async function show(term) {
    clearTimeout(leaving);
    if (term === owner) return;
    hide();
    owner = term;
    definitions ??= fetch(`${page.root}glossary.json`).then((response) => response.json()).catch(() => ({}));
    const text = (await definitions)[decodeURIComponent(term.hash.slice(1))];
    if (term !== owner || !text) return;
    const more = Object.assign(document.createElement("a"), { href: term.href, textContent: "Glossary", tabIndex: -1 });
    tip.replaceChildren(text, " ", more);
    tip.hidden = false;
    term.setAttribute("aria-describedby", tip.id);
    const box = term.getBoundingClientRect();
    const left = Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8);
    const below = box.bottom + tip.offsetHeight + 12 < innerHeight;
    tip.style.left = `${Math.max(8, left)}px`;
    tip.style.top = `${scrollY + (below ? box.bottom + 6 : box.top - tip.offsetHeight - 6)}px`;
  }

  for (const type of ["mouseover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      clearTimeout(leaving);
      if (target.closest(TERM)) show(target.closest(TERM));
      else if (!tip.contains(target)) leaving = setTimeout(hide, 200);
    });
  }
  let touched = false;
  document.addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType !== "mouse"));
  document.addEventListener("click", (event) => {
    const term = event.target.closest(TERM);
    // A finger has no hover, so its tap explains, and the tip holds the link.
    if (term && touched && location.protocol !== "file:") {
      event.preventDefault();
      show(term);
    } else if (!tip.contains(event.target)) hide();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}
