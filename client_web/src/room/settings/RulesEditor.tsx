import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { refusesZone } from "../../net/zone";
import { Dialog } from "../../ui/Dialog";
import { Choice } from "../../ui/fields";
import { playsAlone } from "../company";
import { RequestForm } from "../RequestForm";
import { OWN_CLOCK } from "./describe";
import { configuring, type Draft, presetOf, type Timing, timed, withPreset } from "./presets";
import { CustomRules, type FormProps, Presets, RoomName, SuitsChoice } from "./SettingsForm";

export function RulesEditor({ session, onClose }: { session: Session; onClose: () => void }) {
  const [before] = useState(session.room.value.next_settings ?? session.room.value.settings);
  const [draft, setDraft] = useState<Draft>(() => withPreset(before, presetOf(before)));
  const form = { value: draft, onChange: setDraft };
  return (
    <Dialog title={t`Rules of the next race`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Save`}
        request={() => configuring(before, draft)}
        instead={(why) =>
          refusesZone(why) ? configuring(before, { ...draft, zone: before.zone }) : undefined
        }
        onDone={onClose}
      >
        <SuitsChoice {...form} />
        <Presets {...form}>
          <CustomRules {...form} chosen={session.room.value.chosen} solo={playsAlone(session)} />
        </Presets>
        {before.format === "race" && <When {...form} />}
        <RoomName {...form} />
      </RequestForm>
    </Dialog>
  );
}

/** Whether a plain room's players race together, or each when they like. */
function When({ value, onChange }: FormProps) {
  const { clock, repeat, zone } = value;
  const hints = {
    live: t`Everyone starts at the same moment.`,
    challenge: OWN_CLOCK,
    daily: t`One attempt each, and a new deal at midnight in ${zone}.`,
  };
  const timing = clock === "shared" ? "live" : repeat ? "daily" : "challenge";
  return (
    <Choice<Timing>
      label={t`When`}
      hint={hints[timing]}
      value={timing}
      options={[
        ["live", t`Together`],
        ["challenge", t`Any time`],
        ["daily", t`Daily`],
      ]}
      onChange={(next) => onChange(timed(value, next))}
    />
  );
}
