import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import type { RoomTable as Table, TableLine } from "../protocol";
import { excerpt } from "../room/results/excerpt";
import { Hints } from "../room/results/Hints";
import { day, number } from "../ui/format";
import { useLoad, useMedia } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { sheetLink } from "../ui/sharing/csv";
import "./history.css";

const ROWS = 10;

interface Props {
  room: string;
  /** The reader's seat, whose line is marked and always shown. */
  you?: string;
  /** The table is read again when this changes, such as the number of the last race to end. */
  after?: unknown;
  /** For a daily room. */
  streaks?: boolean;
  /** For a tournament room, whose table counts events. */
  season?: boolean;
  /** For the room's front page: it opens on this month, and links to the history. */
  front?: boolean;
  /** A plain room's table is its whole group's to download, and a season's is the organiser's. */
  download?: boolean;
}

const monthName = (month: string) => day(`${month}-01`, { month: "long", year: "numeric" });

const address = (room: string, kind: "json" | "csv", month: string) =>
  `/api/rooms/${room}/table.${kind}${month && `?month=${month}`}`;

export const getTable = (room: string, month = "") => request<Table>(address(room, "json", month));

/** A room's points table, for a month or for all time. */
export function RoomTable({ room, you, after, streaks, season, front, download }: Props) {
  const [chosen, choose] = useState<string>();
  const all = useLoad(() => getTable(room), `${room} ${after}`);
  const { months = [], this_month: present = "" } = all.value ?? {};
  const month = chosen ?? (front && months.includes(present) ? present : "");
  const part = useLoad(async () => (month ? getTable(room, month) : null), `${month} ${after}`);
  const { value: table, error } = month ? part : all;
  // A streak is as it stands today, so it says nothing of an earlier month.
  const current = !month || month === present;
  const title = season ? t`Season table` : t`Points table`;
  return (
    <section class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        {months.length > 0 && (
          <select
            aria-label={t`Period`}
            value={month}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="">{t`All time`}</option>
            {[...new Set([present, ...months])].map((each) => (
              <option key={each} value={each}>
                {each === present ? t`This month` : monthName(each)}
              </option>
            ))}
          </select>
        )}
      </div>
      {error && <p class="error">{error.message}</p>}
      {table?.standings.length === 0 && (
        <p class="muted">
          {season
            ? t`Points are given when an event finishes.`
            : t`Points are given when a race ends.`}
        </p>
      )}
      {!!table?.standings.length && (
        <>
          <Lines lines={table.standings} you={you} streaks={streaks && current} season={season} />
          <p class="muted small">{t`1 point for taking part, 1 for each player placed below, and ½ for each placed level.`}</p>
          <div class="row">
            {front && <a class="btn small" href={`/r/${room}/history`}>{t`History`}</a>}
            {download && (
              <a class="btn small" href={sheetLink(address(room, "csv", month))} download>
                <Icon name="download" /> {t`Download CSV`}
              </a>
            )}
          </div>
        </>
      )}
    </section>
  );
}

function Lines(props: { lines: readonly TableLine[] } & Pick<Props, "you" | "streaks" | "season">) {
  const { lines, you = "", streaks, season } = props;
  const [everyone, setEveryone] = useState(false);
  const shown = everyone ? lines : excerpt(lines, you, ROWS);
  const count = lines.length;
  // Nobody solves a rush, and the first honour takes four races.
  const solves = lines.some(({ solved }) => solved);
  const honours = lines.some(({ best_against_usual }) => best_against_usual);
  // On a phone, two more columns would leave none for the names.
  const narrow = useMedia("(max-width: 480px)");
  return (
    <>
      <table class="data figures">
        <thead>
          <tr>
            <th scope="col">
              <span aria-hidden="true">#</span>
              <span class="sr-only">{t`Place`}</span>
            </th>
            <th scope="col" class="words">{t`Player`}</th>
            <th scope="col">{t`Points`}</th>
            <th scope="col">{season ? t`Events` : t`Races`}</th>
            <th scope="col">{t`Wins`}</th>
            {solves && !narrow && <th scope="col">{t`Solved`}</th>}
            {honours && !narrow && (
              <th scope="col">
                <Icon name="flag" />
                <span class="sr-only">{t`Best against usual`}</span>
              </th>
            )}
            {streaks && <th scope="col">{t`Streak`}</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map(
            ({
              id,
              place,
              name,
              points,
              played,
              wins,
              solved,
              best_against_usual,
              hints,
              streak,
            }) => (
              <tr key={id} aria-current={id === you || undefined}>
                <td>{place}</td>
                <th scope="row" class="words">
                  {name}
                  <Hints hints={hints} />
                  {narrow && solved > 0 && <Feats solved={solved} honours={best_against_usual} />}
                </th>
                <td>
                  <b>{number(points)}</b>
                </td>
                <td>{number(played)}</td>
                <td>{number(wins)}</td>
                {solves && !narrow && <td>{number(solved)}</td>}
                {honours && !narrow && <td>{number(best_against_usual)}</td>}
                {streaks && (
                  <td>{streak ? plural(streak, { one: "# day", other: "# days" }) : "–"}</td>
                )}
              </tr>
            ),
          )}
        </tbody>
      </table>
      {shown.length < count && (
        <button type="button" class="btn small" onClick={() => setEveryone(true)}>
          {t`Show all ${count}`}
        </button>
      )}
      {honours && (
        <p class="muted small">
          <Icon name="flag" /> {t`Best against usual: the fastest finish for one’s own usual time.`}
        </p>
      )}
    </>
  );
}

function Feats({ solved, honours }: { solved: number; honours: number }) {
  return (
    <span class="muted small facts">
      {plural(solved, { one: "# solved", other: "# solved" })}{" "}
      {honours > 0 && (
        <span class="honours">
          <Icon name="flag" />
          <span class="sr-only">{t`Best against usual`}</span> {number(honours)}
        </span>
      )}
    </span>
  );
}
