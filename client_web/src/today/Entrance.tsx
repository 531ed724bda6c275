import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { roughly } from "../attempt/Deadline";
import { getGames } from "../net/player";
import { MAX_NAME } from "../protocol";
import { offerName, playerName } from "../room/entry/entry";
import { Field } from "../ui/fields";
import { duration } from "../ui/format";
import { useLoad, useTick } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { enter, publicName, type Suits, TIME_LIMIT } from "./api";
import type { Now } from "./useToday";

interface Props {
  today: Now;
  suits: Suits;
  played: number;
  onEnter: (room: string) => void;
}

/** What a player should know before their one attempt, and Play. */
export function Entrance({ today, suits, played, onEnter }: Props) {
  const [typed, setTyped] = useState<string>();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  useLoad(async () => offerName((await getGames("?room="))?.name), null);
  const name = typed ?? (today.unnamed ? "" : publicName.value || playerName.value);
  async function play(event: Event) {
    event.preventDefault();
    setBusy(true);
    try {
      const room = await enter(suits, name.trim());
      offerName(name.trim());
      onEnter(room);
    } catch (refusal) {
      setProblem((refusal as Error).message);
      setBusy(false);
    }
  }
  return (
    <form class="stack today-entrance" onSubmit={play}>
      <p>
        {plural(played, {
          0: "Nobody has played it yet, so you race bots.",
          one: "# has played it. You race against ghosts.",
          other: "# have played it. You race against ghosts.",
        })}
      </p>
      <p class="today-terms">
        <TimeAllowed today={today} />
      </p>
      <Field
        label={t`Your name`}
        hint={t`Everyone on this server will see your name and result. Leave it empty to play unnamed.`}
      >
        <input
          value={name}
          onInput={(event) => setTyped(event.currentTarget.value)}
          placeholder={t`Anonymous`}
          maxLength={MAX_NAME}
          autocomplete="nickname"
          enterKeyHint="go"
        />
      </Field>
      <Problem text={problem} />
      <div class="actions">
        <button type="submit" class="btn primary large" disabled={busy}>
          <Icon name="play" /> {t({ message: "Play", context: "begin an attempt" })}
        </button>
      </div>
    </form>
  );
}

export const secondsLeft = ({ closes_at, ahead }: Now): number =>
  Math.max(0, closes_at - ahead - Date.now()) / 1000;

function TimeAllowed({ today }: { today: Now }) {
  useTick(1000);
  const [limit, left] = [duration(TIME_LIMIT), roughly(secondsLeft(today))];
  return secondsLeft(today) < TIME_LIMIT ? (
    <b>{t`You have one attempt, and only ${left} before the next deal ends it. Your best position then counts.`}</b>
  ) : (
    <span class="muted small">{t`You have one attempt of up to ${limit}, with free undo, no hints and no pause.`}</span>
  );
}
