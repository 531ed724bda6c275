// Bundles src/ into spider_web/static/. With --clean, earlier bundles are deleted first; without,
// they stay, so that a page that a running server has already sent can still load its chunks.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import lingui from "./lingui.config.mjs";
import { TARGET } from "./tools/browsers.mjs";
import { compile, divide, previews, renumbering } from "./tools/catalogs.mjs";
import { expanded } from "./tools/macros.mjs";

const root = fileURLToPath(new URL(".", import.meta.url));
const outdir = join(root, "spider_web", "static");

const readCatalog = (locale) => readFile(join(root, "locales", `${locale}.po`), "utf8");
const renumber = renumbering(await readCatalog(lingui.locales[0]));

const macros = {
  name: "macros",
  setup(build) {
    build.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
      const contents = await expanded(path);
      return contents ? { contents: renumber(contents), loader: "default" } : null;
    });
  },
};

const withoutLazy = {
  name: "without-lazy",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : null,
    );
  },
};

/** A build that is made only to see which messages the app names and which sheets it imports. */
async function survey(...plugins) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["src/App.tsx"],
    outdir,
    bundle: true,
    format: "esm",
    loader: { ".po": "empty" },
    plugins: [macros, ...plugins],
    metafile: true,
    write: false,
  });
  const [, styles] = Object.entries(metafile.outputs).find(([path]) => path.endsWith(".css"));
  const code = outputFiles.find(({ path }) => path.endsWith(".js")).text;
  return { code, sheets: Object.keys(styles.inputs) };
}

const [eager, whole] = await Promise.all([survey(withoutLazy), survey()]);
const lazySheets = whole.sheets.filter((path) => !eager.sheets.includes(path));

// esbuild would put every screen's styles in the main sheet. These go in one that lazy.tsx loads.
const withoutLazyStyles = {
  name: "without-lazy-styles",
  setup(build) {
    const paths = lazySheets.map((path) => resolve(root, path));
    build.onLoad({ filter: /\.css$/ }, ({ path }) =>
      paths.includes(path) ? { contents: "", loader: "empty" } : null,
    );
  },
};

// A whole catalog does not fit in the first load, so what only lazy screens say comes with them.
const catalogs = {
  name: "catalogs",
  setup(build) {
    build.onLoad({ filter: /\.po$/ }, async ({ path, suffix }) => {
      const compiled = JSON.stringify(compile(await readFile(path, "utf8")));
      const { first, rest } = divide(JSON.parse(renumber(compiled)), eager.code);
      const messages = `export default ${JSON.stringify(suffix ? rest : first)};`;
      const loader = `export const rest = () => import(${JSON.stringify(`${path}?rest`)});`;
      return { contents: suffix ? messages : messages + loader };
    });
  },
};

// esbuild makes a chunk for each set of screens that share code, which would cut the first load
// into dozens of files that compress badly. If every lazy screen imports the app, which is loaded
// by then, the app stays in one piece.
const wholeApp = {
  name: "whole-app",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, importer, path }) => {
      const beforeApp = ["main.ts", "language.ts"].includes(basename(importer));
      if (kind !== "dynamic-import" || beforeApp) return null;
      return { path: relative(root, resolve(dirname(importer), path)), namespace: "lazy" };
    });
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/App"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: root,
    }));
  },
};

/** Builds one file that shares no chunk with the page. */
async function apart(name, source) {
  const { outputFiles } = await build({
    ...source,
    absWorkingDir: root,
    outdir,
    entryNames: `${name}-[hash]`,
    bundle: true,
    minify: true,
    target: TARGET,
    write: false,
  });
  return outputFiles[0];
}

const url = (path) => `/static/${basename(path)}`;
const solver = await apart("solver", { entryPoints: ["src/solver/worker.ts"] });
const imports = lazySheets.map((path) => `@import "./${path}";`).join("");
const lazyStyles = await apart("lazy", {
  stdin: { contents: imports, loader: "css", resolveDir: root },
});

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.ts", "src/ui/page/favicon.svg"],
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
  target: TARGET,
  charset: "utf8",
  plugins: [macros, catalogs, wholeApp, withoutLazyStyles],
  define: {
    SOLVER_URL: JSON.stringify(url(solver.path)),
    LAZY_STYLES_URL: JSON.stringify(url(lazyStyles.path)),
  },
  metafile: true,
  write: false,
});

const outputs = Object.entries(metafile.outputs);
const [script, main] = outputs.find(([, output]) => output.entryPoint === "src/main.ts");
const [app] = outputs.find(([, output]) => output.entryPoint === "src/App.tsx");
const [icon] = outputs.find(([path]) => path.includes("favicon"));

/** Renames into place, so that a server never reads half a file. */
async function publish(name, contents) {
  const draft = join(outdir, `.${name}.${process.pid}`);
  await writeFile(draft, contents);
  await rename(draft, join(outdir, name));
}

async function licences() {
  const bundled = outputs.flatMap(([, output]) => Object.keys(output.inputs));
  const names = bundled.flatMap(
    (path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
  );
  const read = (name) => readFile(join(root, "node_modules", name, "LICENSE"), "utf8");
  const texts = [...new Set(names)].sort().map(async (name) => `${name}\n\n${await read(name)}`);
  return (await Promise.all(texts)).join("\n\n");
}

/** A script, and those that it cannot run without. */
function withImports(path) {
  const needed = metafile.outputs[path].imports.filter(({ kind }) => kind === "import-statement");
  return [path, ...needed.flatMap(({ path }) => withImports(path))];
}

const firstScripts = [...new Set([script, app].flatMap(withImports))];

async function routes() {
  const source = await readFile(join(root, "src", "routes.tsx"), "utf8");
  return JSON.stringify([...source.matchAll(/^ {2}"(\/.*?)":/gm)].map(([, path]) => path));
}

async function previewWords() {
  const catalogs = lingui.locales.map(async (locale) => [
    locale,
    previews(await readCatalog(locale)),
  ]);
  return JSON.stringify(Object.fromEntries(await Promise.all(catalogs)));
}

async function page() {
  const preloads = firstScripts
    .slice(1)
    .map((path) => `<link rel="modulepreload" href="${url(path)}">`);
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
// Each lazy chunk gets a sheet too, which repeats the main one.
const isSpare = ({ path }) => path.endsWith(".css") && url(path) !== url(main.cssBundle);
const files = [solver, lazyStyles, ...outputFiles.filter((file) => !isSpare(file))];
for (const { path, contents } of files) {
  const name = basename(path);
  await publish(name, contents);
  if (/\.(js|css)$/.test(name)) {
    const packed = gzipSync(contents, { level: 9 });
    if ([main.cssBundle, ...firstScripts].some((path) => basename(path) === name)) {
      gzipped += packed.length;
    }
    await publish(`${name}.gz`, packed);
  }
}
// Browsers and messengers ask for these by name, so they have no hash.
const site = join(root, "src", "site");
for (const name of await readdir(site)) await publish(name, await readFile(join(site, name)));
await publish("licences.txt", await licences());
await publish("routes.json", await routes());
await publish("previews.json", await previewWords());
// Last, so that it never names a file that is not there yet.
await publish("index.html", await page());
console.log(`Built the web client: ${(gzipped / 1000).toFixed(1)} KB gzipped before any catalog.`);
