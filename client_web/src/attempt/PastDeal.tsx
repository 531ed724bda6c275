import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import type { Session } from "../net/session";
import type { PastRace } from "../protocol";
import { KeepPlayingButton } from "../room/pastime";
import { day } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Lines } from "./Lines";

interface Props {
  session: Session;
  deal: PastRace;
  /** Whether it was picked from the calendar, and is not simply the last. */
  picked: boolean;
}

/** The results of one of a repeating room's ended deals, and the way to their replay. */
export function PastDeal({ session, deal, picked }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (picked) panel.current?.scrollIntoView({ block: "nearest" });
  }, [picked]);
  const { settings } = session.room.value;
  const { race: number, results, rank_by, rush } = deal;
  const replay = `/r/${session.code}/races/${number}`;
  const you = session.seat.value?.id;
  const title = picked ? t`Deal no. ${number}` : t`Last deal`;
  return (
    <section ref={panel} class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        <span class="muted small">{day(deal.day)}</span>
      </div>
      <Lines
        lines={results}
        you={you}
        rules={{ rank_by: rank_by ?? settings.rank_by, rush: rush > 0 }}
      />
      <div class="row">
        <KeepPlayingButton session={session} past={deal} class="small" />
        {results.some(({ id }) => id === you) && (
          <a class="btn small" href={`${replay}#review/${you}`}>
            <Icon name="eye" /> {t`Your review`}
          </a>
        )}
        <a class="btn small" href={replay}>
          <Icon name="play" /> {t`Watch the replay`}
        </a>
      </div>
    </section>
  );
}
