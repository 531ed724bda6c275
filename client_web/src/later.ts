/**
 * The screens that a plain race never shows, fetched together when one is first needed. A chunk
 * for each would cost more: small files compress badly.
 */

export { HowToPlay } from "./guide/HowToPlay";
export { OverlayPage } from "./overlay/OverlayPage";
export { ReplayPage } from "./replay/ReplayPage";
export { NewTournament } from "./tournament/NewTournament";
export { RaceTools } from "./tournament/RaceTools";
export { TournamentRoom } from "./tournament/TournamentRoom";
