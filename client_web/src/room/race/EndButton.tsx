import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { confirm } from "../../ui/Dialog";

/** The host's way to end a race early. It asks first, unless only bots would be cut short. */
export function EndButton({ session }: { session: Session }) {
  if (session.ownClock.value) return <CloseButton session={session} />;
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

/** With a `label`, it is offered as the thing to do next. */
export function CloseButton({ session, label }: { session: Session; label?: string }) {
  const { race, settings, settled } = session.room.value;
  async function close() {
    const busy = [...session.progress.value.values()].some(
      ({ start, done_ms }) => start !== null && done_ms === null,
    );
    const body = [
      session.tournament.value
        ? t`Those who have not begun count as no-shows, and the replays open.`
        : t`Nobody else can play this deal, and the replays open.`,
      busy && t`Attempts that are under way stop where they are.`,
      session.mine.value &&
        !settled &&
        !session.tournament.value &&
        t`As you are in the race and first place can still change, nobody earns a win.`,
      settings.repeat && t`The next deal opens at once.`,
    ];
    const question = {
      title: t`Close this deal now?`,
      body: body.filter(Boolean).join(" "),
      action: t`Close it`,
    };
    if (await confirm(question)) session.send({ type: "end", race, phase: "racing" });
  }
  return (
    <button type="button" class={label ? "btn primary" : "btn small"} onClick={close}>
      {label ?? t`Close now`}
    </button>
  );
}
