// Where the host has a table of rulings, at the address `rulings`, each mark in `markup` links to its row.
export function withLinks(markup, rulings = globalThis.witless?.rulings) {
  return rulings ? markup.replace(/data-rule="(?=[\w-]+"[^<>]*>)/g, `href="${rulings}#`) : markup;
}
