import { useEffect, useState } from "preact/hooks";
import { type Refusal, request } from "../net/api";
import type { Today } from "../protocol";

export const AGAIN_MS = 5000;
/** Over which the pages that are open at midnight spread their questions. */
const SPREAD_MS = 3000;

/** Whether this server has a deal of the day. The page itself says, so that nothing jumps. */
export const offered = "today" in document.body.dataset;

export interface Now extends Today {
  /** How far the server's clock is ahead of this device's. */
  ahead: number;
}

/** Today as the server has it, asked again after midnight and on coming back to the page. */
export function useToday(): { today?: Now; error?: Refusal } {
  const [known, setKnown] = useState<ReturnType<typeof useToday>>({});
  useEffect(() => {
    if (!offered) return;
    const leaving = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    function askIn(ms: number) {
      clearTimeout(timer);
      if (!leaving.signal.aborted) timer = setTimeout(ask, ms);
    }
    async function ask() {
      try {
        const today = await request<Today>("/api/today");
        setKnown({ today: { ...today, ahead: today.now - Date.now() } });
        askIn(today.closes_at - today.now + Math.random() * SPREAD_MS);
      } catch (error) {
        setKnown(({ today }) => ({ today, error: error as Refusal }));
        askIn(AGAIN_MS);
      }
    }
    void ask();
    // A timer does not run while a phone sleeps.
    document.addEventListener("visibilitychange", () => document.hidden || askIn(0), leaving);
    return () => {
      leaving.abort();
      askIn(0);
    };
  }, []);
  return known;
}
