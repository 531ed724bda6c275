import type { Session } from "../net/session";
import { confirm } from "../ui/Dialog";

export function EndButton({ session }: { session: Session }) {
  const { race } = session.room.value;
  async function end() {
    const uncounted = session.mine.value && !session.tournament.value;
    const body = `Everyone is placed by their best position so far. ${
      uncounted ? "As you are in it, nobody earns a win if others are still playing." : ""
    }`;
    if (await confirm({ title: "End the race now?", body, action: "End it" })) {
      session.send({ type: "end", race });
    }
  }
  return (
    <button type="button" class="btn small danger" onClick={end}>
      End race
    </button>
  );
}
