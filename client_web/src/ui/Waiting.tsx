import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";

/** It takes several seconds to be sure that a link is dead, and a player should know sooner. */
export const OVERDUE_MS = 1000;

let showing = 0;

/** Stands in for what has yet to arrive. It is blank at first, since most waits are short. */
export function Waiting() {
  // One wait often leads to the next, and the words should not blink between them.
  const [overdue, setOverdue] = useState(showing > 0);
  useEffect(() => {
    const timer = setTimeout(setOverdue, OVERDUE_MS, true);
    showing += Number(overdue);
    return () => {
      clearTimeout(timer);
      showing -= Number(overdue);
    };
  }, [overdue]);
  return overdue ? <p class="note warn" role="status">{t`Waiting for the network…`}</p> : null;
}
