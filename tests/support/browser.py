"""Chromium, driven by Playwright, and an accessibility check."""

from tests.support.needs import need_chromium, need_node_module
from tests.support.waiting import PATIENCE

# A test's browser talks to the test's server and to nothing else.
_QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost",
]

_DISABLED_FEATURES = [
    # Each context would start processes for an address bar and a next page that it never has.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Chromium reads only the last such list, so this one repeats Playwright's.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]

MOVING = {"reduced_motion": "no-preference"}
"""For a page whose test motion bears on. Others ask for none: drawing it without a graphics card
doubles the cost of a move, and axe misreads colours in the middle of a fade."""

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
});
"""

_RUN_AXE = """
async () => (await axe.run(document, { preload: false })).violations.flatMap((rule) =>
  rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))
"""


async def launch(playwright, **options):
    """Start Chromium. Options go to Playwright's ``launch``."""
    flags = [*_QUIET_FLAGS, f"--disable-features={','.join(_DISABLED_FEATURES)}"]
    return await playwright.chromium.launch(executable_path=need_chromium(), args=flags, **options)


class Pages:
    """Opens pages, each for a different person, and notes what goes wrong in them."""

    def __init__(self, browser):
        self.errors = []
        """Uncaught errors and violations of the content security policy."""
        self._browser = browser

    async def __call__(self, url=None, *, size=(1280, 800), touch=False, **options):
        """Open a page in a context of its own. Options go to Playwright's ``new_context``."""
        width, height = size
        context = await self._browser.new_context(
            **{
                "viewport": {"width": width, "height": height},
                "has_touch": touch,
                "is_mobile": touch,
                "reduced_motion": "reduce",
                **options,
            }
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda fault: self.errors.append(str(fault.error)))
        await context.add_init_script(_REPORT_VIOLATIONS)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page


async def assert_accessible(page):
    """Fail on anything that axe-core finds in the page as it is now."""
    if not await page.evaluate("'axe' in window"):
        # The content security policy refuses a script tag, but not the debugger's evaluate.
        source = need_node_module("axe-core/axe.min.js").read_text("utf-8")
        await page.evaluate(f"() => {{ {source}\n }}")
    violations = await page.evaluate(_RUN_AXE)
    assert not violations, "\n".join(violations)
