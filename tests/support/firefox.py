"""The system's Firefox, driven by WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.browser import PATIENCE_MS
from tests.support.programs import need_program

# Remote control turns most background traffic off. With no name lookup, the rest cannot start.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "intl.accept_languages": "en",
}


class Firefox:
    """One tab, of a phone's size. `errors` are those that its scripts did not catch."""

    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 360, "height": 640}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def call(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (heard := json.loads(self.socket.recv(PATIENCE_MS / 1000))).get("id") != number:
            if heard["params"]["level"] == "error":
                self.errors.append(heard["params"]["text"])
        if heard["type"] == "error":
            raise ConnectionError(heard["message"])
        return heard["result"]

    def goto(self, address):
        self.call("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def wait_for(self, expression):
        """The value of a script, as soon as it is true. The page may change meanwhile."""
        deadline, found = time.monotonic() + PATIENCE_MS / 1000, None
        while time.monotonic() < deadline:
            try:
                target = {"context": self.tab}
                found = self.call(
                    "script.evaluate", expression=expression, target=target, awaitPromise=False
                )
            except ConnectionError as error:
                found = error
            else:
                if found.get("result", {}).get("value"):
                    return found["result"]
            time.sleep(0.05)
        raise AssertionError(f"{expression}: {found}, {self.errors}")

    def see(self, text):
        self.wait_for(f"document.querySelector('main').innerText.includes({json.dumps(text)})")

    def click(self, selector):
        """A real click, once such an element is there."""
        found = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(f"{found}.scrollIntoView({{ block: 'center' }}) ?? true")
        origin = {"type": "element", "element": {"sharedId": self.wait_for(found)["sharedId"]}}
        actions = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[mouse])
        # Otherwise the next click counts as the second of a double click.
        self.call("input.releaseActions", context=self.tab)


@contextmanager
def running_firefox(profile):
    """A headless Firefox with a new profile in that folder."""
    program = need_program("firefox-esr", "firefox", package="firefox-esr")
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "stderr.txt"
    with log.open("w") as sink, subprocess.Popen([program, *flags], stderr=sink) as process:
        try:
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not (address := re.search(r"(ws://\S+)\n", log.read_text())):
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            with connect(f"{address[1]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
