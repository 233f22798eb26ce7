// Bundles the site's scripts and styles into the folder named on the command line.

import { build } from "esbuild";

const shared = {
  bundle: true,
  minify: true,
  outdir: process.argv[2],
  logLevel: "error",
  loader: { ".woff2": "file" },
};

// Classic scripts, because a page opened from a file may not load modules, and should still draw.
await build({ ...shared, entryPoints: ["site/js/site.js", "site/js/stock.js", "site/js/fonts.css"] });
await build({ ...shared, entryPoints: ["site/js/worker.js"], format: "esm", external: ["node:*", "ws"] });
