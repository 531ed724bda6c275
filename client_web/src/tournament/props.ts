import type { Session } from "../net/session";
import type { TournamentState } from "../protocol";

/** A room that is known to hold a tournament. */
export interface EventProps {
  session: Session;
  event: TournamentState;
}

export interface DialogProps extends EventProps {
  onClose: () => void;
}
