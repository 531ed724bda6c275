import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import type { RaceRecord } from "../protocol";
import { CopyButton } from "../ui/copy";
import { Icon } from "../ui/Icon";
import { seedOf } from "./deals";
import { matchesCommitment, matchesSeed } from "./proof";
import { trackOf } from "./track";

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

/** Whether each racer's moves can be made on these cards, and give the runs that are recorded. */
function bearsOut(record: RaceRecord): boolean {
  try {
    return record.players.every((one) => trackOf(record, one).boards.at(-1)?.runs === one.runs);
  } catch {
    return false;
  }
}

/** A record has no cards for a rush's later deals, so the moves are what ties them to the seed. */
function LaterDeal({ shown, deal }: Pick<Props, "shown" | "deal">) {
  const good = useMemo(() => bearsOut(shown), [shown]);
  const text = good
    ? t`The moves in deal ${deal} fit the shuffle of its seed.`
    : t`The moves in deal ${deal} do not fit the shuffle of its seed.`;
  return <Verdict good={good} text={text} />;
}

interface Props {
  record: RaceRecord;
  /** The deal on show, and its number. */
  shown: RaceRecord;
  deal: number;
  link: string;
}

/** The commitment and the shuffle, worked out again in this browser. */
export function DealCheck({ record, shown, deal, link }: Props) {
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
        {deal > 1 && <LaterDeal shown={shown} deal={deal} />}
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
