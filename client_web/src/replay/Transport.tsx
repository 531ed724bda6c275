import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import type { RaceRecord } from "../protocol";
import { clock, number } from "../ui/format";
import { Icon, type IconName } from "../ui/Icon";
import { type Playback, SPEEDS } from "./playback";
import type { Timeline } from "./timeline";
import { colourOf, type Moment } from "./track";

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

const lanesOf = (record: RaceRecord, { tracks, steps, length }: Timeline, turning: Moment | null) =>
  tracks.map((whose, track) => (
    <div key={track} class="scrub-lane" style={colourOf(record, whose)}>
      {/* The opening position has no step to carry its mark. */}
      {turning?.track === whose && turning.made === 0 && <i class="mark turning" />}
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
export function Transport({ record, playback }: { record: RaceRecord; playback: Playback }) {
  useKeys(playback);
  const timeline = playback.timeline.value;
  const { ms } = playback.cursor.value;
  const playing = playback.playing.value;
  const lanes = useMemo(() => lanesOf(record, timeline, playback.turning.value), [timeline]);
  const [time, length] = [clock(ms), clock(timeline.length)];
  const button = (label: string, icons: IconName[], act: () => void, kind = "quiet") => (
    <button type="button" class={`btn icon ${kind}`} aria-label={label} title={label} onClick={act}>
      {icons.map((name) => (
        <Icon name={name} />
      ))}
    </button>
  );
  return (
    <section class="transport" aria-label={t`Playback`}>
      <div class="scrub">
        {lanes}
        <input
          type="range"
          aria-label={t`Race time`}
          aria-valuetext={t`${time} of ${length}`}
          max={timeline.length}
          value={Math.round(ms)}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <p class="transport-time num">
        <b>{time}</b> <span class="muted">/ {length}</span>
      </p>
      <div class="transport-buttons">
        {button(t`Previous mark`, ["back", "back"], () => playback.skip(-1))}
        {button(t`Previous action`, ["back"], () => playback.step(-1))}
        {playing
          ? button(t`Pause`, ["pause"], () => playback.toggle(), "primary")
          : button(t`Play`, ["play"], () => playback.toggle(), "primary")}
        {button(t`Next action`, ["next"], () => playback.step(1))}
        {button(t`Next mark`, ["next", "next"], () => playback.skip(1))}
      </div>
      <select
        aria-label={t`Speed`}
        value={playback.speed.value}
        onChange={(event) => {
          playback.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {number(speed)}×
          </option>
        ))}
      </select>
    </section>
  );
}
