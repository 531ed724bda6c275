import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { RaceRecord } from "../protocol";
import { CopyButton } from "../ui/copy";
import { Icon } from "../ui/Icon";
import { matchesCommitment, matchesSeed } from "./proof";

function Verdict({ good, text }: { good: boolean; text: string }) {
  return (
    <li class={good ? "verdict good" : "verdict bad"}>
      <Icon name={good ? "check" : "close"} />
      {text}
    </li>
  );
}

/** The commitment and the shuffle, worked out again in this browser. */
export function DealCheck({ record, link }: { record: RaceRecord; link: string }) {
  const [committed, shuffled] = [matchesCommitment(record), matchesSeed(record)];
  const command = `spider-race verify ${link}`;
  // The browser looked for the anchor before the record had loaded.
  useEffect(() => {
    if (location.hash === "#deal-check") document.querySelector(location.hash)?.scrollIntoView();
  }, []);
  return (
    <section class="deal-check panel stack" aria-labelledby="deal-check">
      <h2 id="deal-check">{t`The deal, checked in your browser`}</h2>
      <ul class="plain">
        <Verdict
          good={committed}
          text={
            committed
              ? t`The cards match the commitment.`
              : t`The cards do not match the commitment.`
          }
        />
        {shuffled !== null && (
          <Verdict
            good={shuffled}
            text={
              shuffled
                ? t`The cards are the seed's shuffle.`
                : t`The cards are not the seed's shuffle.`
            }
          />
        )}
      </ul>
      {record.chosen && (
        <p class="note warn">
          {shuffled === null
            ? t`The host chose this deal card by card, and may have known it.`
            : t`The host chose this deal, and may have known it.`}
        </p>
      )}
      <dl class="small">
        {(
          [
            [t`Commitment: compare it with the one shown at the start`, record.commitment],
            [t`Salt`, record.salt],
            [t`Seed`, record.seed],
          ] as const
        ).map(
          ([name, value]) =>
            value !== null && (
              <div key={name}>
                <dt class="muted">{name}</dt>
                <dd>
                  <code>{value}</code>
                </dd>
              </div>
            ),
        )}
        <div>
          <dt class="muted">{t`To check every action, score and place as well`}</dt>
          <dd class="spread">
            <code>{command}</code>
            <CopyButton text={command} label={t`Copy command`} class="small" />
          </dd>
        </div>
      </dl>
    </section>
  );
}
