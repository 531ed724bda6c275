import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";

/** The operator's link, once the server has said that it has one. */
export const contact = signal<string | undefined>(undefined);

/** For the footer: what this server keeps, and how to reach whoever runs it. */
export function OperatorLinks() {
  return (
    <>
      <a href="/privacy">{t`Privacy`}</a>
      {contact.value && (
        <a href={contact.value} target="_blank" rel="noreferrer">
          {t`Contact`}
        </a>
      )}
    </>
  );
}
