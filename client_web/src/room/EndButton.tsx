import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { confirm } from "../ui/Dialog";

/** The host's way to end a race early. It asks first, unless only bots would be cut short. */
export function EndButton({ session }: { session: Session }) {
  const { race, settled } = session.room.value;
  const mine = session.mine.value;
  const people = session.order.value.filter(({ bot }) => !bot);
  const onlyBotsLeft = people.length === 1 && mine && !session.playing.value;

  async function end() {
    const body =
      mine && !settled && !session.tournament.value
        ? t`Everyone is placed by their best position so far. As you are in the race and first place can still change, nobody earns a win.`
        : t`Everyone is placed by their best position so far, and the result counts.`;
    if (onlyBotsLeft || (await confirm({ title: t`End the race now?`, body, action: t`End it` }))) {
      session.send({ type: "end", race, phase: "racing" });
    }
  }
  return (
    <button type="button" class={`btn small ${onlyBotsLeft ? "primary" : "danger"}`} onClick={end}>
      {onlyBotsLeft ? t`Skip to the results` : t`End race`}
    </button>
  );
}
