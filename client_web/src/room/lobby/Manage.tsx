import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { MAX_NAME, type Member } from "../../protocol";
import { confirm, Dialog } from "../../ui/Dialog";
import { Field, Toggle } from "../../ui/fields";
import { openForm } from "../forms";
import { RequestForm } from "../RequestForm";

interface Props {
  session: Session;
  member: Member;
  onClose: () => void;
}

export function Rename({ session, member: { id: player, name }, onClose }: Props) {
  return (
    <Dialog title={t`Rename ${name}`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Rename`}
        request={(field) => ({ type: "rename", player, name: field("name") })}
        onDone={onClose}
      >
        <Field label={t`New name`}>
          <input name="name" defaultValue={name} required maxLength={MAX_NAME} autocomplete="off" />
        </Field>
      </RequestForm>
    </Dialog>
  );
}

/** What a host can do about someone else's seat. */
export function Manage({ session, member, onClose }: Props) {
  const { id: player, name } = member;
  const inTournament = session.tournament.value !== null;
  async function remove() {
    const racing = session.room.value.phase === "racing" && session.progress.value.has(player);
    const question = inTournament
      ? {
          title: t`Remove ${name} from the tournament?`,
          body: t`They place last in this race and are withdrawn from the rounds to come. Their link stops working.`,
        }
      : racing && {
          title: t`Remove ${name} from the room?`,
          body: t`They place last in this race, unless you let them back in before it ends.`,
        };
    if (question && !(await confirm({ ...question, action: t`Remove` }))) return;
    if (await session.send({ type: "kick", player })) onClose();
  }
  async function demote() {
    const question = {
      title: t`Take host rights from ${name}?`,
      body: t`They keep their seat. The host link is replaced, since they have it.`,
      action: t`Take host rights away`,
    };
    if ((await confirm(question)) && (await session.send({ type: "demote", player }))) onClose();
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <Toggle
        label={t`Mute in the chat`}
        checked={member.muted}
        onChange={(muted) => session.send({ type: "mute", player, muted })}
      />
      <button
        type="button"
        class="btn"
        onClick={() => {
          onClose();
          // Once this dialog has given the focus back, so that the next returns it there too.
          setTimeout(() => openForm((onClose) => <Rename {...{ session, member, onClose }} />));
        }}
      >
        {t`Rename`}
      </button>
      {member.host && session.me.value.owner && (
        <button type="button" class="btn" onClick={demote}>{t`Take host rights away`}</button>
      )}
      {!member.owner && (!member.host || session.me.value.owner) && (
        <button type="button" class="btn danger" onClick={remove}>
          {inTournament ? t`Remove from the tournament` : t`Remove from the room`}
        </button>
      )}
      {!member.bot && !inTournament && (
        <p class="muted small">{t`They stay out until you let them back in, and then have their wins again.`}</p>
      )}
    </Dialog>
  );
}
