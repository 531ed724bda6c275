import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { clearing, type Geometry, type Pose } from "./layout";

const MARGIN = 6;

interface Props {
  text: string;
  refused: boolean;
  geometry: Geometry;
  columns: readonly (readonly Pose[])[];
  onDismiss: () => void;
  /** A button that acts on it. */
  children?: ComponentChildren;
}

/** A hint or a refusal, laid on the felt where it hides least. */
export function Note({ text, refused, geometry, columns, onDismiss, children }: Props) {
  const ref = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const note = ref.current;
    if (!note) return;
    note.style.maxWidth = `${geometry.columns.width - 2 * MARGIN}px`;
    const [width, height] = [note.offsetWidth + 2 * MARGIN, note.offsetHeight + 2 * MARGIN];
    const { x, y } = clearing(geometry, columns, width, height);
    Object.assign(note.style, { left: `${x + MARGIN}px`, top: `${y + MARGIN}px` });
  }, [geometry, columns]);
  return (
    <p ref={ref} class={refused ? "table-note refused" : "table-note"}>
      {text}
      {children}
      {!refused && (
        <button
          type="button"
          class="btn quiet icon small"
          aria-label={t`Dismiss`}
          onClick={onDismiss}
        >
          <Icon name="close" />
        </button>
      )}
    </p>
  );
}
