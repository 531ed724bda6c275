import { t } from "@lingui/core/macro";
import "./PlayerName.css";

interface Props {
  name: string;
  bot: string | null;
  /** Words to follow the name, such as "host". Any that is not a string is left out. */
  tags: readonly (string | false | undefined)[];
}

export function PlayerName({ name, bot, tags }: Props) {
  return (
    <span class="player-name">
      <bdi class="clip">{name}</bdi>
      {bot && <span class="badge">{t`bot`}</span>}
      <span class="muted small">{tags.filter(Boolean).join(", ")}</span>
    </span>
  );
}
