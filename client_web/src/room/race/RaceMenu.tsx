import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Session } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { ThemeButton } from "../../ui/page/Page";
import { isAlone, titleOf } from "../company";
import { OtherDeviceButton } from "../entry/OtherDeviceButton";
import { SeatButton } from "../entry/SeatButton";
import { Invite, InviteButton } from "../lobby/Invite";
import { Players } from "../lobby/Players";
import { Rules } from "../settings/Rules";
import { Commitment } from "./Commitment";
import { EndButton } from "./EndButton";
import { NewDealButton } from "./Solo";

interface Props {
  session: Session;
  onClose: () => void;
  onStandings: () => void;
  /** Tools for which the race's own screen has no room. */
  children: ComponentChildren;
}

/** The rest of the room, while a race fills the screen. */
export function RaceMenu({ session, onClose, onStandings, children }: Props) {
  const alone = isAlone(session);
  // Today's deal is no room to its player: there is nobody to invite, and no seat to give up.
  const shared = !session.room.value.heat;
  return (
    <Dialog title={shared ? titleOf(session) : t`Today’s deal`} onClose={onClose}>
      <div class="row">
        <NewDealButton session={session} class="small" />
        {session.me.value.host && session.playing.value && <EndButton session={session} />}
        <button type="button" class="btn quiet small" onClick={onStandings}>
          {t`Standings`}
        </button>
        <a class="btn quiet small" href="/">
          {t`Home`}
        </a>
        {alone ? (
          <InviteButton session={session} class="quiet small" />
        ) : (
          shared && (
            <a class="btn quiet small" href={`/r/${session.code}/projector`} target="projector">
              {t`Projector`}
            </a>
          )
        )}
        {shared && <OtherDeviceButton session={session} />}
        {shared && <SeatButton session={session} />}
        <ThemeButton />
      </div>
      {children}
      <div class="stack race-menu">
        <Rules session={session} />
        {shared && <Players session={session} />}
        {shared && !alone && <Invite session={session} />}
        <Commitment session={session} />
      </div>
    </Dialog>
  );
}
