import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { lazy } from "../../ui/lazy";
import { openForm } from "../forms";

const OtherDevice = lazy(async () => (await import("./OtherDevice")).OtherDevice);

/** A messenger's own browser: Android's WebView, one on iOS that is not Safari's, or by name. */
const IN_AN_APP = /; wv\)|\((iPhone|iPad)(?!.*Safari\/)|FBAN|FBAV|Instagram|Line\/|MicroMessenger/;

/** A borrowed seat is not the player's, so the player's link would not lead to it. */
const hasOwnSeat = (session: Session) =>
  session.me.value.role === "player" && !history.state?.token;

export function OtherDeviceButton({ session, label }: { session: Session; label?: string }) {
  if (!hasOwnSeat(session)) return null;
  const open = () => openForm((onClose) => <OtherDevice room={session.code} onClose={onClose} />);
  return (
    <button type="button" class={label ? "btn small" : "btn quiet small"} onClick={open}>
      {label ?? t`Use on another device`}
    </button>
  );
}

/** Such a browser has cookies of its own, so the phone's usual one would make a second player. */
export function InAnApp({ session }: { session: Session }) {
  const installed = matchMedia("(display-mode: standalone)").matches;
  if (installed || !hasOwnSeat(session) || !IN_AN_APP.test(navigator.userAgent)) return null;
  return (
    <p class="note spread">
      {t`Your seat is in this app’s own browser. Your usual browser needs a link to get it.`}
      <OtherDeviceButton session={session} label={t`Get the link`} />
    </p>
  );
}
