import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { lazy } from "../ui/lazy";
import { openForm } from "./forms";

const OtherDevice = lazy(async () => (await import("./OtherDevice")).OtherDevice);

/** For a racer. A borrowed seat is not the player's, so the player's link would not lead to it. */
export function OtherDeviceButton({ session }: { session: Session }) {
  if (session.me.value.role !== "player" || history.state?.token) return null;
  const open = () => openForm((onClose) => <OtherDevice room={session.code} onClose={onClose} />);
  return (
    <button type="button" class="btn quiet small" onClick={open}>
      {t`Use on another device`}
    </button>
  );
}
