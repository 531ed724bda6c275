import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import type { Notice, Request } from "../protocol";
import type { Reason } from "../ui/wording";

/** The requests that have an answer of their own, in place of `done`. */
const ANSWERS: Partial<Record<Request["type"], Notice["type"]>> = {
  enrol: "links",
  reissue: "links",
  demote: "keys",
  replace_keys: "keys",
};

interface Open {
  id: number;
  request: Request;
  outcome: Promise<Reason | undefined>;
  settle: (refusal?: Reason) => void;
}

/** The requests that await their answer. None is sent again, since most are not safe to repeat. */
export class Requests {
  private readonly open = signal<readonly Open[]>([]);
  private lastId = 0;
  /** The id of the one that has waited longest. */
  readonly oldest = computed(() => this.open.value[0]?.id);

  constructor(private readonly send: (request: Request) => boolean) {}

  ask(request: Request): Promise<Reason | undefined> {
    // The second half of a double click shares the outcome of the first.
    const latest = this.open.peek().at(-1);
    if (latest && JSON.stringify(latest.request) === JSON.stringify(request)) return latest.outcome;
    const id = ++this.lastId;
    if (!this.send({ ...request, id })) {
      return Promise.resolve({
        code: "offline",
        message: t`You are offline. Try again in a moment.`,
      });
    }
    let settle: Open["settle"] = () => {};
    const outcome: Open["outcome"] = new Promise((resolve) => {
      settle = resolve;
    });
    this.open.value = [...this.open.peek(), { id, request, outcome, settle }];
    return outcome;
  }

  /** Takes in any notice. Returns whether it answered a request. */
  receive(notice: Notice): boolean {
    const byId = notice.type === "done" || notice.type === "error";
    const answered = this.open
      .peek()
      .find(({ id, request }) => (byId ? id === notice.id : ANSWERS[request.type] === notice.type));
    if (!answered) return false;
    this.open.value = this.open.peek().filter((open) => open !== answered);
    answered.settle(notice.type === "error" ? notice : undefined);
    return true;
  }

  dropped(): void {
    const message = t`The connection dropped before the server answered. If you do not see it done, try again.`;
    for (const { settle } of this.open.peek()) settle({ code: "dropped", message });
    this.open.value = [];
  }
}
