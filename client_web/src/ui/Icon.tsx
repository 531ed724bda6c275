import "./Icon.css";

/** Strokes on a 24-unit square. */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v2M22 13v2",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M14 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  next: "M9 5l7 7-7 7",
  offline: "M3 3l18 18M3 10l3-2M11 6c4 0 7 1 10 4M7 14l3-2M12 18v.5",
  pause: "M8 5v14M16 5v14",
  people:
    "M12.5 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M2 20c0-7 14-7 14 0M16 4.5c4 1 4 6 0 7M19 15q3 1.5 3 5",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  restart: "M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: "M4 8h16M4 16h16M9 5v6M15 13v6",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  skip: "M20 4v16M4 5l11 7-11 7z",
  sun: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4 6M17 6h4q0 6-4 6M12 15v5M8 20h8",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the control around it carries the label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
