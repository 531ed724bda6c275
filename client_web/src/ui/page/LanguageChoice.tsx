import { t } from "@lingui/core/macro";
import { chooseLanguage, LANGUAGES } from "../language";

export function LanguageChoice() {
  return (
    <select
      class="language"
      aria-label={t`Language`}
      value={document.documentElement.lang}
      onChange={(event) => chooseLanguage(event.currentTarget.value)}
    >
      {Object.entries(LANGUAGES).map(([code, { name }]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
