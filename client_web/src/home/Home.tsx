import { t } from "@lingui/core/macro";
import { MyRooms } from "../me/MyRooms";
import { visits } from "../net/visits";
import type { Level } from "../protocol";
import { BotButton } from "../room/BotButton";
import { goal } from "../room/describe";
import { JoinByCode } from "../room/JoinByCode";
import { NameField } from "../room/NameField";
import { Presets, SettingsForm, TitleAndSeed } from "../room/SettingsForm";
import { address } from "../router";
import { useTitle } from "../ui/hooks";
import { lazy } from "../ui/lazy";
import { Problem } from "../ui/Problem";
import { preference } from "../ui/storage";
import { Web } from "../ui/Web";
import { Suits } from "./Suits";
import { standIn, useNewRoom, usualSuits } from "./useNewRoom";
import { Way } from "./Way";
import "./Home.css";

const NewTournament = lazy(async () => (await import("../tournament/NewTournament")).NewTournament);
const botLevel = preference<Level>("bot", "easy");

export function Home() {
  return address.value.hash === "#tournament" ? (
    <NewTournament suits={usualSuits.value} />
  ) : (
    <Ways />
  );
}

/** What to play on a piece of the table, and beside it the ways to play it. */
function Ways() {
  useTitle("");
  const { draft, change, busy, problem, playNow, openDeal, invite } = useNewRoom();
  const form = { value: draft, onChange: change };
  function onSubmit(event: Event) {
    event.preventDefault();
    void invite();
  }
  return (
    <div class={visits().length > 0 ? "home returning" : "home"}>
      <MyRooms />
      <form id="new-room" class="stage on-felt hero" aria-label={t`New race`} onSubmit={onSubmit}>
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
        <NameField placeholder={standIn} />
        <details>
          <summary class="small">
            {t`More rules`} <span class="muted">{goal(draft)}</span>
          </summary>
          <div class="stack">
            <Presets {...form} />
            <SettingsForm {...form} without={["suits"]} />
            <TitleAndSeed {...form} />
          </div>
        </details>
      </form>
      <div class="home-ways">
        <Problem text={problem} />
        <ul class="plain ways" aria-label={t`Ways to play`}>
          <Way icon="people" title={t`Live with friends`} text={t`Send a link and race.`}>
            <button type="submit" form="new-room" class="btn primary" disabled={busy}>
              {t`Create a room`}
            </button>
            <button type="button" class="btn" disabled={busy} onClick={() => invite(true)}>
              {t`Host only`}
            </button>
          </Way>
          <Way
            icon="sun"
            title={t`In your own time`}
            text={t`Play now. They race your ghost later.`}
          >
            <button type="button" class="btn" disabled={busy} onClick={() => openDeal("challenge")}>
              {t`Challenge a friend`}
            </button>
            <button type="button" class="btn" disabled={busy} onClick={() => openDeal("daily")}>
              {t`Daily deal`}
            </button>
          </Way>
          <Way icon="play" title={t`Right now`} text={t`Against a bot, or just the clock.`}>
            <BotButton label={t`Race a bot`} level={botLevel} disabled={busy} onClick={playNow} />
            <button type="button" class="btn" disabled={busy} onClick={() => playNow()}>
              {t`Alone`}
            </button>
          </Way>
          <Way icon="trophy" title={t`Tournament`} text={t`A series or a knockout.`}>
            <a class="btn" href="#tournament">{t`Run a tournament`}</a>
          </Way>
        </ul>
        <section class="home-join">
          <h2 class="eyebrow">{t`Got an invite?`}</h2>
          <JoinByCode />
        </section>
      </div>
    </div>
  );
}
