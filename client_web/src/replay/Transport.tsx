import { useEffect, useMemo } from "preact/hooks";
import { clock } from "../ui/format";
import { Icon, type IconName } from "../ui/Icon";
import { type Playback, SPEEDS } from "./playback";
import type { Timeline } from "./timeline";

function useKeys(playback: Playback): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const within = (selector: string) => (event.target as Element).closest?.(selector);
      if (event.ctrlKey || event.metaKey || event.altKey || within("select, dialog")) return;
      if (event.key === " " && within("button, summary")) return;
      const move = (direction: 1 | -1) => () =>
        event.shiftKey ? playback.skip(direction) : playback.step(direction);
      const act = {
        " ": () => playback.toggle(),
        k: () => playback.toggle(),
        ArrowLeft: move(-1),
        ArrowRight: move(1),
        Home: () => playback.stepTo(0),
        End: () => playback.stepTo(Number.POSITIVE_INFINITY),
        "-": () => playback.changeSpeed(-1),
        "+": () => playback.changeSpeed(1),
        "=": () => playback.changeSpeed(1),
      }[event.key];
      if (!act) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playback]);
}

const lanesOf = ({ tracks, steps, length }: Timeline) =>
  tracks.map((_, track) => (
    <div key={track} class={`scrub-lane track-${track}`}>
      {steps
        .filter((step) => step.track === track)
        .flatMap(({ marks, ms }) =>
          marks.map((mark) => (
            <i class={`mark ${mark}`} style={{ left: `${(100 * ms) / (length || 1)}%` }} />
          )),
        )}
    </div>
  ));

/** The timeline and the buttons that move along it. */
export function Transport({ playback }: { playback: Playback }) {
  useKeys(playback);
  const timeline = playback.timeline.value;
  const { ms } = playback.cursor.value;
  const playing = playback.playing.value;
  const lanes = useMemo(() => lanesOf(timeline), [timeline]);
  const button = (label: string, icons: IconName[], act: () => void, kind = "quiet") => (
    <button type="button" class={`btn icon ${kind}`} aria-label={label} title={label} onClick={act}>
      {icons.map((name) => (
        <Icon name={name} />
      ))}
    </button>
  );
  return (
    <section class="transport" aria-label="Playback">
      <div class="scrub">
        {lanes}
        <input
          type="range"
          aria-label="Race time"
          aria-valuetext={`${clock(ms)} of ${clock(timeline.length)}`}
          max={timeline.length}
          value={Math.round(ms)}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <p class="transport-time num">
        <b>{clock(ms)}</b> <span class="muted">/ {clock(timeline.length)}</span>
      </p>
      <div class="transport-buttons">
        {button("Previous mark", ["back", "back"], () => playback.skip(-1))}
        {button("Previous action", ["back"], () => playback.step(-1))}
        {playing
          ? button("Pause", ["pause"], () => playback.toggle(), "primary")
          : button("Play", ["play"], () => playback.toggle(), "primary")}
        {button("Next action", ["next"], () => playback.step(1))}
        {button("Next mark", ["next", "next"], () => playback.skip(1))}
      </div>
      <select
        aria-label="Speed"
        value={playback.speed.value}
        onChange={(event) => {
          playback.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </section>
  );
}
