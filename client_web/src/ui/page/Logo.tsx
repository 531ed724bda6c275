/** A spider whose body is a spade. The same drawing is in favicon.svg. */
export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <path
        d="M13 18 6 14 4 7m9 12.5L5 19l-3-3m11 5-7 3-1 4m9-6-3 4 1 4m7-12 7-4 2-7m-9 12.5 8-.5 3-3m-11 5 7 3 1 4m-9-6 3 4-1 4"
        fill="none"
        stroke="currentColor"
        stroke-width="1.7"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
      <path
        d="M16 1c2 4 7 6.5 7 10.5a3.7 3.7 0 0 1-6 2.9l.5 2.6a3.5 3.5 0 1 1-3 0l.5-2.6a3.7 3.7 0 0 1-6-2.9C9 7.5 14 5 16 1"
        fill="currentColor"
      />
    </svg>
  );
}
