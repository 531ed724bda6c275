/** Says that a part of the bundle did not load. site/boot.js reloads if an upgrade took it away. */
export function fileMissing(): void {
  dispatchEvent(new Event("missingfile"));
}
