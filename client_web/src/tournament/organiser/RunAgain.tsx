import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { getTable } from "../../history/RoomTable";
import type { TableLine } from "../../protocol";
import { RequestForm } from "../../room/RequestForm";
import { Dialog } from "../../ui/Dialog";
import { Choice } from "../../ui/fields";
import { useLoad } from "../../ui/hooks";
import { someOf } from "../describe";
import type { DialogProps } from "../props";

export function RunAgain({ session, event, onClose }: DialogProps) {
  const [bySeason, setBySeason] = useState(false);
  // Read again after any ruling, since a co-organiser's may change the order.
  const { value: season, error } = useLoad(() => getTable(session.code), event.log.length);
  const seated = new Set(session.members.value.map(({ id }) => id));
  // The table lists those who are level by name, which is no reason to seed one higher.
  const latest = (line: TableLine) => event.standings.findIndex(({ id }) => id === line.id);
  const seeds = (season?.standings ?? [])
    .filter(({ id }) => seated.has(id))
    .sort((a, b) => a.place - b.place || latest(a) - latest(b));
  const seeded = bySeason && seeds.length > 0;
  const names = someOf(seeds.map(({ name }) => name));
  return (
    <Dialog title={t`Run again`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Open the next event`}
        request={() => ({ type: "run_again", seeding: seeded ? seeds.map(({ id }) => id) : [] })}
        onDone={onClose}
      >
        <p>
          {t`The next event has the same link, entrants and personal links. You can change its format and rules before it starts.`}
        </p>
        {seeds.length > 0 && (
          <Choice
            label={t`Seeding`}
            hint={
              seeded
                ? t`Top seed first: ${names}.`
                : t`A roster in its order, then the others by lot.`
            }
            value={bySeason}
            options={[
              [false, t`Afresh`],
              [true, t`By the season table`],
            ]}
            onChange={setBySeason}
          />
        )}
        {error && (
          <p class="error">{t`The season table did not load, so it cannot seed the event.`}</p>
        )}
        <p class="note">{t`This event stays readable, but no ruling can change it afterwards.`}</p>
      </RequestForm>
    </Dialog>
  );
}
