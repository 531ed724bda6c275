import { useState } from "preact/hooks";
import type { Request, Standing } from "../../protocol";
import { CopyButton } from "../../ui/copy";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { matchOf } from "../describe";
import type { DialogProps, EventProps } from "../props";
import { Reason, RequestForm } from "./RequestForm";
import { personalLinks } from "./tokens";

const RULINGS = {
  adjust: ["Adjust points", "Adds to their total; a negative number takes away."],
  award: ["Award the match", "They win this match, whatever has happened in it:"],
  reissue: ["Make a new link", "The old link stops working, and whoever is using it is put out."],
  withdraw: ["Withdraw", "They race no more, and their points stand. This cannot be undone."],
  disqualify: ["Disqualify", "They race no more, and place last. This cannot be undone."],
  kick: ["Remove", "They are struck off the list, and their link stops working."],
} as const;

type Ruling = keyof typeof RULINGS;

const FINAL: Ruling[] = ["withdraw", "disqualify", "kick"];

/** All that the organiser can do about one entrant. */
export function Rulings({ session, event, entrant, onClose }: DialogProps & { entrant: Standing }) {
  const [ruling, choose] = useState<Ruling>();
  const [renewed, setRenewed] = useState(false);
  const player = entrant.id;
  const seat = session.members.value.find(({ id }) => id === player);
  const rivals = matchOf(event.bracket, player)?.players;
  const link = personalLinks(session.code).get(player);

  function request(type: Ruling, field: (name: string) => string): Request {
    if (type === "reissue" || type === "kick") return { type, player };
    const reason = field("reason");
    if (type === "adjust") return { type, player, reason, points: Number(field("points")) };
    return { type, player, reason };
  }

  function showLink() {
    setRenewed(true);
    choose(undefined);
  }

  return (
    <Dialog title={entrant.name} onClose={onClose}>
      {ruling ? (
        <RequestForm
          session={session}
          action={RULINGS[ruling][0]}
          request={(field) => request(ruling, field)}
          onDone={ruling === "reissue" ? showLink : onClose}
          onBack={() => choose(undefined)}
        >
          <p>{RULINGS[ruling][1]}</p>
          {ruling === "award" && <b>{rivals?.map((id) => session.nameOf(id ?? "")).join(" v ")}</b>}
          {ruling === "adjust" && (
            <Field label="Points">
              <input name="points" type="number" step={0.5} min={-10000} max={10000} required />
            </Field>
          )}
          {ruling !== "reissue" && ruling !== "kick" && <Reason optional={ruling === "withdraw"} />}
        </RequestForm>
      ) : (
        <>
          {renewed && (
            <p class="note" role="status">
              The new link is ready to send.
            </p>
          )}
          {link && seat && <CopyButton text={link} label="Copy their personal link" />}
          <div class="event-actions">
            {seat && (
              <button
                type="button"
                class="btn"
                onClick={() => session.send({ type: "mute", player, muted: !seat.muted })}
              >
                {seat.muted ? "Unmute" : "Mute"}
              </button>
            )}
            {possible({ session, event }, entrant).map((type) => (
              <button
                key={type}
                type="button"
                class={FINAL.includes(type) ? "btn danger" : "btn"}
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

function possible({ session, event }: EventProps, { id, status }: Standing): Ruling[] {
  const { race, phase, settings } = session.room.value;
  const seat = session.members.value.find((member) => member.id === id);
  const gone = status === "withdrawn" || status === "disqualified";
  const match = matchOf(event.bracket, id);
  const latest = event.rounds.findLast((round) => !round.voided);
  const lost = match?.winner && match.winner !== id;
  const justLost = lost && (match.decided_by === "award" || match.races.at(-1) === latest?.race);
  const hasMatch = match && !gone && (status === "racing" || justLost);
  const allowed: Record<Ruling, unknown> = {
    adjust: race && settings.format === "series",
    award: phase === "results" && hasMatch,
    reissue: seat && !seat.bot,
    withdraw: race && !gone && !event.finished,
    disqualify: race && status !== "disqualified",
    kick: !race && id !== session.me.value.id,
  };
  return (Object.keys(RULINGS) as Ruling[]).filter((type) => allowed[type]);
}
