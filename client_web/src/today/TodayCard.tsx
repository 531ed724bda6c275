import { plural, t } from "@lingui/core/macro";
import { dayPath } from "../net/links";
import type { Settings } from "../protocol";
import { offered, useToday } from "./useToday";
import "./TodayCard.css";

/** The way from the home page to today's deal. */
export function TodayCard({ suits }: Pick<Settings, "suits">) {
  const { today } = useToday();
  if (!offered) return null;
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
      <a class={mine?.done ? "btn" : "btn primary"} href={dayPath(suits)}>
        {mine?.done
          ? t`Your result`
          : mine?.begun
            ? t`Continue`
            : t({ message: "Play", context: "begin an attempt" })}
      </a>
    </section>
  );
}
