import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { useSession } from "../net/useSession";
import { forget } from "../net/visits";
import { LostMoves } from "../room/Notes";
import { Scene, screenOf } from "../room/race/Scene";
import { useTitle } from "../ui/hooks";
import { Failure } from "../ui/page/Failure";
import { Page } from "../ui/page/Page";
import { toast } from "../ui/toast";
import { Waiting } from "../ui/Waiting";
import { type Reason, wording } from "../ui/wording";

interface Props {
  room: string;
  /** The attempt is over. If midnight ended it, this is told the day that it was for. */
  onOver: (day?: string) => void;
}

/** An attempt at today's deal: it joins the player's room, begins, and is their table to the end. */
export function Heat({ room, onOver }: Props) {
  const { session, ...why } = useSession({ room, role: "player", cookie: true }, toast);
  return session ? <Seated session={session} onOver={onOver} /> : <Absent {...why} />;
}

/** Why the player is not in their room: for now, or for good. */
export function Absent({ failure, delay }: Omit<ReturnType<typeof useSession>, "session">) {
  return (
    <Page>
      {failure ? (
        <Stopped reason={failure} />
      ) : delay ? (
        <p class="note warn" role="status">
          {wording(delay)}
        </p>
      ) : (
        <Waiting />
      )}
    </Page>
  );
}

function Seated({ session, onOver }: Pick<Props, "onOver"> & { session: Session }) {
  const [refusal, setRefusal] = useState<Reason>();
  const { race, heat } = session.room.value;
  const [screen, mine, ended] = [screenOf(session), session.mine.value, session.ended.value];
  const over = screen === "between" && (ended !== null || (mine?.done_ms ?? null) !== null);
  const lost = session.play.lost.value;
  const mayBegin = session.mayBegin.value && session.online.value;
  function leave() {
    forget(session.code);
    onOver(ended && heat ? heat : undefined);
  }
  useTitle(t`Today’s deal`);
  useEffect(() => {
    if (mayBegin) session.ask({ type: "begin", race }).then(setRefusal);
  }, [mayBegin]);
  useEffect(() => {
    if (over && !lost) leave();
  }, [over]);
  return (
    <Scene session={session} screen={screen}>
      <Page>
        <LostMoves session={session} />
        {over && lost ? (
          <button type="button" class="btn primary" onClick={leave}>{t`Your result`}</button>
        ) : refusal && !over ? (
          <Stopped reason={refusal} />
        ) : (
          <Waiting />
        )}
      </Page>
    </Scene>
  );
}

function Stopped({ reason }: { reason: Reason }) {
  return (
    <Failure title={t`Today’s deal`}>
      <p class="muted">{wording(reason)}</p>
      <a class="btn primary" href={location.pathname}>
        {reason.code === "replaced" ? t`Play here` : t`Try again`}
      </a>
    </Failure>
  );
}
