import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { cardName, UNKNOWN } from "../game/cards";
import { suited } from "../game/rules";
import { BACK_URL, faceUrl } from "../table/art";
import { useTitle } from "../ui/hooks";
import "./guide.css";

/** Columns apart at the bars, bottom card first. "??" is face down, and ">" is an arrow. */
function Diagram({ cards, verdict }: { cards: string; verdict?: "yes" | "no" }) {
  const columns = cards.split("|").map((column) => column.trim().split(" "));
  const spoken = columns
    .map((column) => column.map((card) => SPOKEN[card] ?? cardName(card)).join(", "))
    .join("; ");
  return (
    <div class={`diagram on-felt ${verdict ?? ""}`} role="img" aria-label={spoken}>
      {columns.map((column, n) => (
        <div key={n} class={column[0] === ">" ? "diagram-arrow" : "diagram-column"}>
          {column.map((card, depth) => {
            if (card === ">") return verdict === "no" ? "✕" : "→";
            if (card === "") return <i key={depth} />;
            if (card === UNKNOWN) return <img key={depth} class="down" src={BACK_URL} alt="" />;
            const held = depth < column.length - suited(column);
            return <img key={depth} class={held ? "dim" : undefined} src={faceUrl(card)} alt="" />;
          })}
        </div>
      ))}
    </div>
  );
}

const SPOKEN: Record<string, string> = {
  [UNKNOWN]: t`face down`,
  ">": t`onto`,
  "": t`empty column`,
};

const RULES = [
  {
    title: t`Build down`,
    cards: "?? ?? 7H | > | ?? 8S",
    text: t`A card goes on any card one rank higher, of any suit. The card that it uncovers turns up.`,
  },
  {
    title: t`Move together in suit`,
    cards: "?? 9S 8S 7S | > | ?? TH",
    text: t`Cards that descend in one suit move as a group.`,
  },
  {
    title: t`Mixed suits stay put`,
    cards: "?? 9S 8H 7S | > | ?? TH",
    verdict: "no",
    text: t`Only the 7 is free here. The cards that it holds down are dimmed.`,
  },
  {
    title: t`An empty column takes anything`,
    cards: "?? KH QH | > | ",
    text: t`It is the only place where a king can go.`,
  },
  {
    title: t`Deal when you are stuck`,
    cards: "?? ?? ?? | > | ?? 9S 4H | ?? 5S JS",
    text: t`Tap the stock to put a card on every column. No column may be empty when you do.`,
  },
  {
    title: t`Complete eight runs`,
    cards: "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
    text: t`King down to ace in one suit is a run, and leaves the table by itself. Eight runs win.`,
  },
] as const;

const RACE = [
  [
    t`One deal for all.`,
    t`Everyone gets the same cards: at the same moment, or in a challenge or a daily deal, when they like and on their own clock.`,
  ],
  [
    t`The fastest finish wins.`,
    t`A sprint needs fewer runs, and a room may rank its finishers by score.`,
  ],
  [
    t`In a rush, most runs win.`,
    t`Play until the time is up. Next deal brings a new table whenever you like, and you keep your runs.`,
  ],
  [
    t`Not finishing still places.`,
    t`Your best position counts: most runs, then fewest face-down cards, then who got there first.`,
  ],
  [
    t`Undo depends on the room.`,
    t`It is free (with Restart too), safe (never past a turned card or a deal) or off.`,
  ],
  [t`The score starts at 500.`, t`Each move, deal and undo costs 1, and each run earns 100.`],
];

const ADVICE = [
  [t`Build in suit.`, t`A suited group can move again; a mixed one is stuck.`],
  [t`Turn cards.`, t`Prefer a move that turns one, above all in the column with most face down.`],
  [t`Treasure an empty column.`, t`It is your tool for sorting mixed cards back into suits.`],
  [t`Deal last.`, t`Tidy up first, and deal only when no useful move is left.`],
  [t`Plan for kings.`, t`A king buries what is under it until you have an empty column to spare.`],
];

function Points({ title, points }: { title: string; points: string[][] }) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <ul class="plain stack">
        {points.map(([lead, rest]) => (
          <li key={lead}>
            <strong>{lead}</strong> <span class="muted">{rest}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function HowToPlay() {
  useTitle(t`How to play`);
  return (
    <article class="guide">
      <header class="stack">
        <h1>{t`How to play`}</h1>
        <p class="muted">
          <Trans>
            Sort 104 cards into eight runs before your rivals do. Drag a card to move it, or tap it
            to send it to the best place. At the table, <kbd>?</kbd> lists the keys.
          </Trans>
        </p>
      </header>
      <div class="guide-rules">
        {RULES.map((rule) => (
          <section key={rule.title}>
            <Diagram cards={rule.cards} verdict={"verdict" in rule ? rule.verdict : undefined} />
            <h2>{rule.title}</h2>
            <p class="muted">{rule.text}</p>
          </section>
        ))}
      </div>
      <div class="guide-points">
        <Points title={t`The race`} points={RACE} />
        <Points title={t`Playing well`} points={ADVICE} />
      </div>
      <a class="btn primary large" href="/">{t`Start a race`}</a>
    </article>
  );
}
