import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { request } from "../net/api";
import { duration } from "../ui/format";
import { useLoad, useTitle } from "../ui/hooks";
import { contact } from "../ui/OperatorLinks";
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
      {t`Backups made before then may still hold it.`}
    </p>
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

      <h2>{t`For how long`}</h2>
      <HowLong />

      <h2>{t`About you`}</h2>
      <p>{t`A cookie holds a random key that links you to your seats and results. The server stores only a hash of it, until you have it forgotten. Your browser also remembers your name, your settings and your recent rooms.`}</p>
      <p>{t`Your network address is held in memory to limit abuse, for about a day after you last use the server. Spider Race does not store or log it, though the service that hosts it may.`}</p>

      <h2>{t`Having something removed`}</h2>
      <p>
        {t`A room’s host can delete it, with everything in it.`}{" "}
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
