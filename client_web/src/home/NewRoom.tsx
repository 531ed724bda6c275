import { useState } from "preact/hooks";
import { createRoom } from "../net/api";
import { linksReady, roomLink } from "../net/links";
import { DEFAULT_SETTINGS, type Level } from "../protocol";
import { BotButton } from "../room/BotButton";
import { goal } from "../room/describe";
import { plan, playerName } from "../room/entry";
import { NameField } from "../room/NameField";
import { type Draft, Presets, SettingsForm, TitleAndSeed } from "../room/SettingsForm";
import { navigate } from "../router";
import { copy } from "../ui/copy";
import { preference } from "../ui/storage";
import { toast } from "../ui/toast";

const BOT_COUNTDOWN = 3;
const botLevel = preference<Level>("bot", "easy");
const standIn = `Player ${1 + Math.floor(Math.random() * 99)}`;

export function NewRoom() {
  const [draft, setDraft] = useState<Draft>(DEFAULT_SETTINGS);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const form = { value: draft, onChange: setDraft };

  async function create(bot?: Level) {
    setBusy(true);
    setProblem("");
    try {
      const countdown = bot ? Math.min(draft.countdown, BOT_COUNTDOWN) : draft.countdown;
      const room = await createRoom({ ...draft, countdown });
      plan({ room, name: playerName.value.trim() || standIn, bot });
      navigate(`/r/${room}`);
      await linksReady;
      // Safari refuses a copy this long after the click. The lobby has a button for it.
      if (!bot && (await copy(roomLink(room))))
        toast("Invite link copied. Send it to your rivals.");
    } catch (error) {
      setProblem((error as Error).message);
      setBusy(false);
    }
  }
  function onSubmit(event: Event) {
    event.preventDefault();
    void create();
  }
  return (
    <form class="panel stack new-room" aria-label="New race" onSubmit={onSubmit}>
      <NameField placeholder={standIn} />
      <Presets {...form} />
      <details>
        <summary class="small">
          More rules <span class="muted">{goal(draft)}</span>
        </summary>
        <div class="stack">
          <SettingsForm {...form} />
          <TitleAndSeed {...form} />
        </div>
      </details>
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
      <div class="stack new-room-go">
        <button type="submit" class="btn primary large" disabled={busy}>
          Create a room
        </button>
        <BotButton label="Race a bot" level={botLevel} disabled={busy} onClick={create} />
      </div>
    </form>
  );
}
