import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { MAX_NAME, type Request } from "../../protocol";
import { cutOf, stageOf } from "../../room/formats";
import { RequestForm } from "../../room/RequestForm";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { CopyButton } from "../../ui/sharing/copy";
import { hasBegun, hasResults, matchOf } from "../describe";
import type { DialogProps, EventProps } from "../props";
import { ReasonField } from "./ReasonField";
import { personalLinks } from "./tokens";

const RULINGS = {
  reinstate: [t`Reinstate`, t`They are back in, with their points and their link.`],
  adjust: [t`Adjust points`, t`Adds to their total; a negative number takes away.`],
  award: [t`Award the match`, t`They win this match, whatever has happened in it:`],
  rename: [t`Rename`, t`Everyone sees the new name, and the log says what it was.`],
  reissue: [
    t`Make a new link`,
    t`The old link stops working, and anyone else using it is put out.`,
  ],
  demote: [
    t`Take host rights away`,
    t`They keep their seat. The host link is replaced, since they have it.`,
  ],
  withdraw: [t`Withdraw`, t`They race no more in this event. What they have won stands.`],
  disqualify: [t`Disqualify`, t`They race no more in this event, and place last.`],
  kick: [t`Remove`, t`They are struck off the list, and their link stops working.`],
} as const;

type Ruling = keyof typeof RULINGS;

const TAKES_OUT: Ruling[] = ["withdraw", "disqualify", "kick"];
const NEEDS_NO_REASON: Ruling[] = ["rename", "reissue", "demote", "kick"];

/** The server says which rulings it would accept. Before the first deal, few are of any use. */
function offers({ session, event }: EventProps, player: string): Ruling[] {
  const seat = session.members.value.find(({ id }) => id === player);
  const may = event.standings.find(({ id }) => id === player)?.may ?? [];
  const begun = hasBegun(event, session.room.value);
  const isMine = player === session.seat.value?.id;
  const offered: Record<Ruling, unknown> = {
    reinstate: may.includes("reinstate"),
    adjust: begun && may.includes("adjust"),
    award: begun && may.includes("award"),
    rename: seat,
    reissue: seat && (!seat.bot || seat.bot === "program") && (isMine || !seat.owner),
    demote: seat?.host && !isMine && session.me.value.owner,
    // A league's member can sit out one event and keep their seat for the next.
    withdraw: (begun || event.event > 1) && may.includes("withdraw"),
    disqualify: begun && may.includes("disqualify"),
    kick: !begun && !isMine && !seat?.owner,
  };
  return (Object.keys(RULINGS) as Ruling[]).filter((type) => offered[type]);
}

/** How far taking an entrant out can be undone. */
function wayBack({ session, event }: EventProps): string {
  if (event.finished) {
    return event.bracket.length
      ? t`A champion loses the final too. You can reinstate them until you run it again.`
      : t`You can reinstate them until you run it again.`;
  }
  const { phase, settings } = session.room.value;
  const { bracket } = stageOf(event);
  if (bracket && phase !== "racing" && !hasResults(event)) {
    return t`The knockout is drawn without them. You can reinstate them until its first race.`;
  }
  // Until a cut's knockout begins, the next in line takes their place and no match is given away.
  const last = event.rounds.at(-1);
  const redraws = last && !stageOf(last).bracket && phase !== "racing";
  if (bracket && !redraws) {
    return t`An open match goes to their opponent. You can reinstate them until a later race depends on it.`;
  }
  return cutOf(settings)
    ? t`You can reinstate them, but not into a knockout that has been played without them.`
    : t`You can reinstate them. They earn nothing for the rounds that they miss.`;
}

/** What taking an entrant out does to a round in which all race all. */
function inThisRound({ session, event }: EventProps, player: string, ruling: Ruling): string {
  const racer = session.progress.value.get(player);
  if (session.room.value.phase !== "racing" || stageOf(event).paired || !racer) return "";
  return ruling === "withdraw" && racer.done_ms !== null
    ? t`Their race is over, so they keep their place in this round.`
    : t`They place last in this round, and earn nothing for it.`;
}

/** All that the organiser can do about one entrant. */
export function Rulings({ session, event, player, onClose }: DialogProps & { player: string }) {
  const [ruling, choose] = useState<Ruling>();
  const [renewed, setRenewed] = useState(false);
  const seat = session.members.value.find(({ id }) => id === player);
  const offered = offers({ session, event }, player);
  const line = event.standings.find(({ id }) => id === player);
  const isOut = line?.status === "withdrawn" || line?.status === "disqualified";
  const tooLate =
    isOut &&
    !offered.includes("reinstate") &&
    t`A later race of the knockout depends on their being out. To reinstate them, void that race first.`;
  const [one = "", other = ""] =
    matchOf(event.bracket, player)?.players.map((id) => session.nameOf(id ?? "")) ?? [];
  const link = personalLinks(session).get(player);

  function request(type: Ruling, field: (name: string) => string): Request {
    if (type === "reissue" || type === "demote" || type === "kick") return { type, player };
    if (type === "rename") return { type, player, name: field("name") };
    const reason = field("reason");
    if (type === "adjust") return { type, player, reason, points: Number(field("points")) };
    return { type, player, reason };
  }

  function showLink() {
    setRenewed(true);
    choose(undefined);
  }

  return (
    <Dialog title={session.nameOf(player)} onClose={onClose}>
      {ruling ? (
        <RequestForm
          session={session}
          action={RULINGS[ruling][0]}
          request={(field) => request(ruling, field)}
          onDone={ruling === "reissue" ? showLink : onClose}
          onBack={() => choose(undefined)}
        >
          <p>
            {RULINGS[ruling][1]}{" "}
            {TAKES_OUT.includes(ruling) && inThisRound({ session, event }, player, ruling)}
          </p>
          {(ruling === "withdraw" || ruling === "disqualify") && (
            <p>{tooLate || wayBack({ session, event })}</p>
          )}
          {ruling === "rename" && (
            <Field label={t`Name`}>
              <input
                name="name"
                required
                maxLength={MAX_NAME}
                defaultValue={seat?.name}
                autoComplete="off"
              />
            </Field>
          )}
          {ruling === "award" && <b>{t`${one} v ${other}`}</b>}
          {ruling === "adjust" && (
            <Field label={t`Points`}>
              <input name="points" type="number" step={0.5} min={-10000} max={10000} required />
            </Field>
          )}
          {!NEEDS_NO_REASON.includes(ruling) && (
            <ReasonField optional={ruling === "withdraw" || ruling === "reinstate"} />
          )}
        </RequestForm>
      ) : (
        <>
          {renewed && (
            <p class="note" role="status">
              {link
                ? t`The new link is ready to send.`
                : t`The old link no longer works. Your own seat needs none: it goes with your player.`}
            </p>
          )}
          {tooLate && <p class="note">{tooLate}</p>}
          {link && seat && <CopyButton text={link} label={t`Copy their personal link`} />}
          <div class="event-actions">
            {seat && (
              <button
                type="button"
                class="btn"
                onClick={() => session.send({ type: "mute", player, muted: !seat.muted })}
              >
                {seat.muted ? t`Unmute` : t`Mute`}
              </button>
            )}
            {offered.map((type) => (
              <button
                key={type}
                type="button"
                class={TAKES_OUT.includes(type) ? "btn danger" : "btn"}
                onClick={() => choose(type)}
              >
                {RULINGS[type][0]}
              </button>
            ))}
          </div>
        </>
      )}
    </Dialog>
  );
}
