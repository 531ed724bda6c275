import type { Session } from "../net/session";
import { remember, visit } from "../net/visits";
import { navigate } from "../router";
import { confirm } from "../ui/Dialog";

/** Leave, for a player; take a seat, for a spectator who may. */
export function SeatButton({ session }: { session: Session }) {
  const { role, caster } = session.me.value;
  async function leave() {
    const body = session.tournament.value
      ? "You give up your seat and withdraw from the tournament."
      : "You give up your seat, your wins here and any race that you are in.";
    if (!(await confirm({ title: "Leave this room?", body, action: "Leave" }))) return;
    if (!session.send({ type: "leave" })) return;
    remember(session.code, { token: undefined });
    navigate("/");
  }
  if (caster) return <span class="badge">Caster</span>;
  if (role === "player") {
    return (
      <button type="button" class="btn quiet small" onClick={leave}>
        Leave
      </button>
    );
  }
  return maySit(session) ? (
    <a class="btn quiet small" href={`/r/${session.code}`}>
      Take a seat
    </a>
  ) : null;
}

/** Whether a spectator holds a seat already, or could be given one. */
function maySit(session: Session): boolean {
  if (visit(session.code)?.token) return true;
  const { locked, settings, race } = session.room.value;
  const tournament = session.tournament.value;
  if (race > 0 && (tournament?.finished || tournament?.stage === "knockout")) return false;
  return session.me.value.host || !(locked || (tournament && settings.entry === "roster"));
}
