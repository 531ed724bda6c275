import { formatter } from "@lingui/format-po";

export default {
  sourceLocale: "en",
  locales: ["es", "de", "fr"],
  catalogs: [
    { path: "<rootDir>/locales/{locale}", include: ["<rootDir>/src"], exclude: ["**/src/i18n/**"] },
  ],
  format: formatter({ lineNumbers: false }),
  orderBy: "origin",
  // Lingui's own components are React's. Ours are in src/i18n.
  runtimeConfigModule: { i18n: ["#i18n", "i18n"], Trans: ["#i18n", "Trans"] },
};
