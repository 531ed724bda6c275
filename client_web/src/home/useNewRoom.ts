import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { isolated } from "#i18n";
import { createRoom } from "../net/api";
import { linksReady, roomLink } from "../net/links";
import { remember } from "../net/visits";
import { DEFAULT_SETTINGS, type Level, type Settings } from "../protocol";
import { type Plan, plan, playerName } from "../room/entry";
import { type Draft, type Timing, timed } from "../room/SettingsForm";
import { navigate } from "../router";
import { copy } from "../ui/copy";
import { preference } from "../ui/storage";
import { toast } from "../ui/toast";

/** Nobody else has to get ready. */
const SHORT_COUNTDOWN = 3;

/** The suits last chosen on this device. */
export const usualSuits = preference<Settings["suits"]>("suits", DEFAULT_SETTINGS.suits);
const number = 1 + Math.floor(Math.random() * 99);

/** The name of a player who gives none. */
export const standIn = t`Player ${number}`;

function titleFor(name: string, timing: Timing): string {
  const daily = timing === "daily";
  // A title is stored as plain text, and one that began with a Hebrew name would run right to left.
  if (isolated(name) !== name)
    return daily ? t`Daily deal from ${name}` : t`Challenge from ${name}`;
  return daily ? t`${name}’s daily deal` : t`${name}’s challenge`;
}

/** The rules being chosen on the home page, and the ways to open a room with them. */
export function useNewRoom() {
  const [draft, setDraft] = useState<Draft>({ ...DEFAULT_SETTINGS, suits: usualSuits.value });
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  /** Makes a room and goes to it. Returns its code, unless it was refused. */
  async function open(rules: Partial<Draft>, then: Omit<Plan, "room" | "name"> = {}) {
    setBusy(true);
    setProblem("");
    try {
      const room = await createRoom({ ...draft, ...rules });
      plan({ room, name: playerName.value.trim() || standIn, ...then });
      remember(room, { seatless: then.seatless });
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
    change(next: Draft): void {
      usualSuits.value = next.suits;
      setDraft(next);
    },
    /** Starts at once, against a bot or alone. */
    playNow(bot?: Level): void {
      void open({ countdown: Math.min(draft.countdown, SHORT_COUNTDOWN) }, { bot, start: true });
    },
    /** Opens a deal that each plays when they like, starting with its maker. */
    openDeal(timing: Timing): void {
      const countdown = Math.min(draft.countdown, SHORT_COUNTDOWN);
      // The link is all that a friend sees at first, and its preview shows the title.
      const name = playerName.value.trim() || standIn;
      const title = draft.title || titleFor(name, timing);
      void open({ ...timed(draft, timing), countdown, title }, { start: true });
    },
    async invite(seatless = false): Promise<void> {
      const room = await open({}, { seatless });
      await linksReady;
      // Safari refuses a copy this long after the click. The lobby has a button for it.
      if (room && (await copy(roomLink(room)))) {
        toast(t`Invite link copied. Send it to your rivals.`);
      }
    },
  };
}
