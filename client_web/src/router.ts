import { signal } from "@preact/signals";

let visit = 0;
const here = () => ({ path: location.pathname, hash: location.hash, visit });

/** `visit` changes when a page should start afresh, even at the same path. */
export const address = signal(here());

/** An address of this site, with the `?lang` that this page has. */
function inLanguage(to: string): string {
  const [url, lang] = [
    new URL(to, location.href),
    new URLSearchParams(location.search).get("lang"),
  ];
  if (lang && !url.searchParams.has("lang")) url.searchParams.set("lang", lang);
  return url.href;
}

/** Changes what the address bar shows, and leaves the page as it is. */
export function showAddress(to: string, state: object | null = null): void {
  history.replaceState(state, "", inLanguage(to));
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", inLanguage(to));
  visit++;
  address.value = here();
  scrollTo(0, 0);
}

addEventListener("popstate", () => {
  // A link with a key, pasted over the same room's address, does not load the page again.
  if (location.hash.includes("=")) visit++;
  address.value = here();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || event.defaultPrevented || link.hasAttribute("download")) return;
  if (link.protocol === "blob:" || link.origin !== location.origin) return;
  // An anchor in this page is the browser's to scroll to; the server's own routes are not pages.
  if (link.hash && link.pathname === location.pathname) return;
  if (/^\/(api|static)\//.test(link.pathname)) return;
  link.href = inLanguage(link.href);
  if (link.target || modified) return;
  event.preventDefault();
  navigate(link.href);
});
