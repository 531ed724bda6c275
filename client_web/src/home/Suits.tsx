import { t } from "@lingui/core/macro";
import type { Settings } from "../protocol";
import { faceUrl } from "../table/art";

const CHOICES = [
  { suits: 1, cards: ["AS"], name: t`One suit`, level: t`Gentle` },
  { suits: 2, cards: ["AS", "AH"], name: t`Two suits`, level: t`Tricky` },
  { suits: 4, cards: ["AS", "AH", "AC", "AD"], name: t`Four suits`, level: t`Fierce` },
] as const;

interface Props {
  value: Settings["suits"];
  onChange: (suits: Settings["suits"]) => void;
}

/** The first thing that any Spider player chooses, shown as a hand of aces. */
export function Suits({ value, onChange }: Props) {
  return (
    <div class="suits" role="radiogroup" aria-label={t`Suits`}>
      {CHOICES.map(({ suits, cards, name, level }) => (
        <label key={suits}>
          <input
            type="radio"
            name="suits"
            checked={suits === value}
            onChange={() => onChange(suits)}
          />
          <span class="suits-hand">
            {cards.map((card, n) => (
              <img
                key={card}
                src={faceUrl(card)}
                alt=""
                style={{ "--turn": n - (suits - 1) / 2 }}
              />
            ))}
          </span>
          <b>{name}</b>
          <span class="muted small">{level}</span>
        </label>
      ))}
    </div>
  );
}
