"""Where a command's words go: answers to standard output, the rest to standard error."""

from __future__ import annotations

import json
import sys
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from lastmatch.cli.streams import system_language
from lastmatch.core.budget import Budget, Progress
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json

if TYPE_CHECKING:
    from rich.status import Status

EXIT_NO_ANSWER = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
FIRST_LINE_SECONDS = 10.0
NEXT_LINE_SECONDS = 60.0


@dataclass
class Output:
    """The language and form that the user asked for."""

    lang: str = field(default_factory=system_language)
    as_json: bool = False
    _spinner: Status | None = None
    _delays: list[Message] = field(default_factory=list)

    def json(self, answer: Json) -> None:
        """Print one JSON object on one line."""
        self.stop_progress()
        click.echo(json.dumps(answer))

    def line(
        self, text: Message | str = "", *, colour: str | None = None, bold: bool = False
    ) -> None:
        """Print a line. Its style is dropped in a pipe and under NO_COLOR."""
        self.stop_progress()
        words = text.render(self.lang).rstrip() if isinstance(text, Message) else text
        click.echo(click.style(words, fg=colour, bold=True) if colour or bold else words)

    def error(self, message: Message) -> None:
        """Name the cause of a failure."""
        self.notice(say("Error: {cause}", cause=message))

    def notice(self, message: Message) -> None:
        """Say something that is no part of the answer."""
        self.stop_progress()
        click.echo(message.render(self.lang), err=True)

    def budget(self, seconds: float) -> Budget:
        """A budget that starts now, and shows progress if the work lasts."""
        return Budget(seconds, progress=self.progress)

    def progress(self, status: Message) -> None:
        """Show how far the work has come, if someone is watching."""
        if not self.as_json and sys.stderr.isatty():
            self._spin(status)

    def delay(self, why: Message) -> None:
        """Show why a command takes longer than it will again. A log hears it too, once."""
        if sys.stderr.isatty():
            self._spin(why)
        elif why not in self._delays:
            self._delays.append(why)
            self.notice(why)

    def _spin(self, status: Message) -> None:
        from rich.console import Console
        from rich.text import Text

        if self._spinner is None:
            self._spinner = Console(stderr=True).status("")
            self._spinner.start()
        self._spinner.update(Text(status.render(self.lang)))

    def lasting_progress(self) -> Progress:
        """For work that may run for hours with nobody watching: a log gets progress too."""
        if sys.stderr.isatty() and not self.as_json:
            return self.progress
        due = time.monotonic() + FIRST_LINE_SECONDS

        def log(status: Message) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + NEXT_LINE_SECONDS
                self.notice(status)

        return log

    def stop_progress(self) -> None:
        """Clear the progress line."""
        if self._spinner:
            self._spinner.stop()
            self._spinner = None
