// First, so that every component's styles come after these and can override them.
import "./styles/index.css";
import { loadLanguage } from "./i18n/language";

// The app runs only once its language is here, so a module may translate text as it loads.
// If the catalog cannot be fetched, the app is in English.
loadLanguage()
  .catch(reportError)
  .then(async () => (await import("./App")).start());
