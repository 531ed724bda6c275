/** An ended race: its boards, its review, and practice from any of its positions. */

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RoomSummary } from "../net/api";
import { roomLink } from "../net/links";
import type { Board, RaceRecord } from "../protocol";
import { address } from "../router";
import { Page } from "../ui/page/Page";
import { DealCheck } from "./DealCheck";
import { DealChoice } from "./DealChoice";
import { dealOf } from "./deals";
import { Heading } from "./Heading";
import { dealIn, hashOf, readHash } from "./link";
import { Places } from "./Places";
import { Playback } from "./playback";
import { Findings } from "./review/Findings";
import { Remarks, Times } from "./review/Lessons";
import { PracticeTable } from "./review/PracticeTable";
import { type LastWinFinding, Review } from "./review/review";
import { bearsOut, boardAt, type Moment, type Track, trackOf } from "./track";
import { Viewer } from "./Viewer";
import "./Replay.css";

interface Props {
  room: string;
  race: number;
  record: RaceRecord;
  now?: RoomSummary;
}

export function Replay({ room, race, record: whole, now }: Props) {
  // The address says what is shown, so a reload or a pasted link comes to the same place.
  const { hash } = address.value;
  const deal = dealIn(whole, hash);
  const { record, fits } = useMemo(() => checkedDeal(whole, deal), [whole, deal]);
  const playback = useMemo(() => new Playback(), [record]);
  const review = useMemo(() => new Review(record), [record]);
  const showsHidden = useSignal(false);
  const [takeover, setTakeover] = useTakeover();
  const boards = useRef<HTMLDivElement>(null);
  const link = roomLink(room, `/races/${race}`);
  const racer = review.racer.value;
  const reviewing = racer !== null;
  const first = whole.players.find(({ id }) => id === playback.tracks.value[0]?.player?.id);
  const named = readHash(record, hash).at?.track.player;

  useLayoutEffect(() => {
    const { reviewing, at, exact } = readHash(record, hash);
    const reviewed = reviewing ? (at?.track ?? likeliest(record)) : undefined;
    if (reviewed) review.open(reviewed);
    else review.close();
    const leaders = record.players.slice(0, 2).map((player) => trackOf(record, player));
    playback.show(
      reviewed ? [reviewed] : [...new Set([...(at ? [at.track] : []), ...leaders])].slice(0, 2),
    );
    if (at && exact) playback.goTo(at);
    else playback.stepTo(0);
  }, [hash]);
  useEffect(() => () => review.stop(), [review]);

  const practised = useRef(false);
  useEffect(() => {
    if (practised.current && !takeover) review.resume();
    practised.current = takeover !== null;
  }, [review, takeover]);

  const shown = useRef<LastWinFinding | null>(null);
  const lastWin = review.lastWin.value;
  useLayoutEffect(() => {
    const outdated = shown.current;
    shown.current = lastWin;
    playback.turning.value = lastWin?.proven ? lastWin.at : null;
    if (!lastWin) return;
    // The answer is put on the board, unless the viewer is looking at something already. One that
    // replaces another always is.
    const idle = playback.cursor.value.made === 0 && !playback.playing.value;
    if (outdated) playback.show(playback.tracks.value.filter((track) => track !== outdated.line));
    if (outdated || (idle && !readHash(record, hash).exact)) playback.goTo(lastWin.at);
  }, [lastWin]);

  function show(moment: Moment, play = false) {
    playback.goTo(moment);
    playback.playing.value = play;
    requestAnimationFrame(() =>
      boards.current?.querySelector(".viewer")?.scrollIntoView({ block: "nearest" }),
    );
  }

  function takeOver(moment: Moment) {
    playback.playing.value = false;
    review.lend(moment.track);
    setTakeover(boardAt(moment));
  }

  if (takeover) {
    const { solver } = review;
    return (
      <PracticeTable {...{ record, solver }} board={takeover} onLeave={() => history.back()} />
    );
  }
  return (
    <Page>
      <Heading
        {...{ room, race, now, link, reviewing }}
        record={whole}
        shown={record}
        other={hashOf(deal, !reviewing, ...(named ? [named.id] : []))}
      />
      {whole.settings.rush && (
        <DealChoice
          record={whole}
          shown={deal}
          player={first}
          hashOf={(wanted) => hashOf(wanted, reviewing, ...(first ? [first.id] : []))}
        />
      )}
      <div class={racer ? "replay reviewing" : "replay"}>
        {racer && (
          <Findings
            {...{ review, racer }}
            onRacer={(id) => location.replace(hashOf(deal, true, id))}
            onShow={show}
            onTakeOver={takeOver}
          />
        )}
        <div ref={boards} class="stack">
          <Viewer
            {...{ record, playback, showsHidden, lastWin }}
            linkTo={(player, made) => link + hashOf(deal, reviewing, player, made)}
            onTakeOver={takeOver}
          />
        </div>
      </div>
      <div class="replay-facts">
        {racer && <Remarks {...{ record, racer }} onShow={show} />}
        {racer && <Times {...{ record, racer }} onShow={show} />}
        <Places record={whole} />
        <DealCheck record={whole} {...{ deal, fits, link }} />
      </div>
    </Page>
  );
}

/**
 * A record has no cards for a rush's later deals, so the moves are what ties them to the seed.
 * If they do not fit, there is no game to show.
 */
function checkedDeal(whole: RaceRecord, deal: number) {
  const record = dealOf(whole, deal);
  const fits = deal === 1 || bearsOut(record);
  return { record: fits ? record : { ...record, players: [] }, fits };
}

/** Who most wants a review, if the link does not say: the first person who played and lost. */
function likeliest(record: RaceRecord): Track | undefined {
  const people = record.players.filter(({ bot, moves }) => !bot && moves > 0);
  const player =
    people.find(({ state }) => state !== "finished") ?? people.at(-1) ?? record.players[0];
  return player && trackOf(record, player);
}

/** Practice has an entry in the browser's history, so that Back leaves it for the replay. */
function useTakeover(): [Board | null, (board: Board) => void] {
  const [takeover, setTakeover] = useState<Board | null>(null);
  useEffect(() => {
    const leave = () => setTakeover(null);
    addEventListener("popstate", leave);
    return () => removeEventListener("popstate", leave);
  }, []);
  function enter(next: Board) {
    history.pushState(null, "", location.href);
    setTakeover(next);
  }
  return [takeover, enter];
}
