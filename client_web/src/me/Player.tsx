/** What a player can do about themselves. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import { startAfresh } from "../net/forgetting";
import { ME, renamePlayer } from "../net/player";
import { MAX_NAME, type MyRoom } from "../protocol";
import { roomName } from "../room/settings/describe";
import { navigate } from "../router";
import { confirm, Dialog } from "../ui/Dialog";
import { Field, Toggle } from "../ui/fields";
import { list } from "../ui/format";
import { useTask } from "./useTask";

const namesOf = (rooms: MyRoom[]) => list(rooms.map(({ title, room }) => roomName(title, room)));

async function deletePlayer(): Promise<void> {
  const question = {
    title: t`Delete your player?`,
    body: t`My games, your best times and your links are gone for good, on every device, and this browser forgets your seats and the rooms that you host. Your results, moves and chat stay in those rooms, under the names that you used there.`,
    action: t`Delete`,
  };
  if (!(await confirm(question))) return;
  await request(ME, { method: "DELETE" });
  startAfresh();
}

export function Player({ name }: { name: string }) {
  const [renaming, setRenaming] = useState(false);
  const { problem, run } = useTask();
  return (
    <section class="panel stack" aria-label={t`Your player`}>
      <h2>{t`Your player`}</h2>
      <p class="muted small">{t`There is no account. This browser knows you by a cookie, so save a link from “Use on another device” before you clear cookies.`}</p>
      <div class="row">
        <button type="button" class="btn small" onClick={() => setRenaming(true)}>
          {t`Rename`}
        </button>
        <a class="btn small" href={`${ME}/export`} download>
          {t`Download my data`}
        </a>
        <button type="button" class="btn small danger" onClick={() => run(deletePlayer)}>
          {t`Delete my player`}
        </button>
      </div>
      {problem}
      {renaming && <Rename current={name} onClose={() => setRenaming(false)} />}
    </section>
  );
}

function Rename({ current, onClose }: { current: string; onClose: () => void }) {
  const [typed, setTyped] = useState(current);
  const [seats, setSeats] = useState(true);
  const { busy, problem, run } = useTask();
  async function rename() {
    const rooms = namesOf(await renamePlayer(typed, seats));
    if (rooms) throw new Error(t`You are renamed, but not in ${rooms}. The host there can do it.`);
    navigate("/me", { replace: true });
  }
  return (
    <Dialog title={t`Rename`} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(rename);
        }}
      >
        <Field label={t`Your name`}>
          <input
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            maxLength={MAX_NAME}
            required
            autofocus
          />
        </Field>
        <Toggle
          label={t`Also in the rooms where I have a seat`}
          checked={seats}
          onChange={setSeats}
        />
        <p class="muted small">{t`Replays and chat keep the name that you had at the time.`}</p>
        {problem}
        <div class="row dialog-actions">
          <button type="submit" class="btn primary" aria-disabled={busy}>
            {t`Rename`}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
