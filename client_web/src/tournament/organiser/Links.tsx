import { plural, t } from "@lingui/core/macro";
import { onlyThisMachine } from "../../net/links";
import { roomName } from "../../room/settings/describe";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { CopyButton } from "../../ui/sharing/copy";
import { toCsv } from "../../ui/sharing/csv";
import type { DialogProps } from "../props";
import { PrintCards } from "./Cards";
import { personalLinks } from "./tokens";

export function Links({ session, onClose }: DialogProps) {
  const { code, members } = session;
  const known = personalLinks(session);
  const linked = members.value.flatMap(({ id, name }) => {
    const link = known.get(id);
    return link ? [[name, link] as const] : [];
  });
  const others = members.value.length - linked.length;
  const sheet = encodeURIComponent(toCsv([["name", "link"], ...linked]));
  return (
    <Dialog title={t`Personal links`} onClose={onClose}>
      <p>
        {t`Send each entrant their own link. It takes their seat on any device. Only this browser keeps the links, so save a copy.`}
      </p>
      {onlyThisMachine.value && (
        <p class="note warn">
          {t`These links work only on this computer. The Invite panel says how to change that.`}
        </p>
      )}
      {others > 0 && (
        <p class="note">
          {t`This browser has no working link for ${plural(others, { one: "# entrant", other: "# entrants" })}. To make one, use the menu beside their name in the standings.`}
        </p>
      )}
      {linked.length > 0 && (
        <>
          <div class="row">
            <a
              class="btn primary grow"
              href={`data:text/csv,${sheet}`}
              download={`links-${code}.csv`}
            >
              <Icon name="download" />
              {t`Save as CSV`}
            </a>
            <PrintCards title={roomName(session.room.value.settings.title, code)} links={linked} />
          </div>
          <table class="data event-links">
            <tbody>
              {linked.map(([name, link]) => (
                <tr key={link}>
                  <th scope="row" class="clip">
                    {name}
                  </th>
                  <td>
                    <div class="inline-form">
                      <input
                        readOnly
                        aria-label={t`Link for ${name}`}
                        value={link}
                        onFocus={(e) => e.currentTarget.select()}
                      />
                      <CopyButton text={link} />
                    </div>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
    </Dialog>
  );
}
