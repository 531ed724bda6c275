/** The table's two dialogs. */

import { t } from "@lingui/core/macro";
import { Dialog } from "../ui/Dialog";
import { Toggle } from "../ui/fields";
import { faceUrl } from "./art";
import { KEYS } from "./keys";
import { fourColours, largeIndex, muted } from "./options";
import "./sheets.css";

export function Options({ onClose, onKeys }: { onClose: () => void; onKeys: () => void }) {
  const look = { index: largeIndex.value ? 1.5 : 1, fourColours: fourColours.value };
  return (
    <Dialog title={t`Table options`} onClose={onClose}>
      <div class="sample-cards">
        {["KS", "QH", "JC", "TD"].map((card) => (
          <img key={card} src={faceUrl(card, look)} alt="" />
        ))}
      </div>
      <Toggle
        label={t`Large index`}
        checked={largeIndex.value}
        onChange={(on) => (largeIndex.value = on)}
      />
      <Toggle
        label={t`Four colours`}
        checked={look.fourColours}
        onChange={(on) => (fourColours.value = on)}
      />
      <Toggle label={t`Sound`} checked={!muted.value} onChange={(on) => (muted.value = !on)} />
      <div class="row">
        <button type="button" class="btn" onClick={onKeys}>{t`Keys`}</button>
        <a class="btn" href="/how-to-play" target="_blank" rel="noopener">{t`How to play`}</a>
      </div>
    </Dialog>
  );
}

export function Keys({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t`Keys`} onClose={onClose}>
      <dl class="key-sheet">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
