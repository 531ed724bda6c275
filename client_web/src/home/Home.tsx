import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { MyRooms } from "../me/MyRooms";
import { visits } from "../net/visits";
import { JoinByCode } from "../room/entry/JoinByCode";
import { address } from "../router";
import { TodayCard } from "../today/TodayCard";
import { useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Web } from "../ui/Web";
import { PlayNow } from "./PlayNow";
import { Suits } from "./Suits";
import { useNewRoom, usualSuits } from "./useNewRoom";
import "./Home.css";

const NewTournament = lazy(async () => (await import("../tournament/NewTournament")).NewTournament);
const WithFriends = lazy(async () => (await import("./WithFriends")).WithFriends);

export function Home() {
  return address.value.hash === "#tournament" ? (
    <NewTournament suits={usualSuits.value} />
  ) : (
    <Ways />
  );
}

/** The suits on a piece of the table, and beside them the ways to play. */
function Ways() {
  useTitle("");
  const room = useNewRoom();
  const [inviting, setInviting] = useState(false);
  const { draft, change } = room;
  return (
    <div class={visits().length > 0 ? "home returning" : "home"}>
      <MyRooms>
        <div class="stage on-felt hero">
          <Web />
          <header>
            <h1 class="display">
              {t`One deal. Eight runs.`} <em>{t`Get there first.`}</em>
            </h1>
            <p class="muted">
              {t`Spider Solitaire as a race. Everyone gets the same cards. No account needed.`}
            </p>
          </header>
          <Suits value={draft.suits} onChange={(suits) => change({ ...draft, suits })} />
        </div>
        <div class="home-ways">
          <TodayCard suits={draft.suits} />
          <PlayNow room={room} problem={inviting ? "" : room.problem} />
          <div class="panel home-friends">
            <button type="button" class="btn large" onClick={() => setInviting(true)}>
              <Icon name="people" /> {t`With friends`}
            </button>
            <JoinByCode />
          </div>
          {inviting && <WithFriends room={room} onClose={() => setInviting(false)} />}
        </div>
      </MyRooms>
    </div>
  );
}
