// Bundles the site's scripts and styles into the folder named on the command line.

import { build } from "esbuild";

function bundle(folder, names, options) {
  return build({
    entryPoints: names.map((name) => `site/js/${name}`),
    outdir: `${process.argv[2]}/${folder}`,
    bundle: true,
    minify: true,
    logLevel: "error",
    loader: { ".woff2": "file" },
    ...options,
  });
}

// Classic scripts, because a page opened from a file may not load modules, and should still draw.
await bundle("scripts", ["site.js", "fonts.css"]);
await bundle("scripts", ["paper.js", "search.js", "editor.js"]);
await bundle("scripts", ["text.js"], { format: "esm" });
await bundle("ipywidgets", ["ipywidgets.js"]);
await bundle("scripts", ["worker.js"], { format: "esm", external: ["node:*", "ws"] });
