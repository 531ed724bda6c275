import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { roomLink } from "../../net/links";
import { MAX_CHAT } from "../../protocol";
import { cutOf, stageOf } from "../../room/formats";
import { ReplaceLinks } from "../../room/lobby/ReplaceLinks";
import { RequestForm } from "../../room/RequestForm";
import { configuring } from "../../room/settings/presets";
import { Dialog } from "../../ui/Dialog";
import { Choice, Field } from "../../ui/fields";
import { duration } from "../../ui/format";
import { CopyButton } from "../../ui/sharing/copy";
import { hasBegun, hasResults } from "../describe";
import { FormatFields, RoundSuits, TitleField } from "../FormatFields";
import { lengthOf } from "../plan";
import type { DialogProps, EventProps } from "../props";
import { ReasonField } from "./ReasonField";

const MINUTE = 60_000;

export function Announce({ session, onClose }: DialogProps) {
  return (
    <Dialog title={t`Announce`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Tell everyone`}
        request={(field) => ({ type: "announce", text: field("text") })}
        onDone={onClose}
      >
        <Field
          label={t`Announcement`}
          hint={t`It goes in the chat and the log, and stays on everyone’s screen until you take it down.`}
        >
          <input name="text" required maxLength={MAX_CHAT} autoComplete="off" />
        </Field>
      </RequestForm>
    </Dialog>
  );
}

export function Schedule({ session, event, onClose }: DialogProps) {
  const [local, setLocal] = useState(() => {
    const at = event.next_at ?? session.now() + 10 * MINUTE;
    return new Date(at - new Date(at).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
  });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <Dialog title={t`Set a start time`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Set the time`}
        request={() => ({ type: "schedule", at: new Date(local).getTime() })}
        onDone={onClose}
      >
        <Field label={t`Start`} hint={t`In your zone, ${zone}. Everyone sees it in their own.`}>
          <input
            type="datetime-local"
            required
            value={local}
            onInput={(e) => setLocal(e.currentTarget.value)}
          />
        </Field>
        {event.held && <p class="note warn">{t`It will not start until you lift the hold.`}</p>}
      </RequestForm>
    </Dialog>
  );
}

export function Extend({ session, onClose }: DialogProps) {
  const [{ race, settings }] = useState(session.room.value);
  const own = settings.clock === "own";
  const [seconds, setSeconds] = useState(own ? 86_400 : 120);
  const more = duration(seconds);
  return (
    <Dialog title={own ? t`Extend the deadline` : t`Extend the clock`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Add ${more}`}
        request={() => ({ type: "extend", seconds, race })}
        onDone={onClose}
      >
        <Choice
          label={own ? t`More time to begin` : t`Minutes, for everyone`}
          hint={own ? t`The time limit of an attempt stays as it is.` : undefined}
          value={seconds}
          options={
            own
              ? [1, 6, 24, 72].map((hours) => [hours * 3600, duration(hours * 3600)])
              : [1, 2, 5, 10, 20].map((minutes) => [minutes * 60, `${minutes}`])
          }
          onChange={setSeconds}
        />
      </RequestForm>
    </Dialog>
  );
}

export function EndSeries({ session, event, onClose }: DialogProps) {
  const [rounds] = useState(event.round - 1);
  return (
    <Dialog title={t`End the series after round ${rounds}`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`End the series`}
        request={() => ({ type: "configure", settings: { rounds } })}
        onDone={onClose}
      >
        <p>
          {cutOf(session.room.value.settings)
            ? t`The knockout is drawn from the standings as they are. You can reopen the series until it is played.`
            : t`The standings as they are become the result. You can reopen the series afterwards.`}
        </p>
      </RequestForm>
    </Dialog>
  );
}

/** Those who were removed before the first deal, and so have no line in the standings. */
export function struckOff({ session, event }: EventProps) {
  const listed = new Set(event.standings.map(({ id }) => id));
  return session.room.value.removed.filter(([id]) => !listed.has(id));
}

export function Removed(props: DialogProps) {
  const [removed] = useState(() => struckOff(props));
  return (
    <Dialog title={t`Undo a removal`} onClose={props.onClose}>
      <RequestForm
        session={props.session}
        action={t`Reinstate`}
        request={(field) => ({ type: "reinstate", player: field("player") })}
        onDone={props.onClose}
      >
        <Field label={t`Entrant`} hint={t`They are entered again, and their link works.`}>
          <select name="player">
            {removed.map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      </RequestForm>
    </Dialog>
  );
}

export function Void({ session, event, onClose }: DialogProps) {
  // Fixed on opening, so that a round which starts meanwhile is not the one that is struck out.
  const [round] = useState(() => {
    const { phase, race } = session.room.value;
    if (phase === "racing") return { race, number: event.round };
    return event.rounds.findLast(({ voided }) => !voided);
  });
  const number = round?.number ?? event.round;
  return (
    <Dialog title={t`Void round ${number}`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Void the round`}
        request={(field) => ({ type: "void", reason: field("reason"), race: round?.race })}
        onDone={onClose}
      >
        <p>{t`It counts for nothing, and you start it again on a new deal. This cannot be undone.`}</p>
        <ReasonField />
      </RequestForm>
    </Dialog>
  );
}

export function Share({ session, onClose }: DialogProps) {
  const { host } = session.keys;
  return (
    <Dialog title={t`Share the role`} onClose={onClose}>
      <p>{t`Whoever opens this link can run the tournament, until the link is replaced.`}</p>
      {host && (
        <CopyButton
          label={t`Copy the organiser’s link`}
          text={roomLink(session.code, `/watch#host=${host}`)}
        />
      )}
      <ReplaceLinks session={session} />
    </Dialog>
  );
}

export function Configure({ session, event, onClose }: DialogProps) {
  const [before] = useState(session.room.value.settings);
  const [value, onChange] = useState(before);
  return (
    <Dialog title={t`Format and breaks`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Save`}
        request={() => configuring(before, value)}
        onDone={onClose}
      >
        <TitleField value={value} onChange={onChange} />
        <FormatFields
          value={value}
          onChange={onChange}
          begun={hasBegun(event, session.room.value)}
          fixed={stageOf(event).bracket && hasResults(event)}
        />
        <RoundSuits value={value} onChange={onChange} />
        <p class="note" role="status">
          {lengthOf(value, event.standings.length)}
        </p>
      </RequestForm>
    </Dialog>
  );
}
