// Runs before the bundle, in any browser, so it is written for very old ones and is not compiled.
// Its name has no hash, so every version of the server has it.
(function () {
  // AbortSignal.timeout came with Chromium 103 and Safari 16.
  if (!(window.AbortSignal && AbortSignal.timeout)) document.documentElement.className = "too-old";

  // After an upgrade, the files that this page names are gone. If that is why one did not load,
  // the new page has others. If the server is only out of reach, a reload would lose this page.
  function reloadIfUpgraded() {
    var ours = document.querySelector("script[type=module]").getAttribute("src");
    fetch("/")
      .then(function (answer) {
        return answer.ok ? answer.text() : ours;
      })
      .then(function (page) {
        if (page.indexOf(ours) < 0) location.reload();
      })
      .catch(function () {});
  }
  addEventListener("missingfile", reloadIfUpgraded);
  addEventListener(
    "error",
    function (event) {
      if (/^(SCRIPT|LINK)$/.test(event.target.tagName)) reloadIfUpgraded();
    },
    true
  );
})();
