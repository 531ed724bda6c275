/** What a player can do about themselves. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import { callAtSeats } from "../net/errands";
import { ME, makePlayer, renamePlayer } from "../net/player";
import { MAX_NAME, type MyRoom } from "../protocol";
import { roomName } from "../room/describe";
import { OtherDevice } from "../room/OtherDevice";
import { navigate } from "../router";
import { confirm, Dialog } from "../ui/Dialog";
import { Field, Toggle } from "../ui/fields";
import { list } from "../ui/format";
import { toast } from "../ui/toast";
import { useTask } from "./useTask";

const namesOf = (rooms: MyRoom[]) => list(rooms.map(({ title, room }) => roomName(title, room)));

export function DeviceButton() {
  const [open, setOpen] = useState(false);
  const [version, setVersion] = useState(0);
  const { busy, problem, run } = useTask();
  async function replace() {
    const body = t`The old link stops working, and each of your other devices needs the new one.`;
    if (!(await confirm({ title: t`Replace the link?`, body, action: t`Replace the link` })))
      return;
    await request(`${ME}/key`, { method: "PUT" });
    setVersion(version + 1);
    // Whoever used the old link in a room holds a token there, until the new key is seen there.
    const rooms = namesOf(await callAtSeats());
    if (rooms)
      throw new Error(t`The link is replaced. To lock the old one out of ${rooms} too, go there.`);
    toast(t`The link is replaced.`);
  }
  return (
    <>
      <button type="button" class="btn" onClick={() => setOpen(true)}>
        {t`Use on another device`}
      </button>
      {open && (
        <OtherDevice version={version} onClose={() => setOpen(false)}>
          {problem}
          <p class="spread small">
            {t`Has someone else seen it?`}
            <button
              type="button"
              class="btn small"
              aria-disabled={busy}
              onClick={() => run(replace)}
            >
              {t`Replace the link`}
            </button>
          </p>
        </OtherDevice>
      )}
    </>
  );
}

/** Forgets seats, keys and entrants' links. Loading afresh drops what is in memory too. */
function startAfresh(): void {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } finally {
    location.replace("/");
  }
}

async function switchPlayer(): Promise<void> {
  const question = {
    title: t`Switch to a new player?`,
    body: t`This browser forgets your games, your seats and the rooms that you host. To keep them, first save the link from “Use on another device”: it is the only way back.`,
    action: t`Switch`,
  };
  if (!(await confirm(question))) return;
  await makePlayer();
  startAfresh();
}

async function deletePlayer(): Promise<void> {
  const question = {
    title: t`Delete your player?`,
    body: t`My games, your best times and your link are gone for good, on every device, and this browser forgets your seats and the rooms that you host. Your results, moves and chat stay in those rooms, under the names that you used there.`,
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
      <p class="muted small">{t`There is no account. This browser knows you by a cookie, so save your link before you clear cookies.`}</p>
      <div class="row">
        <button type="button" class="btn small" onClick={() => setRenaming(true)}>
          {t`Rename`}
        </button>
        <a class="btn small" href={`${ME}/export`} download>
          {t`Download my data`}
        </a>
        <button type="button" class="btn small" onClick={() => run(switchPlayer)}>
          {t`Switch to a new player`}
        </button>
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
    const name = await renamePlayer(typed);
    const rooms = namesOf(
      seats ? await callAtSeats((player) => ({ type: "rename", player, name })) : [],
    );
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
