import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastmatch.arena.players.glicko import SCALE, Rating, periods_until, rate

ratings = st.builds(Rating, st.floats(400, 3000), st.floats(30, 350), st.floats(0.03, 0.1))


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = rate(Rating(1500, 200, 0.06), results, tau=0.5)
    assert (after.value, after.deviation) == pytest.approx((1464.0507, 151.5165), abs=5e-5)
    assert after.volatility == pytest.approx(0.059996, abs=5e-7)


def test_two_new_players():
    winner, loser = (rate(Rating(), [(Rating(), score)], periods=0) for score in (1, 0))
    assert (winner.value, winner.deviation) == pytest.approx((1662.212, 290.2305), abs=5e-4)
    assert winner.value + loser.value == pytest.approx(3000)


@given(ratings, ratings, st.sampled_from([0, 0.5, 1]))
def test_the_volatility_is_the_most_likely_one_found_by_search(player, opponent, score):
    g = (1 + 3 * (opponent.deviation / SCALE) ** 2 / math.pi**2) ** -0.5
    expected = 1 / (1 + math.exp(-g * (player.value - opponent.value) / SCALE))
    v = 1 / (g**2 * expected * (1 - expected))

    def likelihood(sigma):
        total = (player.deviation / SCALE) ** 2 + sigma**2 + v
        prior = math.log(sigma**2 / player.volatility**2) ** 2 / 0.75**2
        return -prior - math.log(total) - (v * g * (score - expected)) ** 2 / total

    best = max((player.volatility * (1 + k / 1e5) for k in range(-500, 500)), key=likelihood)
    assert rate(player, [(opponent, score)]).volatility == pytest.approx(best, rel=2e-5)


def test_an_idle_rating_grows_unsure_but_no_more_than_a_new_one():
    settled = Rating(1800, 60)
    idle = rate(settled, [], periods=periods_until(settled, 110))
    assert (idle.value, idle.deviation) == pytest.approx((1800, 110))
    assert rate(settled, [], periods=1e9).deviation == pytest.approx(350)


def test_a_rating_keeps_moving_however_many_games_are_played():
    rating = Rating()
    for game in range(400):
        rating = rate(rating, [(rating, game % 2)], periods=0)
    assert rating.deviation == pytest.approx(45)
    for frozen in (rating, Rating(1500, 25)):
        assert rate(frozen, [(frozen, 1)], periods=0).value - frozen.value > 5
