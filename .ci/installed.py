"""Run the demo and the console of the installed package in this folder, and fetch what the pages load."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

swiss, fetch = Path(sys.executable).with_name("swiss"), build_opener(ProxyHandler({})).open
subprocess.run([swiss, "demo", "--json"], check=True)
with subprocess.Popen([swiss, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
    try:
        assert server.stdout
        printed = json.loads(server.stdout.readline())
        pages = [printed["setup"], urljoin(printed["url"], "t/demo/standings")]
        html = "".join(fetch(page, timeout=30).read().decode() for page in pages)
        assert "Ada Reyes" in html
        assets = set(re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"', html))
        assert assets, "the pages load nothing"
        for asset in assets:
            assert asset.startswith("/static/"), f"{asset} is not inside the package"
            assert fetch(urljoin(printed["url"], asset), timeout=30).read()
        print(f"The console served its pages and their {len(assets)} assets.")
    finally:
        server.terminate()
