// Bundles src/ into spider_web/static/. With --clean, earlier bundles are deleted first; without,
// they stay, so that a page that a running server has already sent can still load its chunks.
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const root = fileURLToPath(new URL(".", import.meta.url));
const outdir = join(root, "spider_web", "static");

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.tsx", "src/ui/favicon.svg"],
  outdir,
  publicPath: "/static",
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy" },
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome105", "firefox110", "safari16"],
  charset: "utf8",
  metafile: true,
  write: false,
});

const outputs = Object.entries(metafile.outputs);
const [script, main] = outputs.find(([, output]) => output.entryPoint === "src/main.tsx");
const [icon] = outputs.find(([path]) => path.includes("favicon"));
const url = (path) => `/static/${basename(path)}`;

/** Renames into place, so that a server never reads half a file. */
async function publish(name, contents) {
  const draft = join(outdir, `.${name}.${process.pid}`);
  await writeFile(draft, contents);
  await rename(draft, join(outdir, name));
}

async function licences() {
  const names = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
  );
  const read = (name) => readFile(join(root, "node_modules", name, "LICENSE"), "utf8");
  const texts = [...new Set(names)].sort().map(async (name) => `${name}\n\n${await read(name)}`);
  return (await Promise.all(texts)).join("\n\n");
}

async function page() {
  const preloads = main.imports
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => `<link rel="modulepreload" href="${url(path)}">`);
  const tags = [
    `<link rel="icon" href="${url(icon)}">`,
    `<link rel="stylesheet" href="${url(main.cssBundle)}">`,
    `<script type="module" src="${url(script)}"></script>`,
    ...preloads,
  ];
  const template = await readFile(join(root, "src", "index.html"), "utf8");
  return template.replace("<!-- bundle -->", tags.join("\n    "));
}

if (process.argv.includes("--clean")) await rm(outdir, { recursive: true, force: true });
await mkdir(outdir, { recursive: true });

let gzipped = 0;
for (const { path, contents } of outputFiles) {
  const name = basename(path);
  // The main sheet already holds the styles of every lazy chunk.
  if (name.endsWith(".css") && name !== basename(main.cssBundle)) continue;
  await publish(name, contents);
  if (/\.(js|css)$/.test(name)) {
    const packed = gzipSync(contents, { level: 9 });
    gzipped += packed.length;
    await publish(`${name}.gz`, packed);
  }
}
await publish("licences.txt", await licences());
// Last, so that it never names a file that is not there yet.
await publish("index.html", await page());
console.log(`Built the web client: ${(gzipped / 1000).toFixed(1)} KB of gzipped script and style.`);
