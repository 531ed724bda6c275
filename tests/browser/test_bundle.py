"""What the browser has to download."""

import gzip
import re

BUDGET = 100_000


async def test_all_script_and_style_is_under_100_kb_gzipped(server):
    """Follows the page's references, so lazy chunks count and earlier bundles do not."""
    sizes, wanted = {}, ["/"]
    while wanted:
        path = wanted.pop()
        if path in sizes:
            continue
        response = await server.get(path, {"Accept-Encoding": "gzip"})
        assert response.status == 200, path
        packed = response.headers["Content-Encoding"] == "gzip"
        assert packed or path == "/", f"{path} is not compressed."
        sizes[path] = len(response.body)
        text = (gzip.decompress(response.body) if packed else response.body).decode()
        wanted += re.findall(r"/static/[\w-]+\.(?:js|css)", text)
    assert any("later" in path for path in sizes), "The lazy chunk was not found."
    assert sum(sizes.values()) < BUDGET, sizes
