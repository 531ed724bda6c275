import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Request } from "../../protocol";
import { RequestForm } from "../../room/RequestForm";
import { CopyButton } from "../../ui/copy";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { matchOf } from "../describe";
import type { DialogProps } from "../props";
import { ReasonField } from "./ReasonField";
import { personalLinks } from "./tokens";

const RULINGS = {
  adjust: [t`Adjust points`, t`Adds to their total; a negative number takes away.`],
  award: [t`Award the match`, t`They win this match, whatever has happened in it:`],
  reissue: [t`Make a new link`, t`The old link stops working, and whoever is using it is put out.`],
  withdraw: [t`Withdraw`, t`They race no more, and their points stand. This cannot be undone.`],
  disqualify: [t`Disqualify`, t`They race no more, and place last. This cannot be undone.`],
  kick: [t`Remove`, t`They are struck off the list, and their link stops working.`],
} as const;

type Ruling = keyof typeof RULINGS;

const FINAL: Ruling[] = ["withdraw", "disqualify", "kick"];

/** All that the organiser can do about one entrant. */
export function Rulings({ session, event, player, onClose }: DialogProps & { player: string }) {
  const [ruling, choose] = useState<Ruling>();
  const [renewed, setRenewed] = useState(false);
  const seat = session.members.value.find(({ id }) => id === player);
  // Until there is a race to rule on, striking off the list is all that is needed.
  const may = session.room.value.race
    ? (event.standings.find(({ id }) => id === player)?.may ?? [])
    : [player !== session.me.value.id && "kick"];
  const offered = (Object.keys(RULINGS) as Ruling[]).filter((type) =>
    type === "reissue" ? seat && !seat.bot : may.includes(type),
  );
  const [one = "", other = ""] =
    matchOf(event.bracket, player)?.players.map((id) => session.nameOf(id ?? "")) ?? [];
  const link = personalLinks(session).get(player);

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
    <Dialog title={session.nameOf(player)} onClose={onClose}>
      {ruling ? (
        <RequestForm
          session={session}
          action={RULINGS[ruling][0]}
          request={(field) => request(ruling, field)}
          onDone={ruling === "reissue" ? showLink : onClose}
          onBack={() => choose(undefined)}
        >
          <p>{RULINGS[ruling][1]}</p>
          {ruling === "award" && <b>{t`${one} v ${other}`}</b>}
          {ruling === "adjust" && (
            <Field label={t`Points`}>
              <input name="points" type="number" step={0.5} min={-10000} max={10000} required />
            </Field>
          )}
          {ruling !== "reissue" && ruling !== "kick" && (
            <ReasonField optional={ruling === "withdraw"} />
          )}
        </RequestForm>
      ) : (
        <>
          {renewed && (
            <p class="note" role="status">
              {t`The new link is ready to send.`}
            </p>
          )}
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
