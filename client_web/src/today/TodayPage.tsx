import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Mark } from "../attempt/Calendar";
import { addDays, monthOf } from "../attempt/dates";
import { Streak } from "../attempt/Streak";
import { request } from "../net/api";
import { dayPath } from "../net/links";
import { UNNAMED } from "../net/names";
import type { DayCalendar, DayResults } from "../protocol";
import { pastime } from "../room/pastime";
import { navigate } from "../router";
import { useLoad } from "../ui/hooks";
import { Failure } from "../ui/page/Failure";
import { Page } from "../ui/page/Page";
import { load } from "../ui/storage";
import { toast } from "../ui/toast";
import { Waiting } from "../ui/Waiting";
import { getResults, HEAT_RACE, type Suits } from "./api";
import { Chart } from "./Chart";
import { Heat } from "./Heat";
import { HideName } from "./HideName";
import { Leaders } from "./Leaders";
import { ReviewLink, Stage } from "./Stage";
import { Unfinished } from "./Unfinished";
import { AGAIN_MS, type Now, offered, useToday } from "./useToday";
import "./today.css";

const PODIUM = 3;

/** A day's deal: today's unless the address names one, in the suits last chosen unless it does. */
export function TodayPage(params: { suits?: number; day?: string }) {
  const suits = (params.suits || load("suits", 1)) as Suits;
  const [room, setRoom] = useState<string>();
  const [unfinished, setUnfinished] = useState<string>();
  function onResume(heat: string) {
    setUnfinished(heat);
    pastime.value = HEAT_RACE;
  }
  function onOver(day?: string) {
    if (day) toast(t`The next deal has opened. Your best position in the last one counts.`);
    navigate(dayPath(suits, day), { replace: true });
  }
  if (unfinished && pastime.value) return <Unfinished room={unfinished} />;
  return room ? (
    <Heat room={room} onOver={onOver} />
  ) : (
    <Page>
      <Deal suits={suits} asked={params.day} onEnter={setRoom} onResume={onResume} />
    </Page>
  );
}

interface DealProps {
  suits: Suits;
  asked?: string;
  onEnter: (room: string) => void;
  onResume: (room: string) => void;
}

function Deal({ suits, asked, onEnter, onResume }: DealProps) {
  const { today, error } = useToday();
  const [looks, setLooks] = useState(0);
  const { value, error: unread } = useLatest(
    async () => today && read(today, suits, asked ?? today.day),
    `${today?.now} ${looks}`,
  );
  useEffect(() => {
    // A day's reviews and replays open a moment after midnight, with the end of its last attempt.
    const past = value && value.day < value.today.day ? value.results : value?.yesterday;
    if (past?.over !== false) return;
    const timer = setTimeout(setLooks, AGAIN_MS, looks + 1);
    return () => clearTimeout(timer);
  }, [value, unread]);
  const heat = today?.deals.find((deal) => deal.suits === suits)?.mine;
  const underWay = heat?.begun && !heat.done && (asked ?? today?.day) === today?.day;
  useEffect(() => {
    if (underWay) onEnter(heat.room);
  }, [underWay]);

  if (!offered) return <Failure title={t`This server has no deal of the day`} />;
  if (value && value.day > value.today.day) {
    return (
      <Failure title={t`That day is still to come`}>
        <a class="btn primary" href={dayPath(suits)}>{t`Today’s deal`}</a>
      </Failure>
    );
  }
  if (value && !underWay) return <Day {...{ ...value, suits, onEnter, onResume }} />;
  const problem = error ?? unread;
  return problem ? (
    <Failure title={t`Today’s deal`}>
      <p class="muted">{problem.message}</p>
      <a class="btn" href={location.pathname}>{t`Try again`}</a>
    </Failure>
  ) : (
    <Waiting />
  );
}

/** As `useLoad`, but the last value stays until there is another, so that the page does not blink. */
function useLatest<T>(fetch: () => Promise<T>, key: unknown): ReturnType<typeof useLoad<T>> {
  const { value, error } = useLoad(fetch, key);
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return { value: value ?? latest, error };
}

async function read(today: Now, suits: Suits, day: string) {
  const [results, yesterday] = await Promise.all([
    getResults(suits, day),
    day === today.day ? getResults(suits, addDays(day, -1)) : null,
  ]);
  return { today, day, results, yesterday };
}

function Day(props: Awaited<ReturnType<typeof read>> & Omit<DealProps, "asked">) {
  const { today, day, suits, results, yesterday } = props;
  const own = results?.mine?.result;
  const title = results?.over ? t`Leaders` : t`Leaders so far`;
  return (
    <div class="open-race">
      <div class="stack">
        <Stage {...props} />
        {results && (results.placed > 0 || own) && (
          <>
            {results.placed > 0 && (results.over || own) && <Chart results={results} />}
            <Leaders key={`${today.now} ${results.over}`} title={title} results={results}>
              {own && day === today.day && results.mine?.name !== UNNAMED && (
                <HideName suits={suits} day={day} />
              )}
            </Leaders>
          </>
        )}
      </div>
      <div class="stack">
        {yesterday && (yesterday.placed > 0 || yesterday.mine?.result) && (
          <Yesterday key={`${day} ${yesterday.over}`} suits={suits} results={yesterday} />
        )}
        <Month key={day} today={today} day={day} suits={suits} />
      </div>
    </div>
  );
}

function Yesterday({ suits, results }: { suits: Suits; results: DayResults }) {
  return (
    <Leaders title={t`Yesterday`} results={results} top={PODIUM}>
      <ReviewLink results={results} class="small" />
      <a class="btn small" href={dayPath(suits, results.day)}>{t`All results`}</a>
    </Leaders>
  );
}

function Month({ today, day, suits }: { today: Now; day: string; suits: Suits }) {
  const [month, setMonth] = useState(monthOf(day));
  const { value: calendar } = useLatest(
    () => request<DayCalendar>(`/api/today/calendar?month=${month}`),
    `${month} ${today.now}`,
  );
  const find = (day: string) => calendar?.days.find((each) => each.day === day);
  function markOf(day: string): Mark | undefined {
    const known = find(day);
    if (!known) return day === today.day ? "missed" : undefined;
    return known.solved.length ? "solved" : known.played.length ? "played" : "missed";
  }
  function open(day: string) {
    // A day that is marked leads to a deal that earned the mark.
    const { solved = [], played = [] } = find(day) ?? {};
    const own = solved.length ? solved : played;
    const [shown = suits] = own.includes(suits) ? [] : own;
    navigate(day === today.day ? dayPath(suits) : dayPath(shown, day));
  }
  return (
    <Streak
      streak={today.streak}
      kept={today.deals.some(({ mine }) => mine?.begun)}
      title={`Spider Race · ${t`Today’s deal`}`}
      path="/today"
      today={today.day}
      picked={day}
      month={month}
      earlier={!!calendar && calendar.first_month < month}
      markOf={markOf}
      onMonth={setMonth}
      onPick={open}
    />
  );
}
