import { t } from "@lingui/core/macro";
import { roomLink } from "../../net/links";
import type { Session } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { CopyButton } from "../../ui/sharing/copy";
import { ReplaceLinks } from "./ReplaceLinks";

export function MoreLinks({ session, onClose }: { session: Session; onClose: () => void }) {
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
