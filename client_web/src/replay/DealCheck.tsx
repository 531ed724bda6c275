import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { RaceRecord } from "../protocol";
import { Icon } from "../ui/Icon";
import { CopyButton } from "../ui/sharing/copy";
import { seedOf } from "./deals";
import { matchesCommitment, matchesSeed } from "./proof";

function Verdict({ good, text }: { good: boolean; text: string }) {
  return (
    <li class={good ? "verdict good" : "verdict bad"}>
      <Icon name={good ? "check" : "close"} />
      {text}
    </li>
  );
}

export function showProof(): void {
  const heading = document.getElementById("deal-check");
  heading?.scrollIntoView();
  heading?.focus();
}

interface Props {
  record: RaceRecord;
  /** The number of the deal on show, and whether the moves in it fit its cards. */
  deal: number;
  fits: boolean;
  link: string;
}

/** The commitment and the shuffle, worked out again in this browser. */
export function DealCheck({ record, deal, fits, link }: Props) {
  const [committed, shuffled] = [matchesCommitment(record), matchesSeed(record)];
  const command = `spider-race verify ${link}`;
  // The browser looked for the anchor before the record had loaded.
  useEffect(() => {
    if (location.hash === "#deal-check") showProof();
  }, []);
  return (
    <section class="deal-check panel stack" aria-labelledby="deal-check">
      <h2 id="deal-check" tabIndex={-1}>{t`The deal, checked in your browser`}</h2>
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
        {deal > 1 && (
          <Verdict
            good={fits}
            text={
              fits
                ? t`The moves in deal ${deal} fit the shuffle of its seed.`
                : t`The moves in deal ${deal} do not fit the shuffle of its seed.`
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
            [t`Seed of deal ${deal}`, deal > 1 ? seedOf(record, deal) : null],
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
