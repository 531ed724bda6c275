/** What Lingui's macros call, as `#i18n`. See docs/languages.md. */

import { type MessageDescriptor, type Messages, setupI18n } from "@lingui/core";
import { type ComponentChildren, cloneElement, Fragment, h, type VNode } from "preact";

export type Compiled = Exclude<Messages[string], string>;

const lingui = setupI18n({ locale: "en", messages: { en: {} } });
let rewrite = (english: Compiled) => english;

/** Sets the language for as long as the page lives. `disguise` is for the pseudo-language. */
export function activate(locale: string, messages: Messages, disguise = rewrite): void {
  lingui.loadAndActivate({ locale, messages });
  rewrite = disguise;
}

/** Adds to the messages of the language in use. */
export function extend(messages: Messages): void {
  lingui.load(lingui.locale, messages);
}

function mapValues(values: object = {}, change: (value: unknown, name: string) => unknown) {
  return Object.fromEntries(Object.entries(values).map(([name, v]) => [name, change(v, name)]));
}

const RIGHT_TO_LEFT = /[\p{sc=Hebr}\p{sc=Arab}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/** Sets text apart as <bdi> does, so that a Hebrew name does not reorder the words around it. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

export const i18n = {
  /** The language in use, for `Intl`. */
  get locale(): string {
    return lingui.locale;
  },
  /** Whether the language in use has a translation of a message. */
  has(id: string): boolean {
    return id in lingui.messages;
  },
  /** The text of a `msg`. */
  _({ id, message, values }: MessageDescriptor): string {
    // The build has compiled the message, which Lingui accepts although its types do not say so.
    const compiled = message && (rewrite(message as unknown as Compiled) as unknown as string);
    // Lingui decodes escapes in its result, and a player's name may look like one.
    const literal = (v: unknown) =>
      typeof v === "string" ? isolated(v).replaceAll("\\", "\\x5c") : v;
    return lingui._({ id, message: compiled, values: mapValues(values, literal) });
  },
};

/** Stands in for "<" in a value, so that a player's name is never read as a tag. */
const LESS_THAN = "\uFDD0";
const TAG = /<(\w+)>(.*?)<\/\1>|<(\w+)\/>/s;

type Elements = Record<string, ComponentChildren>;

function withElements(text: string, elements: Elements): ComponentChildren[] {
  const plain = (part: string) => part.replaceAll(LESS_THAN, "<");
  const tag = TAG.exec(text);
  if (!tag) return [plain(text)];
  const [whole, pair, inside = "", single = ""] = tag;
  return [
    plain(text.slice(0, tag.index)),
    pair
      ? cloneElement(elements[pair] as VNode, {}, ...withElements(inside, elements))
      : elements[single],
    ...withElements(text.slice(tag.index + whole.length), elements),
  ];
}

/** A sentence with elements in it: what the `Trans` macro becomes. */
export function Trans({ components, ...message }: MessageDescriptor & { components?: Elements }) {
  const elements = { ...components };
  const values = mapValues(message.values, (value, name) => {
    if (typeof value === "string") return value.replaceAll("<", LESS_THAN);
    if (typeof value === "number" || value instanceof Date) return value;
    elements[`_${name}`] = value as ComponentChildren;
    return `<_${name}/>`;
  });
  return h(Fragment, null, ...withElements(i18n._({ ...message, values }), elements));
}
