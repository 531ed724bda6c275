import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { onlyThisMachine, roomLink } from "../../net/links";
import type { Session } from "../../net/session";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { CopyButton } from "../../ui/sharing/copy";
import { isAlone } from "../company";
import { isUnnamed } from "../entry/entry";
import { openForm } from "../forms";
import "./Invite.css";

const GiveName = lazy(async () => (await import("./InviteSomeone")).GiveName);
const InviteSomeone = lazy(async () => (await import("./InviteSomeone")).InviteSomeone);
const MoreLinks = lazy(async () => (await import("./MoreLinks")).MoreLinks);
const QrCode = lazy(async () => (await import("../QrCode")).QrCode);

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

/** All that a room with no other person shows of its invite. */
export function InviteButton({ session, class: style }: { session: Session; class: string }) {
  const open = () => openForm((onClose) => <InviteSomeone {...{ session, onClose }} />);
  return (
    <button type="button" class={`btn ${style}`} onClick={open}>
      <Icon name="people" /> {t`Invite someone`}
    </button>
  );
}

/** Asks for the name that a game alone did without, once it can be seen by others. */
export function AskName({ session }: { session: Session }) {
  if (!isUnnamed(session) || isAlone(session)) return null;
  const name = session.nameOf(session.me.value.id);
  const open = () => openForm((onClose) => <GiveName {...{ session, onClose }} />);
  return (
    <p class="note spread">
      {t`Others see you as ${name}.`}
      <button type="button" class="btn small" onClick={open}>
        {t`Give your name`}
      </button>
    </p>
  );
}
