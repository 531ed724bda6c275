/** All that the client knows of each format of tournament. The rest it is told by the server. */

import { plural, t } from "@lingui/core/macro";
import { MAX_PLAYERS, type Settings, type TournamentFormat } from "../protocol";

interface Format {
  name: string;
  /** One sentence for an organiser who is choosing. */
  about: string;
  /** Its name with its settings, for the head of an event. */
  describe(settings: Settings): string;
  /** Whether it is a bracket of `best_of` matches. If not, it is `rounds` rounds for points. */
  bracket: boolean;
  /** Whether each races one opponent, so that the seeding is drawn before the first round. */
  paired: boolean;
  /** Whether a newcomer can enter once it has begun, and race in a round that is still open. */
  lateEntry: boolean;
  /** Whether its leaders can go on to a knockout, by the setting `cut`. */
  cuts: boolean;
}

/** In the order in which they are offered. */
export const FORMATS: Record<TournamentFormat, Format> = {
  series: {
    name: t`Series`,
    about: t`Everyone races every round, for a point for each player they beat.`,
    describe({ rounds, cut, best_of }) {
      if (!cut) return t`Series of ${plural(rounds, { one: "# round", other: "# rounds" })}`;
      return best_of > 1
        ? t`Series of ${plural(rounds, { one: "# round", other: "# rounds" })}, then a knockout of the top ${cut}, best of ${best_of}`
        : t`Series of ${plural(rounds, { one: "# round", other: "# rounds" })}, then a knockout of the top ${cut}`;
    },
    bracket: false,
    paired: false,
    lateEntry: true,
    cuts: true,
  },
  knockout: {
    name: t`Knockout`,
    about: t`One against one in a seeded bracket, for up to ${MAX_PLAYERS} players.`,
    describe: ({ best_of }) => (best_of > 1 ? t`Knockout, best of ${best_of}` : t`Knockout`),
    bracket: true,
    paired: true,
    lateEntry: false,
    cuts: false,
  },
};

/** A format that is newer than this page is shown as a series, whose table suits any. */
const named = (name: string): Format => FORMATS[name as TournamentFormat] ?? FORMATS.series;

/** The format in which a tournament begins. */
export const formatOf = ({ format }: Pick<Settings, "format">): Format => named(format);

/** The format that an event has come to, or that a round was played in. A cut changes it. */
export const stageOf = ({ stage }: { stage: string }): Format => named(stage);

/** How many leaders go on to a knockout; 0 for none. */
export const cutOf = (settings: Settings): number => (formatOf(settings).cuts ? settings.cut : 0);
