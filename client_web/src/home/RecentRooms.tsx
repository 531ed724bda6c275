import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Visit } from "../net/visits";
import { date } from "../ui/format";

const AT_FIRST = 3;

export function RecentRooms({ rooms }: { rooms: readonly Visit[] }) {
  const [all, setAll] = useState(false);
  const count = rooms.length;
  return (
    <section class="recent">
      <div class="spread">
        <h2 class="eyebrow">{t`Recent rooms`}</h2>
        {!all && count > AT_FIRST && (
          <button type="button" class="btn quiet small" onClick={() => setAll(true)}>
            {t`Show all ${count}`}
          </button>
        )}
      </div>
      <ul class="plain">
        {(all ? rooms : rooms.slice(0, AT_FIRST)).map(({ code, title, at, token, host }) => (
          <li key={code}>
            <a href={`/r/${code}${host && !token ? "/watch" : ""}`}>
              <span class="clip">{title || t`Room ${code}`}</span>
              {host && <span class="badge">{t`host`}</span>}
              <time class="muted small">{date(at, { day: "numeric", month: "short" })}</time>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
