import { activate, extend } from "#i18n";
import { load, save } from "./storage";

const ENGLISH: typeof import("*.po") = { default: {}, rest: async () => ({ default: {} }) };
let catalog = ENGLISH;

/** Each language by its own name, with its catalog. English is in the code itself. */
export const LANGUAGES = {
  en: { name: "English", catalog: async () => ENGLISH },
  es: { name: "Español", catalog: () => import("../../locales/es.po") },
  de: { name: "Deutsch", catalog: () => import("../../locales/de.po") },
  fr: { name: "Français", catalog: () => import("../../locales/fr.po") },
};

type Language = keyof typeof LANGUAGES;

const base = (tag: string) => tag.split("-")[0] as Language;

/** Loads the language that the address, the player or the browser asks for, in that order. */
export async function loadLanguage(): Promise<void> {
  const asked = new URLSearchParams(location.search).get("lang") ?? load("language", "");
  if (asked === "pseudo") return activate("en", {}, (await import("../i18n/pseudo")).disguise);
  const offered = (tag: string) => Object.hasOwn(LANGUAGES, base(tag));
  const language = base([asked, ...navigator.languages].find(offered) ?? "en");
  // The browser's variety of the language decides how dates and numbers are written.
  const locale = navigator.languages.find((tag) => base(tag) === language) ?? language;
  catalog = await LANGUAGES[language].catalog();
  activate(Intl.getCanonicalLocales(locale)[0] ?? language, catalog.default);
  document.documentElement.lang = language;
}

/** Loads the text of the lazy screens. Call it first: a module may translate text as it loads. */
export async function loadLazyText(): Promise<void> {
  extend((await catalog.rest()).default);
}

/** Loads the page again, so that no text has to be able to change its language. */
export function chooseLanguage(language: string): void {
  save("language", language);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  location.reload();
}
