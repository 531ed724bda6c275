import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { roughly } from "../attempt/Deadline";
import { suitCount } from "../game/counts";
import { createRoom, request } from "../net/api";
import { dayPath } from "../net/links";
import type { DayResults, PastDeal } from "../protocol";
import { plan, playerName, standIn } from "../room/entry/entry";
import { navigate } from "../router";
import { day as written } from "../ui/format";
import { useTick, useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { ShareButton } from "../ui/sharing/ShareButton";
import { toast } from "../ui/toast";
import { Web } from "../ui/Web";
import { replayOf, type Suits } from "./api";
import { Entrance, secondsLeft } from "./Entrance";
import { headline, Standing, shareText } from "./Standing";
import type { Now } from "./useToday";

interface Props {
  today: Now;
  suits: Suits;
  day: string;
  /** Null if nobody came that day. */
  results: DayResults | null;
  onEnter: (room: string) => void;
  /** Carries on the unfinished attempt of a past day. */
  onResume: (room: string) => void;
}

/** The head of a deal's page: the way to play it, or how the viewer did and what to do next. */
export function Stage({ today, suits, day, results, onEnter, onResume }: Props) {
  const past = day !== today.day;
  const number = past ? results?.number : today.number;
  const [mine, own] = [results?.mine, results?.mine?.result];
  const date = written(day, { weekday: "short", day: "numeric", month: "short" });
  const unplayed = today.deals.filter(({ mine }) => !mine?.done).map((deal) => deal.suits);
  const other = unplayed.find((each) => each > suits) ?? unplayed.filter((n) => n < suits).at(-1);
  const otherSuits = suitCount(other ?? suits);
  const title = !past ? t`Today’s deal` : number ? t`Deal no. ${number}` : t`Nobody played`;
  useTitle(title);
  return (
    <section class="stage on-felt stack today-stage" aria-labelledby="today-title">
      <div class="today-web">
        <Web />
      </div>
      <nav class="choice today-suits" aria-label={t`Suits`}>
        {today.deals.map((deal) => (
          <a
            key={deal.suits}
            href={dayPath(deal.suits, past ? day : undefined)}
            aria-current={deal.suits === suits ? "page" : undefined}
          >
            {suitCount(deal.suits)}
            {!past && deal.mine?.done && <Done />}
          </a>
        ))}
      </nav>
      <div>
        <p class="eyebrow">
          {number && (own || !past) && `${t`No. ${number}`} · `}
          <time dateTime={day}>{date}</time>
        </p>
        <h1 class="display" id="today-title">
          {own ? headline(own) : title}
        </h1>
      </div>
      {results && mine && own && <Standing {...{ results, mine, own }} />}
      {past ? (
        <div class="actions">
          {results && <ReviewLink results={results} class="primary large" />}
          {results?.over && mine && own && own.moves > 0 && own.state !== "finished" && (
            <button type="button" class="btn large" onClick={() => onResume(mine.heat.room)}>
              {t`Keep playing`}
            </button>
          )}
          {results && <PlayPast {...{ suits, results }} />}
          <a class="btn large" href={dayPath(suits)}>{t`Today’s deal`}</a>
        </div>
      ) : results && own ? (
        <div class="actions">
          <ShareButton
            class="primary large"
            label={t`Share my result`}
            text={shareText(results, suits, own)}
          />
          {other && <a class="btn large" href={dayPath(other)}>{t`Try ${otherSuits}`}</a>}
          <a class="btn large" href="/">{t`New game`}</a>
          <NextDeal today={today} />
        </div>
      ) : (
        <Entrance {...{ today, suits, onEnter }} played={results?.played ?? 0} />
      )}
    </section>
  );
}

function Done() {
  return (
    <>
      <Icon name="check" />
      <span class="sr-only">{t({ message: "played", context: "a day in the calendar" })}</span>
    </>
  );
}

function NextDeal({ today }: { today: Now }) {
  useTick(1000);
  const left = roughly(secondsLeft(today));
  return <p class="muted small">{t`The next deal and your review open in ${left}.`}</p>;
}

export function ReviewLink({ results, class: classes }: { results: DayResults; class: string }) {
  const { mine } = results;
  return results.over && mine?.result ? (
    <a class={`btn ${classes}`} href={`${replayOf(mine.heat.room)}#review/${mine.result.id}`}>
      <Icon name="eye" /> {t`Your review`}
    </a>
  ) : null;
}

/** Opens a room of one's own on a past day's deal, with some of that day's ghosts. */
function PlayPast({ suits, results }: { suits: Suits; results: DayResults }) {
  const [busy, setBusy] = useState(false);
  const { number, day, mine } = results;
  async function play() {
    setBusy(true);
    try {
      const deal = await request<PastDeal>(`/api/today/${suits}/deal?day=${day}`);
      const title = t`Deal no. ${number}`;
      const room = await createRoom({ ...deal, title, countdown: 3 });
      plan({ room, name: playerName.value.trim() || standIn(), start: true });
      navigate(`/r/${room}`);
    } catch (refusal) {
      toast((refusal as Error).message);
      setBusy(false);
    }
  }
  return (
    <>
      <button
        type="button"
        class={mine?.result ? "btn large" : "btn primary large"}
        disabled={busy}
        onClick={play}
      >
        {t`Race this deal`}
      </button>
      <p class="muted small">{t`This day is over, so playing it changes no place and no streak.`}</p>
    </>
  );
}
