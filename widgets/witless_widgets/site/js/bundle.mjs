// Bundles the site's scripts and styles into the folder named on the command line.

import { appendFileSync } from "node:fs";
import { build } from "esbuild";

async function bundle(folder, names, options) {
  const { metafile } = await build({
    entryPoints: names.map((name) => `site/js/${name}`),
    outdir: `${process.argv[2]}/${folder}`,
    entryNames: "[name]",
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: "error",
    loader: { ".woff2": "file" },
    ...options,
  });
  // The page of licence notices is made from this list.
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  appendFileSync(`${process.argv[2]}/${folder}.txt`, `${used.join("\n")}\n`);
}

// Classic scripts, because a page opened from a file may not load modules, and should still draw.
await bundle("scripts", ["page/site.js", "page/fonts.css"]);
await bundle("scripts", ["paper/paper.js", "search/search.js", "editor/editor.js", "editions/editions.js", "editions/editions.css"]);
await bundle("scripts", ["text/text.js"], { format: "esm" });
// Every browser that can run the site takes the first of a font's formats.
const fonts = { external: ["*.woff", "*.ttf", "*.eot", "*.eot?#iefix", "*.svg#fontawesome"] };
await bundle("maths", ["maths/maths.js", "maths/maths.css"], fonts);
await bundle("icons", ["page/icons.css"], fonts);
await bundle("tools", ["maths/at-build.js"], { platform: "node", format: "esm", outExtension: { ".js": ".mjs" } });
await bundle("ipywidgets", ["ipywidgets/ipywidgets.js"]);
await bundle("scripts", ["worker/worker.js"], { format: "esm", external: ["node:*", "ws"] });
