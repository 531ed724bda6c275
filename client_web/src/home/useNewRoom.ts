import { useState } from "preact/hooks";
import { createRoom } from "../net/api";
import { DEFAULT_SETTINGS, type Level, type Settings } from "../protocol";
import { type Plan, plan, playerName, standIn } from "../room/entry/entry";
import { configuring, type Draft, presetOf, withPreset } from "../room/settings/presets";
import { navigate } from "../router";
import { preference } from "../ui/storage";

/** Nobody else has to get ready. */
const SHORT_COUNTDOWN = 3;

/** The suits last chosen on this device. */
export const usualSuits = preference<Settings["suits"]>("suits", DEFAULT_SETTINGS.suits);
const usuallyQuick = preference("quick", false);

export type NewRoom = ReturnType<typeof useNewRoom>;

/** The rules being chosen on the home page, and the way to open a room with them. */
export function useNewRoom() {
  const [draft, setDraft] = useState(() =>
    withPreset(
      { ...DEFAULT_SETTINGS, suits: usualSuits.value },
      usuallyQuick.value ? "quick" : "classic",
    ),
  );
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  /** Makes a room and goes to it. Returns its code, unless it was refused. */
  async function open(rules: Draft, then: Omit<Plan, "room" | "name"> = {}) {
    setBusy(true);
    setProblem("");
    const countdown = then.start && !rules.custom ? SHORT_COUNTDOWN : rules.countdown;
    try {
      const chosen = configuring(DEFAULT_SETTINGS, { ...rules, countdown });
      const room = await createRoom(chosen?.settings ?? {});
      plan({ room, name: playerName.value.trim() || standIn(), ...then });
      navigate(`/r/${room}`);
      return room;
    } catch (error) {
      setProblem((error as Error).message);
      setBusy(false);
    }
  }

  return {
    draft,
    busy,
    problem,
    open,
    change(next: Draft): void {
      usualSuits.value = next.suits;
      usuallyQuick.value = presetOf(next) === "quick";
      setDraft(next);
    },
    /** Starts at once, against a bot or alone. */
    playNow(bot?: Level): void {
      void open(draft, { bot, start: true });
    },
  };
}
