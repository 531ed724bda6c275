import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type Signal, useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { RaceRecord } from "../protocol";
import { Icon } from "../ui/Icon";
import { CopyButton } from "../ui/sharing/copy";
import { HiddenToggle } from "./Hidden";
import { MOST_BOARDS, type Playback } from "./playback";
import type { LastWinFinding } from "./review/review";
import { TrackBoard, told } from "./TrackBoard";
import { Transport } from "./Transport";
import { actionsMade } from "./timeline";
import { colourOf, type Moment, type Track, trackOf } from "./track";
import "./Viewer.css";

interface Props {
  record: RaceRecord;
  playback: Playback;
  showsHidden: Signal<boolean>;
  lastWin: LastWinFinding | null;
  linkTo: (player: string, made: number) => string;
  onTakeOver: (moment: Moment) => void;
}

/** Boards side by side on one timeline. */
export function Viewer({ record, playback, showsHidden, lastWin, linkTo, onTakeOver }: Props) {
  useEffect(() => playback.run(), [playback]);
  const timeline = playback.timeline.value;
  const { tracks } = timeline;
  // The cursor moves on every frame, and the boards only when a step is made.
  const made = useComputed(() => playback.cursor.value.made).value;
  const counts = actionsMade(timeline, made);
  const another = record.players.find((player) => tracks.every((track) => track.player !== player));
  const [first] = tracks;

  function swap(old: Track, wanted: Track) {
    playback.show(tracks.map((track) => (track === old ? wanted : track === wanted ? old : track)));
  }
  const remove = (old: Track) => () => playback.show(tracks.filter((track) => track !== old));

  return (
    <>
      <div class="viewer">
        <div class="viewer-boards" data-boards={tracks.length} data-hidden={showsHidden.value}>
          {tracks.map((track, n) => (
            <TrackBoard
              key={n}
              record={record}
              at={{ track, made: counts[n] ?? 0 }}
              number={n + 1}
              showsHidden={showsHidden.value}
              lastWin={lastWin}
              onSwap={(wanted) => swap(track, wanted)}
              onRemove={tracks.length > 1 ? remove(track) : undefined}
              onTakeOver={onTakeOver}
            />
          ))}
        </div>
        <Transport record={record} playback={playback} />
      </div>
      <div class="spread small">
        <Legend playback={playback} />
        <div class="row">
          <HiddenToggle shown={showsHidden} />
          {first?.player && (
            <CopyButton
              text={linkTo(first.player.id, counts[0] ?? 0)}
              label={t`Link to this move`}
              class="small"
            />
          )}
          {tracks.length < MOST_BOARDS && another && (
            <button
              type="button"
              class="btn small"
              onClick={() => playback.show([...tracks, trackOf(record, another)])}
            >
              <Icon name="plus" /> {t`Add a board`}
            </button>
          )}
        </div>
      </div>
      <Forks record={record} playback={playback} />
    </>
  );
}

function Legend({ playback }: { playback: Playback }) {
  const marks = [
    ["run", t`Run`, true],
    ["deal", t({ message: "Deal", context: "noun" }), true],
    ["fork", t`First difference`, playback.timeline.value.forks.some(Boolean)],
    ["turning", t`Turning point`, playback.turning.value],
  ] as const;
  return (
    <p class="viewer-legend muted">
      {marks.map(
        ([kind, name, shown]) =>
          shown && (
            <span key={kind}>
              <i class={`mark ${kind}`} /> {name}
            </span>
          ),
      )}
    </p>
  );
}

/** Where each player first parted from the one on the first board. */
function Forks({ record, playback }: Pick<Props, "record" | "playback">) {
  const { tracks, forks } = playback.timeline.value;
  const [first, ...rest] = tracks;
  if (!first?.player) return null;
  const choice = (track: Track, made: number) => (
    <button type="button" class="btn small" onClick={() => playback.goTo({ track, made })}>
      <i class="mark fork" style={colourOf(record, track)} />
      <bdi>{track.name}:</bdi> {told({ track, made })}
    </button>
  );
  return (
    <>
      {rest.map((track, n) => {
        const number = forks[n + 1];
        const [one, other] = [
          <bdi key="one">{first.name}</bdi>,
          <bdi key="other">{track.name}</bdi>,
        ];
        return (
          track.player && (
            <p key={track.player.id} class="viewer-fork row small">
              <span>
                {number ? (
                  <Trans>
                    {one} and {other} first differed at action {number}.
                  </Trans>
                ) : (
                  <Trans>
                    {one} and {other} never chose differently.
                  </Trans>
                )}
              </span>
              {number && choice(first, number)}
              {number && choice(track, number)}
            </p>
          )
        );
      })}
    </>
  );
}
