import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { renamePlayer } from "../net/player";
import type { Session } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { playerName } from "./entry";
import { Invite } from "./Invite";
import { NameField } from "./NameField";
import { RequestForm } from "./RequestForm";

/** The invite of a room that one has had to oneself. Nobody has needed a name there until now. */
export function InviteSomeone({ session, onClose }: { session: Session; onClose: () => void }) {
  const [named, setNamed] = useState(playerName.value.trim() !== "");
  function onNamed() {
    setNamed(true);
    // If this fails, the next room tries again.
    renamePlayer(playerName.value.trim()).catch(() => {});
  }
  return (
    <Dialog title={t`Invite someone`} onClose={onClose}>
      {named ? (
        <div class="invite-alone">
          <Invite session={session} />
        </div>
      ) : (
        <RequestForm
          session={session}
          action={t`Get the link`}
          request={() => ({ type: "rename", player: session.me.value.id, name: playerName.value })}
          onDone={onNamed}
        >
          <NameField />
        </RequestForm>
      )}
    </Dialog>
  );
}
