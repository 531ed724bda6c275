// First, so that every component's styles come after these and can override them.
import "./styles/index.css";
import { loadLanguage } from "./ui/language";
import { fileMissing } from "./ui/upgrade";

// The app runs only once its language is here, so a module may translate text as it loads.
// If the catalog cannot be fetched, the app is in English.
if (!document.documentElement.classList.contains("too-old")) {
  loadLanguage()
    .catch(fileMissing)
    .then(() => import("./App"))
    .then(({ start }) => start(), fileMissing);
}
