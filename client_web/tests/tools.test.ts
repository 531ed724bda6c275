import assert from "node:assert/strict";
import { test } from "node:test";
// @ts-expect-error: the build's tools are plain JavaScript.
import { tooNew } from "../tools/browsers.mjs";
// @ts-expect-error: as above.
import { upwardImports } from "../tools/layers.mjs";

test("styles that the oldest browsers lack are found, unless they are guarded", () => {
  const found = (css: string) => tooNew(css, true).length;
  for (const css of [
    "color: color-mix(in srgb, red, blue);",
    "@container felt (width > 0) {",
    "container-type: size;",
    "li:has(a) {",
    "translate: 0 1px;",
    "height: 100dvh;",
    "width: 3cqw;",
    "grid-template-columns: subgrid;",
  ]) {
    assert.equal(found(css), 1, css);
  }
  assert.equal(found("@supports (top: 1dvh) {\n  top: 1dvh;\n}\ntransform: scale(2);"), 0);
});

test("calls that the oldest browsers lack are found, unless they are guarded", () => {
  const found = (code: string) => tooNew(code, false).length;
  for (const code of [
    "AbortSignal.any([])",
    "node.showPopover()",
    "requestIdleCallback(f)",
    "document.startViewTransition(f)",
    "new CompressionStream('gzip')",
    "/(?<!a)b/",
  ]) {
    assert.equal(found(code), 1, code);
  }
  assert.equal(found("node.showPopover?.(); AbortSignal.timeout(1); dialog.showModal()"), 0);
});

test("an import may not go up, nor round in a circle", () => {
  const home = { "home/Home.tsx": 'import { a } from "../room/a"; import "../guide/b.css";' };
  const faults = (more: object) => upwardImports({ ...home, ...more }).length;
  assert.equal(faults({}), 0);
  assert.equal(faults({ "room/a.ts": 'await import("../home/Home")' }), 1);
  assert.equal(faults({ "ui/deep/c.ts": 'import { d } from "../../net/d";' }), 1);
  assert.equal(faults({ "guide/e.ts": 'import { f } from "../home/f";' }), 2);
});
