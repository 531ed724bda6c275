import type { Session } from "../net/session";
import { confirm } from "../ui/Dialog";

/** The host's way to end a race early. It asks first, unless that can cost no person anything. */
export function EndButton({ session }: { session: Session }) {
  const { race } = session.room.value;
  const mine = session.mine.value;
  const people = session.order.value.filter(({ bot }) => !bot);
  const onlyBotsLeft = people.length === 1 && mine && !session.playing.value;
  const harmless = onlyBotsLeft && mine.place > 1;

  async function end() {
    const uncounted = mine && !session.tournament.value;
    const body = `Everyone is placed by their best position so far. ${
      uncounted ? "As you are in it, nobody earns a win if others are still playing." : ""
    }`;
    if (harmless || (await confirm({ title: "End the race now?", body, action: "End it" }))) {
      session.send({ type: "end", race });
    }
  }
  return (
    <button type="button" class={`btn small ${onlyBotsLeft ? "primary" : "danger"}`} onClick={end}>
      {onlyBotsLeft ? "Skip to the results" : "End race"}
    </button>
  );
}
