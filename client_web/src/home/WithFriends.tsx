import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { isolated } from "#i18n";
import { linksReady, roomLink } from "../net/links";
import { getGames } from "../net/player";
import type { MyRoom } from "../protocol";
import { playerName } from "../room/entry/entry";
import { NameField } from "../room/entry/NameField";
import { roomName } from "../room/settings/describe";
import { type Timing, timed } from "../room/settings/presets";
import { CustomRules, Presets, RoomName } from "../room/settings/SettingsForm";
import { confirm, Dialog } from "../ui/Dialog";
import { useLoad } from "../ui/hooks";
import { Icon, type IconName } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { copy } from "../ui/sharing/copy";
import { toast } from "../ui/toast";
import type { NewRoom } from "./useNewRoom";
import "./WithFriends.css";

function titleFor(name: string, timing: Timing): string {
  const daily = timing === "daily";
  // A title is stored as plain text, and one that began with a Hebrew name would run right to left.
  if (isolated(name) !== name)
    return daily ? t`Daily deal from ${name}` : t`Challenge from ${name}`;
  return daily ? t`${name}’s daily deal` : t`${name}’s challenge`;
}

/** The daily room that this player is in already, if any. */
async function dailyRoom(): Promise<MyRoom | undefined> {
  const games = await getGames().catch(() => null);
  const rooms = [...(games?.active ?? []), ...(games?.rooms ?? [])];
  return rooms.find(({ repeat, part }) => repeat && part !== "left");
}

async function wantsAnother(): Promise<boolean> {
  const daily = await dailyRoom();
  if (!daily) return true;
  const name = roomName(daily.title, daily.room);
  return confirm({
    title: t`Start a second group?`,
    body: t`You already have a daily deal in ${name}. Another has its own link, players and streaks.`,
    action: t`Start another`,
  });
}

/** The four ways to play with other people. */
export function WithFriends({ room, onClose }: { room: NewRoom; onClose: () => void }) {
  const { draft, change, busy, problem, open } = room;
  const { value: daily } = useLoad(dailyRoom, null);
  const [asking, setAsking] = useState(false);
  const fields = useRef<HTMLFormElement>(null);
  const form = { value: draft, onChange: change };

  async function start(timing: Timing) {
    if (busy || asking || !fields.current?.reportValidity()) return;
    if (timing === "live") return invite();
    setAsking(true);
    const wanted = timing !== "daily" || (await wantsAnother());
    setAsking(false);
    if (!wanted) return;
    // The link is all that a friend sees at first, and its preview shows the title.
    const title = draft.title.trim() || titleFor(playerName.value.trim(), timing);
    const rules = timed(draft, timing);
    const { time_limit } = draft.custom ? draft : rules;
    await open({ ...rules, time_limit, title }, { start: true });
  }

  async function invite() {
    const code = await open(draft);
    await linksReady;
    // Safari refuses a copy this long after the click. The lobby has a button for it.
    if (code && (await copy(roomLink(code)))) toast(t`Invite link copied. Send it to your rivals.`);
  }

  /** Enter in the name leads on to the choice, and puts a phone's keyboard away. */
  function onSubmit(event: Event) {
    event.preventDefault();
    fields.current?.querySelector<HTMLElement>(".way")?.focus();
  }

  function way(timing: Timing, icon: IconName, title: string, text: string) {
    return (
      <button type="button" class="btn way" aria-disabled={busy} onClick={() => start(timing)}>
        <Way {...{ icon, title, text }} />
      </button>
    );
  }

  return (
    <Dialog title={t`With friends`} onClose={onClose}>
      <form ref={fields} class="stack" onSubmit={onSubmit}>
        <NameField onlyIfEmpty />
        <Presets {...form}>
          <CustomRules {...form} />
          <RoomName {...form} />
        </Presets>
        <div class="ways">
          {way("live", "people", t`Race live`, t`Send a link, and start together.`)}
          {way(
            "challenge",
            "flag",
            t`Challenge a friend`,
            t`Play now. They race your ghost later.`,
          )}
          {way("daily", "sun", t`Your group’s daily deal`, t`A new deal each day, with streaks.`)}
          {daily && (
            <a class="small" href={`/r/${daily.room}`}>
              <bdi>{roomName(daily.title, daily.room)}</bdi>
            </a>
          )}
          <a class="btn way" href="#tournament">
            <Way
              icon="trophy"
              title={t`Run a tournament`}
              text={t`For a class, a club or an office.`}
            />
          </a>
        </div>
        <Problem text={problem} />
      </form>
    </Dialog>
  );
}

function Way({ icon, title, text }: { icon: IconName; title: string; text: string }) {
  return (
    <>
      <span class="way-icon">
        <Icon name={icon} />
      </span>
      <span class="way-words">
        {title} <span class="muted small">{text}</span>
      </span>
      <Icon name="next" />
    </>
  );
}
