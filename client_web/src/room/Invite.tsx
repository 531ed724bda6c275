import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { onlyThisMachine, roomLink } from "../net/links";
import type { Session } from "../net/session";
import { CopyButton } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { QrCode } from "./QrCode";
import { ReplaceLinks } from "./ReplaceLinks";
import "./Invite.css";

export function Invite({ session }: { session: Session }) {
  const [more, setMore] = useState(false);
  const link = roomLink(session.code);
  const [make, serve] = ["make party", "spider-race serve --host 0.0.0.0"];
  return (
    <section class="panel stack invite">
      <div class="spread">
        <div class="stack invite-lead">
          <h2>{t`Invite`}</h2>
          <p>
            <span class="sr-only">{t`Code`} </span>
            <b class="invite-code">{session.code}</b>
          </p>
          <div class="row">
            <CopyButton text={link} label={t`Copy link`} class="small" />
            <button type="button" class="btn small" onClick={() => setMore(true)}>
              {t`More links`}
            </button>
          </div>
        </div>
        {!onlyThisMachine.value && (
          <div class="invite-qr">
            <QrCode text={link} />
          </div>
        )}
      </div>
      <input
        aria-label={t`Invite link`}
        value={link}
        readOnly
        onFocus={(event) => event.currentTarget.select()}
      />
      {onlyThisMachine.value && (
        <p class="note warn">
          <Trans>
            This link works only on this computer, because the server listens on loopback. For
            friends on your network, run <code>{make}</code> or <code>{serve}</code> instead.
          </Trans>
        </p>
      )}
      {more && <MoreLinks session={session} onClose={() => setMore(false)} />}
    </section>
  );
}

function MoreLinks({ session, onClose }: { session: Session; onClose: () => void }) {
  const { host, caster } = session.me.value.host ? session.keys : {};
  const links = [
    [t`Spectator link`, "/watch", t`Straight to watching, with no name.`],
    [t`Projector link`, "/projector", t`For a big screen at the front of the room.`],
    [t`Overlay link`, "/overlay", t`Standings on a transparent page, for streaming software.`],
    [
      t`Caster link`,
      caster && `/watch#caster=${caster}`,
      t`Always sees every board. Keep it from racers.`,
    ],
    [
      t`Host link`,
      host && `#host=${host}`,
      t`Whoever opens it can run this room, until the link is replaced.`,
    ],
  ];
  // Never shown, only copied: the host's screen may be on a projector.
  return (
    <Dialog title={t`More links`} onClose={onClose}>
      {links.map(
        ([name = "", suffix, purpose]) =>
          suffix && (
            <div key={name} class="more-link">
              <CopyButton text={roomLink(session.code, suffix)} label={name} />
              <p class="muted small">{purpose}</p>
            </div>
          ),
      )}
      <ReplaceLinks session={session} />
    </Dialog>
  );
}
