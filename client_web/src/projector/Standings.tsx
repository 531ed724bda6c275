import { plural, t } from "@lingui/core/macro";
import { hintCount } from "../game/counts";
import type { Session } from "../net/session";
import type { Standing, TournamentState } from "../protocol";
import { stageOf } from "../room/formats";
import { points, someOf, tiebreak } from "../tournament/describe";
import { Icon } from "../ui/Icon";
import { climber } from "./round";
import { Line, Wall } from "./Wall";

interface Props {
  session: Session;
  event: TournamentState;
  /** Those who may be named. */
  named: readonly Standing[];
}

export function Standings({ session, event, named, columns }: Props & { columns: number }) {
  const scored = !stageOf(event).bracket;
  function row(line: Standing) {
    const { id, place, status, rounds, points: total } = line;
    const gained = scored && !event.finished && rounds.at(-1);
    const out = status === "withdrawn" || status === "disqualified";
    const parted = scored && line.tiebreak;
    return (
      <li key={id}>
        <Line
          session={session}
          id={id}
          place={place}
          dim={out}
          aside={gained ? `+${points(gained)}` : ""}
        >
          {(line.hints > 0 || parted) && (
            <small class="wall-tiebreak">
              {line.hints > 0 && <span>{hintCount(line.hints)}</span>}
              {parted && <span>{tiebreak(line)}</span>}
            </small>
          )}
          {scored && points(total)}
        </Line>
      </li>
    );
  }
  return (
    <Wall session={session} label={t`Standings`} items={named} columns={columns} rows={16} ranked>
      {(lines) => <ul class="plain">{lines.map(row)}</ul>}
    </Wall>
  );
}

/** Who won the round just played, and who climbed most by it. */
export function Honours({ session, event, named }: Props) {
  const [ended, last] = [session.ended.value, event.rounds.at(-1)];
  if (!ended || last?.race !== ended.race || last.voided) return null;
  const winners = ended.results
    .filter(({ id }) => ended.winners.includes(id) && named.some((line) => line.id === id))
    .map(({ name, hints }) => (hints ? `${name} (${hintCount(hints)})` : name));
  const [round, names] = [last.number, someOf(winners, 3)];
  const { name, passed = 0 } = climber(event.standings, named) ?? {};
  return (
    <div class="projector-honours">
      {names && (
        <p>
          <Icon name="trophy" /> {t`Round ${round} goes to ${names}`}
        </p>
      )}
      {name && (
        <p>
          <Icon name="send" />{" "}
          {t`Biggest climber: ${name}, past ${plural(passed, { one: "# other", other: "# others" })}`}
        </p>
      )}
    </div>
  );
}
