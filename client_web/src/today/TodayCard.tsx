import { plural, t } from "@lingui/core/macro";
import type { Settings } from "../protocol";
import { preference } from "../ui/storage";
import { isOff, useToday } from "./useToday";
import "./TodayCard.css";

/** What the server said last time, so that the home page is laid out before it answers. */
const offered = preference("today", true);

/** The way from the home page to today's deal. */
export function TodayCard({ suits }: Pick<Settings, "suits">) {
  const { today, error } = useToday();
  if (today || isOff(error)) offered.value = !!today;
  if (!offered.value) return null;
  const { played = 0, mine } = today?.deals.find((deal) => deal.suits === suits) ?? {};
  const number = today?.number ?? 0;
  const count = plural(played, {
    0: "Be the first",
    one: "# has played",
    other: "# have played",
  });
  return (
    <section class="panel today-card" aria-labelledby="today-card">
      <div>
        <h2 id="today-card">{t`Today’s deal`}</h2>
        <p class="muted small clip">{today && `${t`No. ${number}`} · ${count}`}</p>
      </div>
      <a class={mine?.done ? "btn" : "btn primary"} href={`/today/${suits}`}>
        {mine?.done
          ? t`Your result`
          : mine?.begun
            ? t`Continue`
            : t({ message: "Play", context: "begin an attempt" })}
      </a>
    </section>
  );
}
