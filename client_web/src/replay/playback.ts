import { batch, computed, effect, signal } from "@preact/signals";
import { afterSteps, atMark, atMoment, atTime, type Cursor, START, timelineOf } from "./timeline";
import type { Moment, Track } from "./track";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
export const MOST_BOARDS = 4;

/** A hidden tab gets no frames, and should not come back to find the replay over. */
const LONGEST_FRAME_MS = 250;

/** Which boards a replay shows, where it is, and whether it is moving. */
export class Playback {
  readonly tracks = signal<readonly Track[]>([]);
  readonly turning = signal<Moment | null>(null);
  readonly timeline = computed(() => timelineOf(this.tracks.value, this.turning.value));
  readonly cursor = signal(START);
  readonly playing = signal(false);
  readonly speed = signal(1);

  /** Shows other boards from the same moment. */
  show(tracks: readonly Track[]): void {
    batch(() => {
      this.tracks.value = tracks;
      this.seek(this.cursor.value.ms);
    });
  }

  /** Pauses at a moment, and gives its track a board if it has none. Lines take turns on one. */
  goTo(moment: Moment): void {
    const { track } = moment;
    batch(() => {
      if (!this.tracks.value.includes(track)) {
        const staying = this.tracks.value.filter((other) => track.player || other.player);
        this.show([...staying.slice(0, MOST_BOARDS - 1), track]);
      }
      this.pauseAt(atMoment(this.timeline.value, moment));
    });
  }

  toggle(): void {
    if (this.atEnd()) this.cursor.value = START;
    this.playing.value = !this.playing.value;
  }

  seek(ms: number): void {
    this.cursor.value = atTime(this.timeline.value, ms);
  }

  /** Pauses with that many steps made. */
  stepTo(count: number): void {
    this.pauseAt(afterSteps(this.timeline.value, count));
  }

  step(direction: 1 | -1): void {
    this.stepTo(this.cursor.value.made + direction);
  }

  skip(direction: 1 | -1): void {
    this.pauseAt(atMark(this.timeline.value, this.cursor.value, direction));
  }

  changeSpeed(direction: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + direction] ?? this.speed.value;
  }

  /** Lets the clock run whenever it is playing. Returns how to stop for good. */
  run(): () => void {
    return effect(() => {
      if (!this.playing.value) return;
      let last = performance.now();
      const tick = () => {
        const now = performance.now();
        frame = requestAnimationFrame(tick);
        this.seek(this.cursor.value.ms + Math.min(now - last, LONGEST_FRAME_MS) * this.speed.value);
        last = now;
        if (this.atEnd()) this.playing.value = false;
      };
      let frame = requestAnimationFrame(tick);
      return () => cancelAnimationFrame(frame);
    });
  }

  private atEnd(): boolean {
    return this.cursor.value.made === this.timeline.value.steps.length;
  }

  private pauseAt(cursor: Cursor): void {
    this.playing.value = false;
    this.cursor.value = cursor;
  }
}
