import { t } from "@lingui/core/macro";
import { render } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { QrCode } from "../../room/QrCode";
import "./Cards.css";

interface Props {
  title: string;
  links: readonly (readonly [name: string, link: string])[];
}

/** Prints a card for each entrant, to cut out and hand round. */
export function PrintCards(props: Props) {
  // Beside the app and not in it, so that the print style can hide all else.
  const sheet = useMemo(() => document.createElement("div"), []);
  useEffect(() => () => sheet.remove(), []);
  function printCards() {
    render(<Cards {...props} />, sheet);
    sheet.className = "link-cards";
    document.body.prepend(sheet);
    print();
  }
  return (
    <button type="button" class="btn grow" onClick={printCards}>
      {t`Print QR cards`}
    </button>
  );
}

function Cards({ title, links }: Props) {
  return (
    <>
      {links.map(([name, link]) => (
        <figure key={link}>
          <QrCode text={link} />
          <figcaption>
            <bdi>{title}</bdi>
            <b dir="auto">{name}</b>
            {t`Scan to take your seat. Keep this card to yourself.`}
          </figcaption>
        </figure>
      ))}
    </>
  );
}
