// Lets Node run sources that use Lingui's macros: `tsx --import ./tools/node.mjs FILE`.
import { register } from "node:module";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";
import { transform } from "esbuild";
import { expanded } from "./macros.mjs";

// Node loads this file again on a thread of its own, for `load`.
if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  const loader = url.match(/^file:.*\.(tsx?)$/)?.[1];
  const source = loader && (await expanded(fileURLToPath(url)));
  if (!source) return next(url, context);
  const { code } = await transform(source, {
    loader,
    jsx: "automatic",
    jsxImportSource: "preact",
    sourcefile: url,
    sourcemap: "inline",
  });
  return { format: "module", source: code, shortCircuit: true };
}
