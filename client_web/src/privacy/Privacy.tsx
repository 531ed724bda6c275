import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { request } from "../net/api";
import { offered } from "../today/useToday";
import { duration } from "../ui/format";
import { useLoad, useTitle } from "../ui/hooks";
import { contact } from "../ui/page/OperatorLinks";
import "./Privacy.css";

/** Days, with 0 for ever. */
interface Retention {
  keep_unraced: number;
  keep_raced: number;
}

const period = (days: number) => duration(Math.ceil(days * 86400));

function HowLong() {
  const { value, error } = useLoad(() => request<Retention>("/api/server/retention"), null);
  if (!value) return <p role="status">{error?.message}</p>;
  const [unraced, raced] = [period(value.keep_unraced), period(value.keep_raced)];
  return (
    <p>
      {value.keep_unraced
        ? t`A room that never raced is deleted after ${unraced} without use.`
        : t`A room that never raced is kept until someone deletes it.`}{" "}
      {value.keep_raced
        ? t`A room that has raced is deleted after ${raced} without use.`
        : t`A room that has raced is kept until someone deletes it.`}{" "}
      {t`One that was prepared, with a name, a deal, a tournament or several players, counts as having raced.`}{" "}
      {t`Backups made before then may still hold it.`}
    </p>
  );
}

function InTodaysDeal() {
  return (
    <>
      <h2>{t`In today’s deal`}</h2>
      <p>{t`Everyone on this server sees the name that you play under, your result and your ghost. Once the day is over, they can watch the replays of its first ten places. You may play unnamed, or hide your name until midnight. Deleting your player takes it off every day’s list. Your streak and your usual time are shown only to you, and nothing there leads to your rooms.`}</p>
      <p>{t`There are no accounts, so someone can look at the day’s cards in a second browser before they play. Take the places as a friendly contest.`}</p>
    </>
  );
}

export function Privacy() {
  useTitle(t`Privacy`);
  return (
    <article class="privacy">
      <h1>{t`What this server keeps`}</h1>
      <p>{t`There are no accounts, adverts or trackers, and the pages load nothing from other sites.`}</p>

      <h2>{t`In a room`}</h2>
      <p>{t`Its title and settings, the names that people give, the chat, every move and the results. Anyone with the room’s link can see its names, recent chat, results and replays. The server’s operator can read all of it.`}</p>

      {offered && <InTodaysDeal />}

      <h2>{t`For how long`}</h2>
      <HowLong />

      <h2>{t`About you`}</h2>
      <p>{t`When you first take a seat or host a room, a cookie is set with a random key. It lasts 400 days from your last visit. Watching sets no cookie. The server keeps your name, which seats and results are yours, and for each of your devices a hash of its key, the kind of browser and when it was last used. Only you and the operator can see that seats in different rooms are one person’s, though someone who races you under one name in several rooms sees those races added up.`}</p>
      <p>{t`Your browser also remembers your name, your settings and your recent rooms, with the keys to your seats.`}</p>
      <p>{t`Your network address is held in memory to limit abuse, for about a day after you last use the server. Spider Race does not store or log it, though the service that hosts it may.`}</p>

      <h2>{t`Having something removed`}</h2>
      <p>
        <Trans>
          Under <a href="/me">My games</a> you can rename yourself, download your data and delete
          your player. That deletes its name and its devices. Your results, moves and chat stay in
          their rooms, under the names that you used there.
        </Trans>
      </p>
      <p>
        {t`A room’s maker can delete it, with everything in it.`}{" "}
        {contact.value ? (
          <Trans>
            You can also{" "}
            <a href={contact.value} target="_blank" rel="noreferrer">
              contact the operator
            </a>
            .
          </Trans>
        ) : (
          t`So can whoever runs this server.`
        )}
      </p>
    </article>
  );
}
