"""When a server counts as full, and what it does then."""

import json

import pytest

from lastmatch.arena.serving import pulse
from tests.arena.world import hear, ok, take


class Machine:
    """A pulse on clocks that the test turns."""

    def __init__(self):
        self.seconds = self.cpu = 0.0
        self.pulse = pulse.Pulse(self.now, lambda: self.seconds, lambda: self.cpu)

    def now(self):
        return round(1000 * self.seconds)

    def run(self, seconds, busy=0.3, late=0.001, write=0.002):
        """Whether it was ever full, with 2,000 games."""
        end, was_full = self.seconds + seconds, False
        while self.seconds < end:
            self.seconds += pulse.PROBE_SECONDS + late
            self.cpu += busy * (pulse.PROBE_SECONDS + late)
            self.pulse.note_write((self.seconds - write, self.now() - round(1000 * write)))
            self.pulse.feel()
            was_full |= self.pulse.is_full(2000)
        return was_full


@pytest.mark.parametrize("strain", [{"busy": 1}, {"late": 0.05}, {"write": 0.2}], ids=str)
def test_a_lasting_strain_fills_a_server_but_never_for_a_class(strain):
    machine = Machine()
    assert not machine.run(60, busy=0.8, late=0.01, write=0.03)
    assert machine.run(5, **strain)
    machine.run(60, **strain)
    assert (machine.pulse.is_full(2000), machine.pulse.is_full(64)) == (True, False)
    machine.run(3)
    assert not machine.run(10)


def test_a_crowd_is_let_in_by_degrees_once_a_server_has_been_full():
    machine = Machine()

    def admitted_in_a_second(games=2000):
        count = 0
        for _ in range(20):
            machine.run(0.01)
            count += sum(machine.pulse.admits(games) for _ in range(100))
        return count

    assert admitted_in_a_second() == 2000
    machine.run(10, late=0.021)
    assert not machine.pulse.admits(2000)
    counts = [admitted_in_a_second() for _ in range(20)]
    assert 30 < counts[0] < 125 < counts[10] < counts[19] < 500
    assert admitted_in_a_second(games=64) == 2000
    machine.run(60)
    assert admitted_in_a_second() == 2000
    machine.run(10, busy=0.9)
    assert admitted_in_a_second() == 2000
    machine.run(10, late=0.018)
    assert 100 < sum(machine.pulse.admits(4000) for _ in range(1000)) < 200


def test_a_hiccup_turns_nobody_away_and_is_on_nobodys_clock():
    machine = Machine()
    machine.run(10)
    began = machine.now()
    assert not machine.run(1, busy=1, late=3)
    assert not machine.run(10)
    assert pulse.overlap(machine.pulse.stalls(), 0, machine.now()) == 3050
    assert pulse.overlap(machine.pulse.stalls(), began + 1000, began + 1500) == 500


def test_a_full_server_turns_new_games_away_and_plays_on(small_world):
    world = small_world(can_fill=True)
    live, over, newcomer = world.rated_game(plies=2), world.rated_game(plies=2), world.guest()
    ok(over.first.do(over, "resign"))
    with world.full():
        refusals = [
            newcomer.post("/seeks"),
            newcomer.post("/invitations", {}),
            newcomer.post("/bot-matches", {}),
            over.first.do(over, "rematch"),
            world.servers[0].http.post("/api/v1/seeks"),
        ]
        for refusal in refusals:
            assert (refusal.status_code, refusal.json()["full"]) == (503, True)
            assert 10 <= int(refusal.headers["retry-after"]) <= 20
        assert "Сервер" in newcomer.post("/seeks?lang=ru").json()["error"]
        assert live.first.seek() == live.code
        with live.first.watch(live) as socket:
            socket.send(json.dumps({"ply": 2, "to": take(hear(socket)["position"])}))
            hear(socket, ply=3)
        assert ok(live.second.do(live, "resign"))["status"] == "finished"
    assert ok(newcomer.post("/bot-matches", {}))["status"] == "playing"


def test_a_player_who_is_turned_away_is_not_paired_meanwhile(small_world):
    world = small_world(can_fill=True)
    waiting, later = world.guest(), world.guest()
    assert waiting.seek() is None
    with world.full():
        assert waiting.post("/seeks").status_code == 503
    assert later.seek() is None
