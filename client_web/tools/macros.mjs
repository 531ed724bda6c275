// Expands Lingui's macros. Each message keeps its English beside it, compiled, so English needs
// no catalog and a lazy screen's text travels in that screen's chunk.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

const USES_MACROS = /from "@lingui\/(core|react)\/macro"/;
const CACHE = new URL("../node_modules/.cache/macros/", import.meta.url);
const RECIPE = ["./macros.mjs", "../lingui.config.mjs", "../package-lock.json"]
  .map((path) => readFileSync(new URL(path, import.meta.url), "utf8"))
  .join();

/** The file's TypeScript with its macros expanded, or null if it has none. */
export async function expanded(path) {
  const source = await readFile(path, "utf8");
  if (!USES_MACROS.test(source)) return null;
  const key = createHash("sha256").update(RECIPE).update(source).digest("hex");
  const cached = await readFile(new URL(key, CACHE), "utf8").catch(() => null);
  if (cached) return cached;
  const code = await expand(source, path);
  const draft = new URL(`${key}.${randomUUID()}`, CACHE);
  await mkdir(CACHE, { recursive: true });
  await writeFile(draft, code);
  await rename(draft, new URL(key, CACHE));
  return code;
}

async function expand(source, filename) {
  // Babel takes longer to load than a cached build takes to run.
  const [babel, macros, { makeConfig }, config] = await Promise.all([
    import("@babel/core"),
    import("@lingui/babel-plugin-lingui-macro"),
    import("@lingui/conf"),
    import("../lingui.config.mjs"),
  ]);
  const linguiConfig = makeConfig(config.default, { skipValidation: true });
  const { code } = await babel.transformAsync(source, {
    filename,
    configFile: false,
    babelrc: false,
    retainLines: true,
    parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
    plugins: [[macros.default, { linguiConfig, stripMessageField: false }], compileEnglish],
  });
  return code;
}

/** Compiles each message that a macro left, and drops what only a translator reads. */
function compileEnglish({ types }) {
  return {
    visitor: {
      ObjectExpression({ node }) {
        if (!node.leadingComments?.some(({ value }) => /^\*?\s*i18n\s*$/.test(value))) return;
        node.properties = node.properties.filter(
          ({ key }) => !/^(comment|context)$/.test(key?.name),
        );
        const message = node.properties.find(({ key }) => key?.name === "message");
        if (types.isStringLiteral(message?.value)) {
          message.value = types.valueToNode(compileMessageOrThrow(message.value.value));
        }
      },
    },
  };
}
