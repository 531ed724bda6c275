import { t } from "@lingui/core/macro";
import { getRecord } from "../net/api";
import { CopyButton } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { useLoad } from "../ui/hooks";
import { CHOSEN } from "./describe";

/** What binds an ended race to its deal. The replay does the checking. */
export function Proof({
  room,
  race,
  onClose,
}: {
  room: string;
  race: number;
  onClose: () => void;
}) {
  const { value: record, error } = useLoad(() => getRecord(room, race), race);
  const values = [
    [t`Commitment`, record?.commitment],
    [t`Seed`, record?.seed],
  ] as const;
  return (
    <Dialog title={t`Proof of the deal`} onClose={onClose}>
      <p>{t`The server showed the commitment before the first move. No other deal fits it.`}</p>
      {error && (
        <p class="error" role="alert">
          {error.message}
        </p>
      )}
      {record?.chosen && <p class="note warn">{CHOSEN}</p>}
      {values.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <div class="spread">
                <h3>{name}</h3>
                <CopyButton text={value} class="small quiet" />
              </div>
              <code>{value}</code>
            </div>
          ),
      )}
      <a class="btn" href={`/r/${room}/races/${race}#deal-check`} target="_blank" rel="noopener">
        {t`Check it in the replay`}
      </a>
    </Dialog>
  );
}
