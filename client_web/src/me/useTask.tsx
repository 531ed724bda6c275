import { useState } from "preact/hooks";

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
  const problem = refusal && (
    <p class="error" role="alert">
      {refusal}
    </p>
  );
  return { busy, problem, run };
}
