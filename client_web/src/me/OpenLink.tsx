import { t } from "@lingui/core/macro";
import { request } from "../net/api";
import { roomCode } from "../net/code";
import { getGames, ME, withBody } from "../net/player";
import { unadopted } from "../net/visits";
import type { MyGames } from "../protocol";
import { playerName } from "../room/entry";
import { ownKey } from "../room/OtherDevice";
import { navigate } from "../router";
import { Failure, Hanging } from "../ui/Failure";
import { useLoad } from "../ui/hooks";
import { useTask } from "./useTask";

interface Props {
  playerKey: string;
  /** Where the link leads on to. */
  room: string | null;
}

const nameOf = (games: MyGames | null) => games?.name || games?.rooms[0]?.name;

/** Makes this browser the link's player. If it has games of its own, it asks first. */
export function OpenLink({ playerKey, room }: Props) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(playerKey)}` };
  const { busy, problem, run } = useTask();

  async function become({ name }: MyGames, merge: boolean): Promise<void> {
    await request(`${ME}/devices`, withBody("POST", { merge }, headers));
    if (name) playerName.value = name;
    const code = room && roomCode(room);
    navigate(code ? `/r/${code}` : "/me", { replace: true });
  }

  /** Resolves to the two players if there is something to ask. */
  async function open() {
    const [linked, local] = await Promise.all([getGames("", { headers }), getGames()]);
    if (!linked) return null;
    const hasGames = local?.rooms.length || local?.results.length || unadopted().length;
    const same = local && (await ownKey()) === playerKey;
    if (hasGames && !same) return { linked, local };
    await become(linked, false);
  }

  const { value: both, error } = useLoad(open, playerKey);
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
  if (both === null) {
    return (
      <Failure title={t`That link no longer works`}>
        <p class="muted">{t`It was replaced, or its player was deleted. Get a new one from My games on your other device.`}</p>
      </Failure>
    );
  }
  if (!both) return null;
  const linked = nameOf(both.linked) || t`a player with no name`;
  const local = nameOf(both.local) || playerName.value || t`a player with no name`;
  return (
    <Hanging title={t`Are both of these you?`}>
      <p>{t`The link is for ${linked}. This device already has the games of ${local}.`}</p>
      <p class="muted">{t`If both are you, they become one player, with the seats and results of both. This cannot be undone, and whoever has the link gets them all.`}</p>
      {problem}
      <button
        type="button"
        class="btn primary large"
        aria-disabled={busy}
        onClick={() => run(() => become(both.linked, true))}
      >
        {t`Yes, make them one`}
      </button>
      <a class="btn" href="/me">{t`No, change nothing`}</a>
      <p class="muted small">{t`On someone else’s device, open the link in a private window.`}</p>
    </Hanging>
  );
}
