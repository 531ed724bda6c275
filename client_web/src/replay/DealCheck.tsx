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
  return (
    <section class="deal-check panel stack" aria-labelledby="deal-check">
      <h2 id="deal-check">The deal, checked in your browser</h2>
      <ul class="plain">
        <Verdict
          good={committed}
          text={`The cards ${committed ? "match" : "do not match"} the commitment.`}
        />
        {shuffled !== null && (
          <Verdict
            good={shuffled}
            text={`The cards ${shuffled ? "are" : "are not"} the seed's shuffle.`}
          />
        )}
      </ul>
      {record.chosen && (
        <p class="note warn">
          The host chose this deal{shuffled === null && " card by card"}, and may have known it.
        </p>
      )}
      <dl class="small">
        {(
          [
            ["Commitment: compare it with the one shown at the start", record.commitment],
            ["Salt", record.salt],
            ["Seed", record.seed],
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
          <dt class="muted">To check every action, score and place as well</dt>
          <dd class="spread">
            <code>{command}</code>
            <CopyButton text={command} label="Copy command" class="small" />
          </dd>
        </div>
      </dl>
    </section>
  );
}
