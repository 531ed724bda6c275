"""What the browser has to download."""

import gzip
import re

BUDGET = 110_000


async def test_the_first_load_is_under_110_kb_of_gzipped_script_and_style(server):
    page = (await server.get("/")).body.decode()
    sizes, wanted = {}, re.findall(r"/static/\w+-\w+\.(?:js|css)", page)
    for path in wanted:
        response = await server.get(path, {"Accept-Encoding": "gzip"})
        assert response.headers["Content-Encoding"] == "gzip", path
        sizes[path] = len(response.body)
        text = gzip.decompress(response.body).decode()
        imported = re.findall(r'(?:from|import)"(/static/[\w-]+\.js)"', text)
        assert set(imported) <= set(wanted), "The page should name all that it needs at once."
    assert any("App" in path for path in sizes), "The app was not found."
    assert sum(sizes.values()) < BUDGET, sizes
