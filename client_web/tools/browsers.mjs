// The oldest browsers that the client runs in, and what in a source file they lack.
// esbuild lowers syntax for them, and tsconfig.json's `lib` keeps newer built-ins out. This finds
// the rest, CSS and the DOM, by name in MDN's compatibility data.
import { createRequire } from "node:module";

export const OLDEST = { chrome: 103, firefox: 115, safari: 16, safari_ios: 16 };

/** For esbuild, which calls Safari on iOS "ios". */
export const TARGET = Object.entries(OLDEST).map(
  ([browser, version]) => browser.replace("safari_", "") + version,
);

/** A browser that lacks one of these ignores it, and nothing is lost but polish. */
const HARMLESS = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-text-size-adjust",
  "-webkit-touch-callout",
  "accent-color",
  "cursor",
  "field-sizing",
  "forced-color-adjust",
  "print-color-adjust",
  "resize",
  "scrollbar-color",
  "scrollbar-gutter",
  "scrollbar-width",
  "text-wrap",
]);

/** Whether every browser has it. A prefix counts only where esbuild adds it. */
function isSafe({ __compat }, prefixed = false) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser] ?? []]
      .flat()
      .some(
        ({ version_added, flags, prefix, alternative_name }) =>
          Number.parseFloat(`${version_added}`.replace("≤", "")) <= oldest &&
          !(flags || alternative_name || (prefix && !prefixed)),
      ),
  );
}

const PREFIXED =
  /^(appearance|backdrop-filter|mask-(image|origin|position|repeat|size)|user-select)$/;
const features = (parent) => Object.entries(parent ?? {}).filter(([, feature]) => feature.__compat);
const unsafe = (parent) =>
  features(parent).flatMap(([name, feature]) => (isSafe(feature, PREFIXED.test(name)) ? [] : name));
const oneOf = (names) => `(?:${names.join("|")})(?![\\w-])`;

function cssPatterns({ properties, selectors, types, "at-rules": atRules }) {
  const functions = [types, types.color, types.image].flatMap(unsafe);
  const values = ["display", "position", "overflow", "grid-template-columns", "grid-template-rows"];
  return [
    `^\\s*${oneOf(unsafe(properties).filter((name) => !HARMLESS.has(name)))}:\\s`,
    ...values.map((name) => `^\\s*${name}: ${oneOf(["$^", ...unsafe(properties[name])])}`),
    `(?<![\\w-])${oneOf(functions)}\\(`,
    `:${oneOf(unsafe(selectors).filter((name) => !/^(-|selection|marker)/.test(name)))}`,
    `@${oneOf(unsafe(atRules))}`,
    // MDN lists units by family, not by name.
    "\\d+(?:cq(?:[whib]|min|max)|[dsl]v(?:[whib]|min|max)|r?lh)\\b",
  ];
}

function scriptPatterns(api) {
  const globals = { document: "Document", navigator: "Navigator", window: "Window" };
  const statics = features(api).flatMap(([owner, members]) =>
    unsafe(members).flatMap((name) =>
      name.endsWith("_static") ? `${owner}\\.${name.replace("_static", "")}` : [],
    ),
  );
  const ofGlobals = Object.entries(globals).flatMap(([global, owner]) =>
    unsafe(api[owner]).map((name) => `${global}\\.${name}`),
  );
  // The type of `x` in `x.method()` is not known here, so only a name that nothing older has counts.
  const older = new Set(
    features(api)
      .flatMap(([, members]) => features(members).filter(([, f]) => isSafe(f)))
      .map(([name]) => name),
  );
  const methods = features(api)
    .filter(([owner]) => /^(HTML\w*)?Element$/.test(owner))
    .flatMap(([, members]) => unsafe(members))
    .filter((name) => !older.has(name) && /[A-Z]/.test(name));
  return [
    `\\b${oneOf([...statics, ...ofGlobals])}\\(`,
    `(?<![\\w.])${oneOf(unsafe(api.Window).filter((name) => /[A-Z]/.test(name)))}\\(`,
    `\\bnew ${oneOf(unsafe(api))}`,
    `\\.${oneOf(methods)}\\(`,
    // A look-behind in a regular expression, and the separate transforms in an inline style.
    "\\(\\?<[=!]",
    '\\b(?:rotate|translate): [`"[]',
  ];
}

let patterns;

/**
 * Each use of something too new, as "line: what". A call written `f?.()` is taken to be guarded,
 * as is all that is inside `@supports`.
 */
export function tooNew(source, isCss) {
  const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
  patterns ??= [scriptPatterns(api), cssPatterns(css)].map((all) => new RegExp(all.join("|")));
  const skipped = /\/\*.*?\*\/|^@supports .*?^\}/gms;
  const lines = source.replace(skipped, (text) => text.replace(/./g, "")).split("\n");
  return lines.flatMap((line, n) => {
    const found = line.match(patterns[Number(isCss)]);
    return found ? `${n + 1}: ${found[0].trim()}` : [];
  });
}
