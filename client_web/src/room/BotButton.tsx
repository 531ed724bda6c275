import { t } from "@lingui/core/macro";
import type { Signal } from "@preact/signals";
import type { Level } from "../protocol";
import { Icon } from "../ui/Icon";
import { LEVELS } from "./describe";

interface Props {
  label: string;
  level: Signal<Level>;
  disabled?: boolean;
  onClick: (level: Level) => void;
}

/** A button that brings in a bot, beside the choice of its level. */
export function BotButton({ label, level, disabled, onClick }: Props) {
  return (
    <div class="inline-form">
      <button
        type="button"
        class="btn grow"
        disabled={disabled}
        onClick={() => onClick(level.value)}
      >
        <Icon name="bot" /> {label}
      </button>
      <select
        aria-label={t`Bot’s level`}
        value={level.value}
        onChange={(event) => (level.value = event.currentTarget.value as Level)}
      >
        {LEVELS.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
