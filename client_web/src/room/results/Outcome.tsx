import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { cardCount, hintCount, moveCount, runCount } from "../../game/counts";
import { COLUMNS } from "../../game/rules";
import { roomLink } from "../../net/links";
import type { Session } from "../../net/session";
import type { Result, Settings } from "../../protocol";
import { tint } from "../../ui/colours";
import { clock } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { ShareButton } from "../../ui/sharing/ShareButton";
import { Web } from "../../ui/Web";
import { titleOf } from "../company";
import { bestAgainstUsual, headline, margin, ownFinish, ownPlace, verdict } from "./explain";
import { ReplayLink } from "./ReplayLink";
import { shareText } from "./share";
import "./Outcome.css";

interface Props {
  session: Session;
  /** What to do next, ahead of Review and Share. */
  children?: ComponentChildren;
}

/** Who won, by how much and in what time. It carries the page's heading. */
export function Outcome({ session, children }: Props) {
  const ended = session.ended.value;
  if (!ended) return null;
  const { race, results, winners } = ended;
  const rules = session.rules.value;
  const { rank_by } = rules;
  const you = session.me.value.id;
  const name = titleOf(session);
  const winner = results.find(({ id }) => id === winners.join());
  const own = results.find(({ id }) => id === you);
  const finish = own?.state === "finished" ? own : undefined;
  const star = finish ?? winner ?? (results.length === 1 ? results[0] : undefined);
  // Giving up a little later than the others earns no trophy.
  const won = star === winner && !(star?.state === "resigned" && star.best.runs === 0);
  const honour = bestAgainstUsual(ended);
  const title = headline(ended, you);
  const lead = margin(ended, rank_by, you);
  const remarks = [own && ownFinish(own, title), verdict(ended), ownPlace(results, you)]
    .filter(Boolean)
    .join(" ");
  // For a spectator, who has no result of their own to share.
  const report = [
    headline(ended, ""),
    margin(ended, rank_by),
    roomLink(session.code, `/races/${race}`),
  ];
  return (
    <div class="stage on-felt outcome" style={star && tint(star.id, results)}>
      <div class="outcome-words">
        <p class="eyebrow">{t`${name} · Race ${race}`}</p>
        <h1 class="display" style={fitting(title)}>
          {title}
        </h1>
        {lead && (
          <p class="outcome-margin" style={fitting(lead)}>
            {lead}
          </p>
        )}
        {remarks && <p class="muted">{remarks}</p>}
        {honour && (
          <p class="outcome-honour">
            <Icon name="flag" /> {honour}
          </p>
        )}
      </div>
      {star && <Medal result={star} won={won} rules={rules} />}
      <div class="actions">
        {children}
        {results.length > 0 && (
          <>
            <ReplayLink session={session} race={race} class="large" />
            <ShareButton
              class="large"
              text={shareText(session) || report.filter(Boolean).join("\n")}
            />
          </>
        )}
      </div>
    </div>
  );
}

/** Tells the styles how long the longest word is, so that they can keep it whole. */
function fitting(text: string) {
  return { "--letters": Math.max(...text.split(" ").map((word) => word.length)) };
}

/** The figure that placed a player, in their colour. */
function Medal({ result, won, rules }: { result: Result; won: boolean; rules: Settings }) {
  const { state, best, moves, score, hints } = result;
  const finished = state === "finished";
  const byScore = rules.rank_by === "score";
  const turned = best.runs ? 0 : rules.layout - COLUMNS - best.down;
  const figure = finished ? clock(best.ms) : turned ? cardCount(turned) : runCount(best.runs);
  return (
    <div class="medal">
      <Web />
      <p class="num">
        {won && <Icon name="trophy" />}
        <b style={{ "--letters": figure.length }}>{figure}</b>
        <span class="muted">
          {finished && byScore ? t`score ${score}` : hints ? hintCount(hints) : moveCount(moves)}
        </span>
      </p>
    </div>
  );
}
