import { t } from "@lingui/core/macro";
import { request } from "../../net/api";
import { linksReady, onlyThisMachine, siteLink } from "../../net/links";
import { ME } from "../../net/player";
import { Dialog } from "../../ui/Dialog";
import { useLoad } from "../../ui/hooks";
import { CopyButton } from "../../ui/sharing/copy";
import { QrCode } from "../QrCode";
import "./OtherDevice.css";

interface Props {
  /** The room to which the link leads on. */
  room?: string;
  onClose: () => void;
}

async function newKey(): Promise<string> {
  return (await request<{ player_key: string }>(`${ME}/key`, { method: "POST" })).player_key;
}

/** The link that makes another browser this player. Its key is in the fragment, which no log has. */
export function OtherDevice({ room, onClose }: Props) {
  const { value: key, error } = useLoad(() => linksReady.then(newKey), null);
  const link = siteLink(`/me#player=${key}${room ? `&room=${room}` : ""}`);
  return (
    <Dialog title={t`Use on another device`} onClose={onClose}>
      <p>
        {room
          ? t`Scan the code or open the link there, and carry on from the same position. Your clock keeps running.`
          : t`Scan the code or open the link there, and it has your name, your seats and your games.`}
      </p>
      {error && (
        <p class="error" role="alert">
          {error.message}
        </p>
      )}
      {onlyThisMachine.value ? (
        <p class="note warn">{t`This link works only on this computer, because the server listens on loopback.`}</p>
      ) : (
        !error && <div class="device-code">{key && <QrCode text={link} />}</div>
      )}
      {key && (
        <div class="inline-form">
          <input
            aria-label={t`Your private link`}
            value={link}
            readOnly
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton text={link} />
        </div>
      )}
      <p class="note warn">{t`It works once. Keep it to yourself: whoever opens it can play, host and delete as you.`}</p>
    </Dialog>
  );
}
