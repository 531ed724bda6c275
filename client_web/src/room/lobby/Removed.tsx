import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";

/** For the host: those who were removed, and stay out until they are let back. */
export function Removed({ session }: { session: Session }) {
  const { removed } = session.room.value;
  const count = removed.length;
  if (!session.me.value.host || count === 0) return null;
  return (
    <details>
      <summary class="small">{t`Removed (${count})`}</summary>
      <ul class="plain">
        {removed.map(([player, name]) => (
          <li key={player} class="spread">
            <span class="clip">{name}</span>
            <button
              type="button"
              class="btn quiet small"
              aria-label={t`Let back in: ${name}`}
              onClick={() => session.send({ type: "reinstate", player })}
            >
              {t`Let back in`}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
