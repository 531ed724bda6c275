import { t } from "@lingui/core/macro";
import { deleteRoom } from "../../net/api";
import type { Session } from "../../net/session";
import { navigate } from "../../router";
import { confirm } from "../../ui/Dialog";
import { toast } from "../../ui/toast";

export function DeleteRoom({ session }: { session: Session }) {
  if (!session.me.value.owner) return null;
  const erase = async () => {
    const body = t`Its results, replays and chat are erased for everyone. This cannot be undone.`;
    if (!(await confirm({ title: t`Delete this room?`, body, action: t`Delete the room` }))) return;
    try {
      await deleteRoom(session.code, session.keys.host);
      navigate("/");
    } catch (refusal) {
      toast((refusal as Error).message);
    }
  };
  return (
    <p>
      <button type="button" class="btn quiet small" onClick={erase}>
        {t`Delete the room`}
      </button>
    </p>
  );
}
