/** Quiet sounds, synthesised so that there is nothing to download. */

import { muted } from "./options";

/** A note is [seconds from now, hertz, seconds long]; a brush is a card on the felt. */
type Part = readonly [number, number, number];

const BRUSHES = {
  move: [[0, 1500, 0.06]],
  undo: [[0, 800, 0.08]],
  deal: Array.from({ length: 8 }, (_, n): Part => [n * 0.035, 1700 + n * 90, 0.04]),
} satisfies Record<string, Part[]>;

const arpeggio = (gap: number, ring: number, ...hertz: number[]) =>
  hertz.map((pitch, n): Part => [0.15 + n * gap, pitch, ring]);

const NOTES = {
  refused: [[0, 165, 0.14]],
  tick: [[0, 587, 0.12]],
  go: [[0, 880, 0.45]],
  call: arpeggio(0.16, 0.5, 880, 587, 880, 1175),
  notice: arpeggio(0.09, 0.2, 587, 740),
  ahead: arpeggio(0.08, 0.3, 587, 880),
  behind: arpeggio(0.11, 0.3, 587, 440),
  tension: arpeggio(0.13, 0.16, 440, 440, 466),
  run: arpeggio(0.07, 0.4, 587, 740, 880),
  win: arpeggio(0.1, 1.1, 440, 587, 740, 880, 1175, 1480),
} satisfies Record<string, Part[]>;

export type Sound = keyof typeof BRUSHES | keyof typeof NOTES;

let context: AudioContext | undefined;
let noise: AudioBuffer | undefined;

function tone(audio: AudioContext, frequency: number): [AudioScheduledSourceNode, AudioNode] {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  return [source, source];
}

function brush(audio: AudioContext, frequency: number): [AudioScheduledSourceNode, AudioNode] {
  if (!noise) {
    noise = audio.createBuffer(1, 8192, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 6 - 3),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))];
}

export function sound(name: Sound): void {
  // Browsers hold back sound until the page has been touched, and would then play it all at once.
  if (muted.value || !window.AudioContext || navigator.userActivation?.hasBeenActive === false)
    return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  for (const [delay, hertz, length] of { ...BRUSHES, ...NOTES }[name]) {
    const start = context.currentTime + delay;
    const [source, output] = (name in BRUSHES ? brush : tone)(context, hertz);
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(0.07, start + 0.004);
    level.gain.exponentialRampToValueAtTime(0.001, start + length);
    output.connect(level).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  }
}
