import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { forgetSeat, remember, visit } from "../../net/visits";
import { navigate } from "../../router";
import { confirm } from "../../ui/Dialog";
import { stageOf } from "../formats";

/** Leave, for a player; take a seat, for a spectator who may. */
export function SeatButton({ session }: { session: Session }) {
  const { role, caster } = session.me.value;
  async function leave() {
    const { id, host } = session.me.value;
    const cost = session.tournament.value
      ? t`You resign any race that you are still playing, and withdraw from the tournament. Your results so far stand.`
      : t`You give up your seat, and resign any race that you are still playing. If you come back, so do your wins.`;
    const lastHost = host && !session.members.value.some((seat) => seat.host && seat.id !== id);
    const body =
      lastHost && session.room.value.locked
        ? `${cost} ${t`The room is locked, and nobody who stays can unlock it.`}`
        : cost;
    if (!(await confirm({ title: t`Leave this room?`, body, action: t`Leave` }))) return;
    if (!(await session.send({ type: "leave" }))) return;
    // A borrowed seat is not the one that this browser remembers.
    if (!history.state?.token) forgetSeat(session.code);
    navigate("/");
  }
  if (caster) return <span class="badge">{t`Caster`}</span>;
  if (role === "player") {
    return (
      <button type="button" class="btn quiet small" onClick={leave}>
        {t`Leave`}
      </button>
    );
  }
  return maySit(session) ? (
    <a
      class="btn quiet small"
      href={`/r/${session.code}`}
      onClick={() => remember(session.code, { seatless: false })}
    >
      {t`Take a seat`}
    </a>
  ) : null;
}

/** Whether a spectator holds a seat already, or could be given one. */
function maySit(session: Session): boolean {
  const known = visit(session.code);
  const removed = session.room.value.removed.some(([id]) => id === known?.player);
  if (removed && !session.me.value.host) return false;
  if (session.seat.value || known?.token) return true;
  const { locked, settings, phase } = session.room.value;
  const tournament = session.tournament.value;
  if (
    phase !== "lobby" &&
    tournament &&
    (tournament.finished || tournament.last_round || !stageOf(tournament).lateEntry)
  )
    return false;
  return session.me.value.host || !(locked || (tournament && settings.entry === "roster"));
}
