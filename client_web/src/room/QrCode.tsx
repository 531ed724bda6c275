import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** Dark on white in both themes: not every camera reads an inverted code. */
export function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const modules = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t`QR code of ${text}`}>
      <rect width={size} height={size} rx="1.5" fill="#fff" />
      <path d={modules.join("")} fill="#14122b" shape-rendering="crispEdges" />
    </svg>
  );
}
