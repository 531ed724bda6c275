import { t } from "@lingui/core/macro";
import type { DayResults } from "../protocol";
import { number } from "../ui/format";
import { type Bin, bins } from "./bins";

const minutes = ({ from, to }: Bin) => t`${from}–${to} min`;
const runs = ({ from, to: beyond }: Bin, to = beyond - 1) => t`${from}–${to} runs`;

/** How everyone did, with the viewer's bar in gold. */
export function Chart({ results: { spread, mine } }: { results: DayResults }) {
  const { solved, unsolved } = bins(spread, mine?.result?.place ? mine.result : null);
  const most = Math.max(...[...solved, ...unsolved].map(({ count }) => count));
  const group = (title: string, bars: Bin[], label: (bin: Bin) => string) =>
    bars.length > 0 && (
      <tbody>
        <tr>
          <th class="eyebrow" scope="rowgroup" colSpan={2}>
            {title}
          </th>
        </tr>
        {bars.map((bin) => (
          <tr key={bin.from} aria-current={bin.mine || undefined}>
            <th scope="row">{label(bin)}</th>
            <td>
              <span class="today-bar" style={{ "--share": bin.count / most }}>
                {number(bin.count)}
              </span>
              {bin.mine && <b>{t`you`}</b>}
            </td>
          </tr>
        ))}
      </tbody>
    );
  return (
    <section class="panel stack" aria-labelledby="today-chart">
      <h2 id="today-chart">{t`How everyone did`}</h2>
      <table class="today-chart num">
        {group(t`Solved`, solved, minutes)}
        {group(t`Not solved`, unsolved, runs)}
      </table>
    </section>
  );
}
