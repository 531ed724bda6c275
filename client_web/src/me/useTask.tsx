import { useState } from "preact/hooks";
import { Problem } from "../ui/Problem";

/** Runs one piece of work at a time, and has a line that says why the last one failed. */
export function useTask() {
  const [{ busy, refusal }, setState] = useState({ busy: false, refusal: "" });
  async function run(work: () => Promise<void>): Promise<void> {
    if (busy) return;
    setState({ busy: true, refusal: "" });
    try {
      await work();
      setState({ busy: false, refusal: "" });
    } catch (error) {
      setState({ busy: false, refusal: (error as Error).message });
    }
  }
  return { busy, problem: refusal && <Problem text={refusal} />, run };
}
