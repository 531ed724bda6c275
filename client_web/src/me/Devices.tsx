/** The keys that open this player, each of which can be ended. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import { startAfresh } from "../net/forgetting";
import { ME, visiting } from "../net/player";
import type { Device } from "../protocol";
import { OtherDevice } from "../room/entry/OtherDevice";
import { confirm } from "../ui/Dialog";
import { date } from "../ui/format";
import { useLoad } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { toast } from "../ui/toast";
import { useTask } from "./useTask";

const KINDS: Record<string, string> = {
  browser: t`A browser`,
  link: t`A link that has not been opened`,
  program: t`A program`,
  shared: t`Your first link, and any device that still uses it`,
};

const getDevices = async () => (await request<{ devices: Device[] }>(`${ME}/devices`)).devices;

async function switchPlayer(devices: Device[]): Promise<void> {
  // Links are listed too, but may never have been saved.
  const hasAnother = devices.some(({ current, kind }) => !current && kind === "browser");
  const question = {
    title: t`Switch to a new player?`,
    body: hasAnother
      ? t`This browser is signed out, and forgets your games, your seats and the rooms that you host. Your other devices and links keep them.`
      : t`This is your only device. To keep your games and the rooms that you host, first save the link from “Use on another device”: it is the only way back.`,
    action: t`Switch`,
  };
  if (!(await confirm(question))) return;
  await request(`${ME}/devices/this`, { method: "DELETE" });
  startAfresh();
}

export function Devices() {
  const [linking, setLinking] = useState(false);
  const [changes, setChanges] = useState(0);
  const { value: devices, error } = useLoad(getDevices, changes);
  const { problem, run } = useTask();
  const atHome = !visiting.get();

  async function signOut({ id }: Device, name: string) {
    const body = t`It stops working at once. So do other devices that were linked from it, and new links that it made in rooms. Entrants’ first links keep working.`;
    if (!(await confirm({ title: t`Sign out: ${name}`, body, action: t`Sign out` }))) return;
    await request(`${ME}/devices/${id}`, { method: "DELETE" });
    setChanges(changes + 1);
  }
  async function signOutOthers() {
    const body = t`Every other device and every device link stops working at once. So do the new links that you made in rooms, on any device. Entrants’ first links keep working.`;
    const action = t`Sign out all others`;
    if (!(await confirm({ title: t`Sign out all others?`, body, action }))) return;
    await request(`${ME}/key`, { method: "PUT" });
    await getDevices(); // This browser's old key ends when its new one is first used.
    setChanges(changes + 1);
    toast(t`Only this device is signed in now.`);
  }
  function linked() {
    setLinking(false);
    setChanges(changes + 1);
  }

  return (
    <section class="panel stack" aria-label={t`Devices`}>
      <h2>{t`Devices`}</h2>
      {error && <Problem text={error.message} />}
      <ul class="plain stack">
        {devices?.map((device) => {
          const name = device.label || (KINDS[device.kind] ?? device.kind);
          const when = date(device.used_at, { dateStyle: "medium", timeStyle: "short" });
          const used = device.kind === "link" ? t`Made ${when}` : t`Last used ${when}`;
          return (
            <li key={device.id} class="spread device">
              <span>
                {name}
                <br />
                <span class="muted small">{device.current ? t`This device` : used}</span>
              </span>
              {atHome && !device.current && (
                <button
                  type="button"
                  class="btn quiet small"
                  aria-label={t`Sign out: ${name}`}
                  onClick={() => run(() => signOut(device, name))}
                >
                  {t`Sign out`}
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <div class="row">
        <button type="button" class="btn small" onClick={() => setLinking(true)}>
          {t`Use on another device`}
        </button>
        {/* Even with no other listed, since a stolen key may have signed itself out. */}
        {atHome && (
          <button type="button" class="btn small" onClick={() => run(signOutOthers)}>
            {t`Sign out all others`}
          </button>
        )}
        <button
          type="button"
          class="btn small"
          onClick={() => run(async () => switchPlayer(await getDevices()))}
        >
          {t`Switch to a new player`}
        </button>
      </div>
      {problem}
      {linking && <OtherDevice onClose={linked} />}
    </section>
  );
}
