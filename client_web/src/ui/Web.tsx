const SPOKES = 8;
const RINGS = [24, 30, 36, 42, 48];

function point(radius: number, spoke: number): string {
  const angle = (2 * Math.PI * (spoke + 0.5)) / SPOKES;
  return `${radius * Math.cos(angle)} ${radius * Math.sin(angle)}`;
}

const around = (draw: (spoke: number) => string) =>
  Array.from({ length: SPOKES }, (_, spoke) => draw(spoke)).join("");

const ring = (radius: number) =>
  around((n) => `M${point(radius, n)}Q${point(radius * 0.82, n + 0.5)} ${point(radius, n + 1)}`);

/** An orb web with a spoke for each run, and an open hub for something to sit in. */
export function Web() {
  return (
    <svg class="web" viewBox="-50 -50 100 100" fill="none" stroke="#f5c04a" aria-hidden="true">
      <path
        d={around((n) => `M${point(24, n)}L${point(53, n)}`)}
        stroke-width="0.25"
        opacity="0.6"
      />
      {RINGS.map((radius, n) => (
        <path key={radius} d={ring(radius)} stroke-width="0.25" opacity={0.9 - n * 0.17} />
      ))}
    </svg>
  );
}
