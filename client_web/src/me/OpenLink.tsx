import { t } from "@lingui/core/macro";
import { request } from "../net/api";
import { roomCode } from "../net/code";
import { getGames, ME, visiting, withBody } from "../net/player";
import type { MyGames } from "../protocol";
import { playerName } from "../room/entry/entry";
import { navigate } from "../router";
import { useLoad } from "../ui/hooks";
import { Failure, Hanging } from "../ui/page/Failure";
import { useTask } from "./useTask";

interface Props {
  playerKey: string;
  /** Where the link leads on to. */
  room: string | null;
}

const nameOf = (games: MyGames) => games.name || games.rooms[0]?.name || t`a player with no name`;

/** Asks whether this browser is to be the link's player, and for how long. */
export function OpenLink({ playerKey, room }: Props) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(playerKey)}` };
  const { busy, problem, run } = useTask();
  const { value, error } = useLoad(
    () => Promise.all([getGames("", { headers }), getGames()]),
    playerKey,
  );
  if (error) {
    const again = `/me#${new URLSearchParams({ player: playerKey, room: room ?? "" })}`;
    return (
      <Failure title={t`The link did not open`}>
        <p class="muted">{error.message}</p>
        <button
          type="button"
          class="btn primary"
          onClick={() => navigate(again, { replace: true })}
        >
          {t`Try again`}
        </button>
      </Failure>
    );
  }
  if (!value) return null;
  const [theirs, ours] = value;
  if (!theirs) {
    return (
      <Failure title={t`That link no longer works`}>
        <p class="muted">{t`A link works once, and until it is signed out. Get a new one from My games on your other device.`}</p>
      </Failure>
    );
  }

  function choice(label: string, how: { merge?: true; visit?: true }, style = "btn primary large") {
    async function become(): Promise<void> {
      await request(`${ME}/devices`, withBody("POST", how, headers));
      if (!isSame) visiting.set(!!how.visit);
      if (theirs?.name) playerName.value = theirs.name;
      const code = room && roomCode(room);
      navigate(code ? `/r/${code}` : "/me", { replace: true });
    }
    return (
      <button type="button" class={style} aria-disabled={busy} onClick={() => run(become)}>
        {label}
      </button>
    );
  }

  const linked = nameOf(theirs);
  const isSame = ours?.created_at === theirs.created_at && ours.name === theirs.name;
  if (ours && !isSame && (ours.rooms.length || ours.results.length)) {
    const local = nameOf(ours);
    return (
      <Hanging title={t`Are both of these you?`}>
        <p>{t`The link is for ${linked}. This device already has the games of ${local}.`}</p>
        <p class="muted">{t`If both are you, they become one player, with the seats and results of both. This cannot be undone, and whoever has the link gets them all.`}</p>
        {problem}
        {choice(t`Yes, make them one`, { merge: true })}
        <a class="btn" href="/me">{t`No, change nothing`}</a>
        <p class="muted small">{t`On someone else’s device, open the link in a private window.`}</p>
      </Hanging>
    );
  }
  return (
    <Hanging title={t`Play here as ${linked}?`}>
      <p class="muted">
        {isSame
          ? t`This browser is signed in already. The link is for another device.`
          : t`On a shared computer, choose this visit only. It ends when the browser closes, or after 8 hours.`}
      </p>
      {problem}
      {choice(isSame ? t`Continue` : t`Stay signed in`, {})}
      {!isSame && choice(t`This visit only`, { visit: true }, "btn")}
    </Hanging>
  );
}
