import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { confirm } from "../../ui/Dialog";
import { toast } from "../../ui/toast";

/** For the room's owner. It is also how a device that was never told the links gets some. */
export function ReplaceLinks({ session }: { session: Session }) {
  if (!session.me.value.owner) return null;
  async function replace() {
    const question = {
      title: t`Replace the host and caster links?`,
      body: t`The old ones stop working, and everyone else who opened one loses what it gave them. Nobody loses a seat.`,
      action: t`Replace the links`,
    };
    if ((await confirm(question)) && (await session.send({ type: "replace_keys" }))) {
      toast(t`The links are replaced.`);
    }
  }
  return (
    <div class="more-link">
      <button type="button" class="btn" onClick={replace}>{t`Replace the links`}</button>
      <p class="muted small">
        {session.keys.host
          ? t`If the host or caster link has reached someone who should not have it.`
          : t`This device does not have the host link. Replace the links to get a new one.`}
      </p>
    </div>
  );
}
