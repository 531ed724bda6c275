// Reads the translations in locales/.
import { formatter } from "@lingui/format-po";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

/** A .po file's messages by id, less those that the sources have dropped. */
export function parse(po) {
  const entries = Object.entries(formatter().parse(po));
  return Object.fromEntries(entries.filter(([, entry]) => !entry.obsolete));
}

/** What the browser loads. A message that is not translated is left out, and shows in English. */
export function compile(po) {
  const translated = Object.entries(parse(po)).filter(([, { translation }]) => translation);
  return Object.fromEntries(
    translated.map(([id, { translation }]) => [id, compileMessageOrThrow(translation)]),
  );
}

const PREVIEW = "server.preview_";

/** What the server says of a link, by the server's keys. It fills in the placeholders itself. */
export function previews(po) {
  const said = Object.entries(parse(po)).filter(([id]) => id.startsWith(PREVIEW));
  const translated = said.filter(([, { translation }]) => translation);
  return Object.fromEntries(
    translated.map(([id, { translation }]) => [id.replace("server.", ""), translation]),
  );
}

/** The server's sentences, less those that only a tournament's lazy screens show. */
const EARLY_SENTENCE = /^server\.(?!log_|roster_)/;

/** Divides messages into those that `code` can show by itself, and the rest. */
export function divide(messages, code) {
  const [first, rest] = [{}, {}];
  for (const [id, message] of Object.entries(messages)) {
    if (id.startsWith(PREVIEW)) continue;
    (code.includes(`"${id}"`) || EARLY_SENTENCE.test(id) ? first : rest)[id] = message;
  }
  return { first, rest };
}

/**
 * Lingui's ids are hashes, which do not compress and are sent twice. This gives a function that
 * numbers them instead, in a script or in a catalog's JSON. The server's keys stay as they are.
 */
export function renumbering(po) {
  const hashes = Object.keys(parse(po)).filter((id) => !id.startsWith("server."));
  const numbers = new Map(hashes.map((id, n) => [`"${id}"`, `"${n}"`]));
  return (code) => code.replace(/"[\w+/]{6}"/g, (found) => numbers.get(found) ?? found);
}

/** The placeholders and tags of a message, such as `{name}` and `<0>`. */
function slots(message) {
  const within = (tokens) =>
    [tokens].flat().flatMap((token) => {
      if (typeof token === "string") return token.match(/<\/?\w+\/?>/g) ?? [];
      const [name, , cases] = token;
      const branches = typeof cases === "object" ? Object.values(cases) : [];
      return [
        `{${name}}`,
        ...branches.filter((branch) => typeof branch === "object").flatMap(within),
      ];
    });
  return [...new Set(within(compileMessageOrThrow(message)))].sort().join(" ");
}

/** What is wrong with a catalog, given the English of each message by id. */
export function faults(english, catalog) {
  return Object.entries(english).flatMap(([id, message]) => {
    const translation = catalog[id]?.translation;
    if (!translation) return `"${message}" is not translated.`;
    try {
      const [wanted, found] = [slots(message), slots(translation)];
      return wanted === found ? [] : `"${message}" has [${wanted}], its translation [${found}].`;
    } catch (error) {
      return `The translation of "${message}" is malformed: ${error.message}`;
    }
  });
}
