import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { renamePlayer } from "../../net/player";
import type { Session } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { isUnnamed, playerName } from "../entry/entry";
import { NameField } from "../entry/NameField";
import { RequestForm } from "../RequestForm";
import { isSolo } from "../race/Solo";
import { Invite } from "./Invite";

interface Props {
  session: Session;
  onClose: () => void;
}

/** The invite of a room that one has had to oneself. Nobody has needed a name there until now. */
export function InviteSomeone({ session, onClose }: Props) {
  const [unnamed, setUnnamed] = useState(() => isUnnamed(session));
  return (
    <Dialog title={t`Invite someone`} onClose={onClose}>
      {unnamed ? (
        <NameForm session={session} action={t`Get the link`} onClose={() => setUnnamed(false)} />
      ) : (
        <div class="invite-alone">
          <Invite session={session} />
        </div>
      )}
      {isSolo(session) && (
        <p class="muted small">
          {t`Once another player comes, this game has a time limit and cannot stay paused.`}
        </p>
      )}
    </Dialog>
  );
}

/** For when someone has come without that invite. */
export function GiveName(props: Props) {
  return (
    <Dialog title={t`Give your name`} onClose={props.onClose}>
      <NameForm {...props} action={t`Save`} />
    </Dialog>
  );
}

function NameForm({ session, action, onClose }: Props & { action: string }) {
  function onDone() {
    onClose();
    // If this fails, the next room tries again.
    renamePlayer(playerName.value.trim()).catch(() => {});
  }
  return (
    <RequestForm
      {...{ session, action, onDone }}
      request={() => ({ type: "rename", player: session.me.value.id, name: playerName.value })}
    >
      <NameField />
    </RequestForm>
  );
}
