import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { getRecord, getRoom, Refusal } from "../net/api";
import { withNamesTranslated } from "../net/names";
import { useLoad } from "../ui/hooks";
import { Failure } from "../ui/page/Failure";
import { Page } from "../ui/page/Page";
import { Replay } from "./Replay";

export function ReplayPage({ room, race }: { room: string; race: number }) {
  const [tries, setTries] = useState(0);
  const { value, error } = useLoad(async () => {
    const record = await getRecord(room, race);
    // The record is enough for a replay.
    const now = await getRoom(room).catch(() => undefined);
    return { record: now?.heat ? withNamesTranslated(record, true) : record, now };
  }, tries);
  if (value) return <Replay room={room} race={race} {...value} />;
  const unended = error instanceof Refusal && error.code === "not_found";
  return (
    <Page>
      {error ? (
        <Failure title={t`No replay here`}>
          <p class="muted">{error.message}</p>
          <button type="button" class="btn" onClick={() => setTries(tries + 1)}>
            {t`Try again`}
          </button>
          {unended && <a href={`/r/${room}/watch`}>{t`Watch the room`}</a>}
        </Failure>
      ) : (
        <p class="muted">{t`Loading the race…`}</p>
      )}
    </Page>
  );
}
