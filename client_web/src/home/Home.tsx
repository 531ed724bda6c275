import { useState } from "preact/hooks";
import { visits } from "../net/visits";
import { address } from "../router";
import { faceUrl } from "../table/art";
import { useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Web } from "../ui/Web";
import { JoinByCode } from "./JoinByCode";
import { NewRoom } from "./NewRoom";
import "./Home.css";

const RECENT = 4;
const FAN = ["KS", "QS", "JS", "TS", "9S"];

const NewTournament = lazy(async () => (await import("../tournament/NewTournament")).NewTournament);

export function Home() {
  return address.value.hash === "#tournament" ? <NewTournament /> : <Ways />;
}

function Ways() {
  useTitle("");
  return (
    <div class="home">
      <section class="hero on-felt">
        <div class="hero-art" aria-hidden="true">
          <Web />
          {FAN.map((card, n) => (
            <img key={card} src={faceUrl(card)} alt="" style={{ rotate: `${(n - 2) * 14}deg` }} />
          ))}
        </div>
        <h1>
          One deal.
          <br />
          Eight runs.
          <br />
          <em>Get there first.</em>
        </h1>
        <p class="muted">
          Spider Solitaire as a race. Everyone gets the same cards at the same moment. No account
          needed.
        </p>
      </section>
      <NewRoom />
      <div class="home-more">
        <section class="stack">
          <h2 class="eyebrow">Got an invite?</h2>
          <JoinByCode />
        </section>
        <section class="stack">
          <h2 class="eyebrow">Organising an event?</h2>
          <a class="btn" href="#tournament">
            <Icon name="trophy" /> Run a tournament
          </a>
        </section>
        <RecentRooms />
      </div>
    </div>
  );
}

function RecentRooms() {
  const [all, setAll] = useState(false);
  const rooms = visits();
  const day = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
  return (
    <section class="stack">
      <h2 class="eyebrow">Recent rooms</h2>
      {rooms.length === 0 && <p class="muted small">Rooms that you join are listed here.</p>}
      <ul class="plain recent">
        {(all ? rooms : rooms.slice(0, RECENT)).map(({ code, title, at, token, host }) => (
          <li key={code}>
            <a href={`/r/${code}${host && !token ? "/watch" : ""}`}>
              <span class="clip">{title || `Room ${code}`}</span>
              {host && <span class="badge">host</span>}
              <time class="muted small">{day.format(at)}</time>
            </a>
          </li>
        ))}
      </ul>
      {!all && rooms.length > RECENT && (
        <button type="button" class="btn quiet small" onClick={() => setAll(true)}>
          Show all {rooms.length}
        </button>
      )}
    </section>
  );
}
