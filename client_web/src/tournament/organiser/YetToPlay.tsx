import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { list } from "../../ui/format";

/** Whom the organiser may want to remind, in a round that entrants play in their own time. */
export function YetToPlay({ session }: { session: Session }) {
  const names = session.members.value.flatMap(({ name, may_begin }) => (may_begin ? name : []));
  const count = names.length;
  return count === 0 ? null : (
    <details class="note" open={count <= 24}>
      <summary>{t`Yet to play (${count})`}</summary>
      {list(names)}
    </details>
  );
}
