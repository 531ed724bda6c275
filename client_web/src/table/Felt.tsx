/** What a played board and a watched one share: the areas, the marked places and the cards. */

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { COLUMNS } from "../game/rules";
import type { Board } from "../protocol";
import { BACK_URL, WEB_URL } from "./art";
import {
  columnX,
  type Frame,
  type Geometry,
  measure,
  type Pose,
  type Rect,
  runPose,
  stockPose,
} from "./layout";
import { fourColours, largeIndex } from "./options";
import { Scene } from "./scene";
import "./felt.css";

export const box = ({ x, y, width, height }: Rect) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** Tells the style sheet the felt's size and shape. Chromium 103 has no container queries. */
function describe(felt: HTMLElement): void {
  const { offsetWidth: width, offsetHeight: height } = felt;
  felt.style.setProperty("--w", `${width / 100}px`);
  felt.style.setProperty("--h", `${height / 100}px`);
  const short = height <= 460 && width >= height * 1.25;
  felt.dataset.shape = short ? "short" : width <= 620 ? "narrow" : "wide";
  felt.toggleAttribute("data-roomy", !short && width > 1400);
}

/** For a parent that draws something in line with the cards. */
export type OnGeometry = (geometry: Geometry | null) => void;

/** The style sheet places the areas, so that it can fit the controls around them; this reads them. */
export function useGeometry(
  felt: RefObject<HTMLElement | null>,
  onGeometry?: OnGeometry,
): Geometry | null {
  const [frame, setFrame] = useState<Frame | null>(null);
  useLayoutEffect(() => {
    const root = felt.current;
    if (!root) return;
    const areas = ["columns", "runs", "stock"].flatMap(
      (name) => root.querySelector<HTMLElement>(`.felt-${name}`) ?? [],
    );
    let known = "";
    const read = () => {
      describe(root);
      const [columns, runs, stock] = areas.map((area) => ({
        x: area.offsetLeft,
        y: area.offsetTop,
        width: area.offsetWidth,
        height: area.offsetHeight,
      }));
      const latest = JSON.stringify([columns, runs, stock]);
      if (latest === known || !columns?.width || !columns.height || !runs || !stock) return;
      known = latest;
      setFrame({ columns, runs, stock });
    };
    const observer = new ResizeObserver(read);
    for (const area of [root, ...areas]) observer.observe(area);
    read();
    return () => observer.disconnect();
  }, [felt]);
  const large = largeIndex.value;
  const geometry = useMemo(() => frame && measure(frame, large), [frame, large]);
  useLayoutEffect(() => onGeometry?.(geometry), [geometry, onGeometry]);
  return geometry;
}

export const feltStyle = (geometry: Geometry | null) => ({
  "--card": `${geometry?.cardWidth ?? 0}px`,
  "--web": `url("${WEB_URL}")`,
  "--back": `url("${BACK_URL}")`,
});

/** The outlines of where cards go. */
export function Places({ geometry, runs = 8 }: { geometry: Geometry; runs?: number }) {
  const { cardWidth, cardHeight, columns } = geometry;
  const outline = ({ x, y, scale }: Omit<Pose, "z">, kind: string) => (
    <i class={kind} style={box({ x, y, width: cardWidth * scale, height: cardHeight * scale })} />
  );
  return (
    <div class="felt-places">
      {Array.from({ length: COLUMNS }, (_, n) =>
        outline({ x: columnX(geometry, n), y: columns.y, scale: 1 }, ""),
      )}
      {Array.from({ length: runs }, (_, n) => outline(runPose(geometry, runs - 1 - n), "solid"))}
      {outline(stockPose(geometry, 0), "solid")}
    </div>
  );
}

interface CardsProps {
  board: Board;
  geometry: Geometry;
  columns: readonly (readonly Pose[])[];
  onScene?: (scene: Scene) => void;
}

export function Cards({ board, geometry, columns, onScene }: CardsProps) {
  const root = useRef<HTMLDivElement>(null);
  const scene = useRef<Scene | null>(null);
  const four = fourColours.value;
  useLayoutEffect(() => {
    if (!root.current) return;
    scene.current ??= new Scene(root.current);
    scene.current.show({ board, geometry, columns, fourColours: four });
    onScene?.(scene.current);
  }, [board, geometry, columns, four, onScene]);
  return <div ref={root} aria-hidden="true" />;
}
