// Bundle site/live and its libraries. Arguments: node_modules, and the folder to write.
import { createRequire } from "node:module";

const [packages, outdir] = process.argv.slice(2);
const { build } = createRequire(`${packages}/`)("esbuild");
const bundle = (format, names) => build({
  entryPoints: names.map((name) => `${import.meta.dirname}/../live/${name}.js`),
  nodePaths: [packages],
  bundle: true,
  minify: true,
  format,
  outdir,
});

// A page that is opened from disk may load plain scripts, but not modules.
await bundle("iife", ["page", "search"]);
await bundle("esm", ["exercises", "worker"]);
