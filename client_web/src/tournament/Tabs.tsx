import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { Choice, Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { sheetLink } from "../ui/sharing/csv";
import { Bracket } from "./Bracket";
import { turnout } from "./describe";
import { openDialog } from "./organiser/open";
import { Rulings } from "./organiser/Rulings";
import type { EventProps } from "./props";
import { Log, Rounds } from "./Rounds";
import { StandingsTable } from "./StandingsTable";

const SEARCH_FROM = 17;
const TABS = { standings: t`Standings`, bracket: t`Bracket`, rounds: t`Rounds`, log: t`Log` };

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** The standings, the bracket, the rounds and the log, one at a time. */
export function Tabs({ earlier, ...props }: EventProps & { earlier?: boolean }) {
  const [{ session }, event] = [props, usePast(props)];
  const [picked, pick] = useState<keyof typeof TABS>();
  const [query, setQuery] = useState("");
  const [onlyMissing, setOnlyMissing] = useState(false);
  const manage = (player: string) =>
    openDialog(session, (props) => <Rulings {...props} player={player} />);
  const { standings, bracket, rounds, drawn } = event;
  const hasBracket = drawn && bracket.length > 0;
  const tabs = (
    ["standings", hasBracket && "bracket", rounds.length > 0 && "rounds", "log"] as const
  ).filter((name) => name !== false);
  const usual = hasBracket && rounds.length > 0 ? "bracket" : "standings";
  const tab = picked && tabs.includes(picked) ? picked : usual;
  const large = standings.length >= SEARCH_FROM;
  const { missing } = turnout(event, session.members.value);
  const live = session.room.value.settings.clock === "shared";
  const rollCall =
    session.me.value.host && live && large && tab === "standings" && missing.length > 0;
  const shortlist = rollCall && onlyMissing ? missing : null;
  const found = query
    ? (shortlist ?? standings).filter(({ name }) => plain(name).includes(plain(query)))
    : shortlist;
  const sought = found?.find(({ name }) => plain(name) === plain(query)) ?? found?.[0];
  const absent = missing.length;
  const shared = { session, event };
  return (
    <div class="stack event-tabs">
      <Choice
        label={t`Show`}
        value={tab}
        options={tabs.map((name) => [name, TABS[name]] as const)}
        onChange={pick}
      />
      {(query || large) && (tab === "standings" || tab === "bracket") && (
        <input
          type="search"
          aria-label={t`Find an entrant`}
          placeholder={t`Find an entrant`}
          value={query}
          onInput={(input) => setQuery(input.currentTarget.value)}
        />
      )}
      {rollCall && (
        <Toggle
          label={t`Show only those not here (${absent})`}
          checked={onlyMissing}
          onChange={setOnlyMissing}
        />
      )}
      {tab === "standings" &&
        (standings.length ? (
          <StandingsTable
            {...shared}
            found={found}
            onManage={session.me.value.host && !earlier ? manage : undefined}
          />
        ) : (
          <p class="muted">{t`Entrants are listed here as they come.`}</p>
        ))}
      {tab === "bracket" && <Bracket key={sought?.id} {...shared} sought={sought} />}
      {tab === "rounds" && <Rounds {...shared} />}
      {tab === "log" && <Log event={event} />}
      {found?.length === 0 && <p class="muted">{t`No name on this list matches.`}</p>}
      {tab === "standings" && rounds.length > 0 && session.me.value.host && (
        <div class="row">
          {["csv", "json"].map((kind) => (
            <a
              key={kind}
              class="btn quiet small"
              href={sheetLink(
                `/api/rooms/${session.code}/standings.${kind}${earlier ? `?event=${event.event}` : ""}`,
              )}
              download={`standings-${session.code}-${event.event}.${kind}`}
            >
              <Icon name="download" />
              {kind.toUpperCase()}
            </a>
          ))}
        </div>
      )}
    </div>
  );
}

/** A welcome has only the latest round. This asks for the rest, and hides its points till then. */
function usePast({ session, event }: EventProps): EventProps["event"] {
  const [whole, setWhole] = useState(false);
  const online = session.online.value;
  useEffect(() => {
    if (!online) return;
    setWhole(false);
    void session.ask({ type: "ask_past" }).then((refusal) => setWhole(!refusal));
  }, [session, online]);
  if (whole) return event;
  return { ...event, standings: event.standings.map((line) => ({ ...line, rounds: [] })) };
}
