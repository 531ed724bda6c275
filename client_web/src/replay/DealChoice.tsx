import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RaceRecord, RecordedPlayer } from "../protocol";
import { dealsOf, runsOf } from "../room/results/deals";
import { dealCount } from "./deals";

interface Props {
  record: RaceRecord;
  shown: number;
  /** Whose runs to give for each deal. */
  player: RecordedPlayer | undefined;
  hashOf: (deal: number) => string;
}

/** The deals of a rush, each a link to its replay. */
export function DealChoice({ record, shown, player, hashOf }: Props) {
  const nav = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = nav.current?.querySelector("[aria-current]");
    current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [shown]);
  const played = player ? dealsOf(player, record.ended.ms) : [];
  const runs = played.map(runsOf);
  return (
    <nav ref={nav} class="deal-choice num" aria-label={t`Deals`}>
      {Array.from({ length: dealCount(record) }, (_, n) => n + 1).map((deal) => (
        <a
          key={deal}
          class={deal === shown ? "btn small primary" : "btn small"}
          href={hashOf(deal)}
          aria-current={deal === shown || undefined}
        >
          {t`Deal ${deal}`} <small>{runs[deal - 1] ?? "–"}</small>
        </a>
      ))}
    </nav>
  );
}
