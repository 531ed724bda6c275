"""What the browser has to download."""

import gzip
import re

BUDGET = 110_000
LANGUAGES = ["es", "de", "fr"]


async def test_the_first_load_is_under_110_kb_of_gzipped_script_and_style_in_every_language(server):
    page = (await server.get("/")).body.decode()
    sizes, wanted = {}, re.findall(r"/static/\w+-\w+\.(?:js|css)", page)
    catalogs = set()
    for path in wanted:
        response = await server.get(path, {"Accept-Encoding": "gzip"})
        assert response.headers["Content-Encoding"] == "gzip", path
        sizes[path] = len(response.body)
        text = gzip.decompress(response.body).decode()
        imported = re.findall(r'(?:from|import)"(/static/[\w-]+\.js)"', text)
        assert set(imported) <= set(wanted), "The page should name all that it needs at once."
        catalogs |= set(re.findall(rf"/static/(?:{'|'.join(LANGUAGES)})-\w+\.js", text))
    assert any("App" in path for path in sizes), "The app was not found."
    assert len(catalogs) == len(LANGUAGES), "A language's catalog was not found."
    for path in catalogs:
        catalog = len((await server.get(path, {"Accept-Encoding": "gzip"})).body)
        assert sum(sizes.values()) + catalog < BUDGET, sizes | {path: catalog}
