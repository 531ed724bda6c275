import type { ComponentType } from "preact";
import type { Session } from "../../net/session";
import { openForm } from "../../room/forms";
import type { DialogProps } from "../props";

/** Opens one of the organiser's dialogs, which stays open while rounds start and end. */
export function openDialog(session: Session, Form: ComponentType<DialogProps>): void {
  openForm((onClose) => {
    const event = session.tournament.value;
    return event && <Form session={session} event={event} onClose={onClose} />;
  });
}
