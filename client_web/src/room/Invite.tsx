import { useState } from "preact/hooks";
import { onlyThisMachine, roomLink } from "../net/links";
import type { Session } from "../net/session";
import { CopyButton } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { QrCode } from "./QrCode";
import "./Invite.css";

export function Invite({ session }: { session: Session }) {
  const [more, setMore] = useState(false);
  const link = roomLink(session.code);
  return (
    <section class="panel stack invite">
      <div class="spread">
        <div class="stack invite-lead">
          <h2>Invite</h2>
          <p>
            <span class="sr-only">Code </span>
            <b class="invite-code">{session.code}</b>
          </p>
          <div class="row">
            <CopyButton text={link} label="Copy link" class="small" />
            <button type="button" class="btn small" onClick={() => setMore(true)}>
              More links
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
        aria-label="Invite link"
        value={link}
        readOnly
        onFocus={(event) => event.currentTarget.select()}
      />
      {onlyThisMachine.value && (
        <p class="note warn">
          This link works only on this computer, because the server listens on loopback. For friends
          on your network, run <code>make party</code> or{" "}
          <code>spider-race serve --host 0.0.0.0</code> instead.
        </p>
      )}
      {more && <MoreLinks session={session} onClose={() => setMore(false)} />}
    </section>
  );
}

function MoreLinks({ session, onClose }: { session: Session; onClose: () => void }) {
  const { host, caster } = session.me.value.host ? session.keys : ({} as Session["keys"]);
  const links = [
    ["Spectator", "/watch", "Straight to watching, with no name."],
    ["Overlay", "/overlay", "Standings on a transparent page, for streaming software."],
    [
      "Caster",
      caster && `/watch#caster=${caster}`,
      "Always sees every board. Keep it from racers.",
    ],
    ["Host", host && `#host=${host}`, "Whoever opens it can run this room as you do."],
  ];
  // Never shown, only copied: the host's screen may be on a projector.
  return (
    <Dialog title="More links" onClose={onClose}>
      {links.map(
        ([name = "", suffix, purpose]) =>
          suffix && (
            <div key={name} class="more-link">
              <CopyButton text={roomLink(session.code, suffix)} label={`${name} link`} />
              <p class="muted small">{purpose}</p>
            </div>
          ),
      )}
    </Dialog>
  );
}
