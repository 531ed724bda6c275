import type { Compiled } from ".";

const [PLAIN, ACCENTED] = ["aceinouyACEINOUY", "áçéîñöüýÅÇÉÎÑÖÜÝ"];

/** Accents the letters and doubles the vowels, which makes it about as long as German. */
function accent(text: string): string {
  return text.replace(/<\/?\w+\/?>|[a-z]/gi, (found) => {
    const letter = found.length === 1 && ACCENTED[PLAIN.indexOf(found)];
    return letter ? letter.repeat(/[aeiou]/.test(found) ? 2 : 1) : found;
  });
}

function accentAll(part: unknown): unknown {
  if (typeof part === "string") return accent(part);
  if (!Array.isArray(part)) return part;
  return part.map((token) => {
    if (typeof token === "string") return accent(token);
    const [name, type, cases] = token;
    if (typeof cases !== "object") return token;
    const forms = Object.entries(cases).map(([form, tokens]) => [form, accentAll(tokens)]);
    return [name, type, Object.fromEntries(forms)];
  });
}

/** English that shows it went through translation, and where it was cut off. */
export function disguise(message: Compiled): Compiled {
  return ["[", ...(accentAll(message) as Compiled), "]"];
}
