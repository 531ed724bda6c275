import { useState } from "preact/hooks";
import { Choice, Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Bracket } from "./Bracket";
import { turnout } from "./describe";
import { Rulings } from "./organiser/Rulings";
import type { EventProps } from "./props";
import { Log, Rounds } from "./Rounds";
import { StandingsTable } from "./StandingsTable";

const SEARCH_FROM = 17;

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** The standings, the bracket, the rounds and the log, one at a time. */
export function Tabs({ session, event }: EventProps) {
  const [picked, pick] = useState<string>();
  const [query, setQuery] = useState("");
  const [onlyMissing, setOnlyMissing] = useState(false);
  const [managed, manage] = useState<string>();
  const { standings, bracket, rounds, drawn } = event;
  const hasBracket = drawn && bracket.length > 0;
  const tabs = ["Standings", hasBracket && "Bracket", rounds.length > 0 && "Rounds", "Log"];
  const usual = hasBracket && rounds.length > 0 ? "Bracket" : "Standings";
  const tab = picked && tabs.includes(picked) ? picked : usual;
  const large = standings.length >= SEARCH_FROM;
  const { missing } = turnout(event, session.members.value);
  const rollCall = session.me.value.host && large && tab === "Standings" && missing.length > 0;
  const shortlist = rollCall && onlyMissing ? missing : null;
  const found = query
    ? (shortlist ?? standings).filter(({ name }) => plain(name).includes(plain(query)))
    : shortlist;
  const sought = found?.find(({ name }) => plain(name) === plain(query)) ?? found?.[0];
  const entrant = standings.find(({ id }) => id === managed);
  const shared = { session, event };
  return (
    <div class="stack event-tabs">
      <Choice
        label="Show"
        value={tab}
        options={tabs.flatMap((name) => (name ? [[name, name] as const] : []))}
        onChange={pick}
      />
      {(query || large) && (tab === "Standings" || tab === "Bracket") && (
        <input
          type="search"
          aria-label="Find an entrant"
          placeholder="Find an entrant"
          value={query}
          onInput={(input) => setQuery(input.currentTarget.value)}
        />
      )}
      {rollCall && (
        <Toggle
          label={`Show only those not here (${missing.length})`}
          checked={onlyMissing}
          onChange={setOnlyMissing}
        />
      )}
      {tab === "Standings" &&
        (standings.length ? (
          <StandingsTable {...shared} found={found} onManage={manage} />
        ) : (
          <p class="muted">Entrants are listed here as they come.</p>
        ))}
      {tab === "Bracket" && <Bracket key={sought?.id} {...shared} sought={sought} />}
      {tab === "Rounds" && <Rounds {...shared} />}
      {tab === "Log" && <Log event={event} />}
      {found?.length === 0 && <p class="muted">No name on this list matches.</p>}
      {tab === "Standings" && rounds.length > 0 && (
        <div class="row">
          {["csv", "json"].map((kind) => (
            <a
              key={kind}
              class="btn quiet small"
              href={`/api/rooms/${session.code}/standings.${kind}`}
              download={`standings-${session.code}.${kind}`}
            >
              <Icon name="download" />
              {kind.toUpperCase()}
            </a>
          ))}
        </div>
      )}
      {entrant && <Rulings {...shared} entrant={entrant} onClose={() => manage(undefined)} />}
    </div>
  );
}
