"""The assistant, the human methods, the makers and the coach."""

import random
import re
from datetime import date, datetime
from itertools import combinations

import pytest

from lastmatch import InputError
from lastmatch.mastermind import Board, ContradictionError, coach, hint, remaining
from lastmatch.mastermind.advice.assistant import walk_through
from lastmatch.mastermind.rules.board import BULLS_AND_COWS, CLASSIC
from lastmatch.mastermind.rules.makers import Maker, daily_secret
from lastmatch.mastermind.rules.notation import read_palette
from lastmatch.mastermind.solving.heuristics import told_apart
from tests.mastermind import plain


def holds(sentence, code):
    """Whether a statement, read as English, is true of a code. None if it is no statement."""

    def at(text):
        return [code[int(place) - 1] for place in re.findall(r"\d", text)]

    meanings = {
        r"no (.)": lambda c: c not in code,
        r"(.) is in the code": lambda c: c in code,
        r"(.) is not (.*)": lambda c, places: c not in at(places),
        r"(.) can only be (.*)": lambda c, places: code.count(c) == at(places).count(c),
        r"(?:another )?(.) is (.*)": lambda c, places: c in at(places),
        r"exactly (\d) pegs? \w+ (.)": lambda n, c: code.count(c) == int(n),
        r"at least (\d) pegs? \w+ (.)": lambda n, c: code.count(c) >= int(n),
        r"at most 1 peg is (.)": lambda c: code.count(c) <= 1,
        r"Pegs of (.) in the secret: (\d)\.": lambda c, n: code.count(c) == int(n),
        r"At least two pegs are (.):.*": lambda c: code.count(c) >= 2,
        r"Of these marks, (.) explains (\d)\.": lambda c, n: min(code.count(c), 2) == int(n),
        r"A black means (.) in the right half\.": lambda c: c in code[2:],
        r"A white means (.) in the left half\.": lambda c: c in code[:2],
        r"No white, so (.) is (.*)": lambda c, place: at(place) == [c],
        r"One white, so neither (.) nor (.) is (.*)": lambda a, b, p: at(p)[0] not in (a, b),
        r"Two whites, so (.) is elsewhere and (.) is (.*)": lambda a, b, p: (
            a in code and at(p) == [b]
        ),
        r"So (.) or (.) is there.*": lambda a, b: a in code or b in code,
        r"So neither (.) nor (.) is there\.": lambda a, b: a not in code and b not in code,
    }
    for pattern, meaning in meanings.items():
        if found := re.fullmatch(pattern, sentence):
            return meaning(*found.groups())
    return None


def random_game(board, rng, length):
    secret = rng.choice(plain.secrets(board))
    guesses = rng.sample([guess for guess in plain.guesses(board) if guess != secret], length)
    return [(guess, plain.score(secret, guess)) for guess in guesses]


def test_a_guess_that_cannot_win_is_labelled_with_its_reason():
    advice = hint(["1122=1,1"])
    assert (advice.remaining, advice.guess, advice.can_win) == (208, "1134", False)
    secrets = plain.secrets(CLASSIC, [("1122", (1, 1))])
    worst = {g: max(map(len, plain.split(secrets, g).values())) for g in [*secrets, "1134"]}
    figures = [worst.pop("1134"), min(worst.values())]
    assert re.findall(r"\d+", str(advice.reasons[0])) == [*map(str, figures)]
    assert hint(["1122=1,1"], consistent=True).guess in secrets


@pytest.mark.parametrize("name", plain.COSTS)
def test_hints_follow_the_definition_after_any_rows(name):
    board, rng = Board(3, 5, blanks="guesses"), random.Random(3)
    for length in (1, 1, 1, 2, 2, 3):
        rows = random_game(board, rng, length)
        secrets, advice = plain.secrets(board, rows), hint(rows, board, strategy=name)
        assert advice.guess == plain.choose(name, secrets, plain.guesses(board))
        assert advice.can_win == (advice.guess in secrets) != bool(advice.reasons)


@pytest.mark.parametrize("board", [Board(4, 5), Board(4, 6, repeats=False), Board(5, 3)], ids=str)
def test_what_is_called_certain_is_true_of_every_secret(board):
    rng = random.Random(4)
    for length in [1, 2, 3] * 8:
        rows = random_game(board, rng, length)
        secrets, facts = (
            plain.secrets(board, rows),
            [*map(str, hint(rows, board, strategy="first").certain)],
        )
        for fact in facts:
            if colour := re.fullmatch(r"no other (.)", fact):
                assert len({re.sub(f"[^{colour[1]}]", ".", code) for code in secrets}) == 1
            else:
                assert all(holds(fact, code) for code in secrets), (rows, fact)
        absent = {f"no {s}" for s in board.symbols if s not in "".join(secrets)}
        assert len(secrets) == 1 or absent <= set(facts)


def test_facts_name_colours():
    advice = hint(["BBBB=0,0", "RRRR=1,0", "RBRB=1,0"], CLASSIC.with_colour_names())
    assert {"no blue", "red is 1st or 3rd"} <= set(map(str, advice.certain))


def test_five_whites_then_one_peg_is_a_contradiction():
    advice = hint(["12345=0,5", "21345=0,1"], Board(5, 8))
    assert (advice.remaining, advice.guess, advice.contradiction.suspects) == (0, None, (1, 2))


def test_suspects_and_corrections_are_the_smallest():
    board, rng, seen = Board(3, 4), random.Random(5), set()
    for _ in range(60):
        rows = [(g, rng.choice(board.replies[:-1])) for g in rng.sample(plain.guesses(board), 4)]
        found = hint(rows, board).contradiction
        assert bool(found) != bool(plain.secrets(board, rows))
        if not found:
            continue
        droppable = next(
            filter(
                None,
                (
                    [out for out in combinations(range(4), size) if fits_without(board, rows, out)]
                    for size in range(1, 5)
                ),
            )
        )
        assert found.wrong == len(droppable[0])
        assert set(found.suspects) == {row + 1 for out in droppable for row in out}
        for fix in found.corrections:
            mended = [(g, fix.replies.get(i, reply)) for i, (g, reply) in enumerate(rows, 1)]
            assert (len(fix.replies), fix.remaining) == (
                found.wrong,
                len(plain.secrets(board, mended)),
            )
        changes = [
            {
                i: plain.score(code, g)
                for i, (g, r) in enumerate(rows, 1)
                if plain.score(code, g) != r
            }
            for code in plain.secrets(board)
            if code not in dict(rows)
        ]
        if costs := [pegs_moved(rows, change) for change in changes if len(change) == found.wrong]:
            assert pegs_moved(rows, found.corrections[0].replies) == min(costs)
        seen.add(found.wrong)
    assert {1, 2} <= seen


def test_a_win_is_the_last_reply_to_be_doubted():
    found = hint(["1122=1,1", "1134=4,0"]).contradiction
    assert [fix.replies for fix in found.corrections] == [{1: (2, 0)}, {2: (3, 0)}]


def fits_without(board, rows, out):
    return plain.secrets(board, [row for index, row in enumerate(rows) if index not in out])


def pegs_moved(rows, change):
    """The holes of the replies that hold something else afterwards."""

    def holes(reply):
        return reply[0], reply[1], 3 - sum(reply)

    pairs = (zip(holes(rows[row - 1][1]), holes(new), strict=True) for row, new in change.items())
    return sum(max(0, after - before) for pair in pairs for before, after in pair)


def test_no_guess_follows_a_win():
    advice = hint(["1122=1,1", "1234=4,0"])
    assert (advice.solved, advice.guess, advice.remaining) == (True, None, 1)


def test_too_small_a_budget_samples_and_says_so():
    board, rows = Board(5, 8), ["11223=1,1"]
    advice = hint(rows, board, budget=1e-9)
    assert advice.sampled
    assert advice.guess in remaining(rows, board)
    assert "sample" in str(advice.reasons[0])
    assert not hint(rows, board, budget=600).sampled


@pytest.mark.parametrize(
    ("method", "palette", "secret", "guesses", "left"),
    [
        (
            "pairs",
            "BGPYOR",
            "YGPY",
            "BBBB BBGG BBPP BBYY GYPY GYYP YGPY",
            [625, 128, 36, 4, 2, 1, 1],
        ),
        ("two-colours", "BRGYOP", "GROB", "BBRR BBBB GGBG RYYY OOPO GROB", [96, 64, 6, 2, 1, 1]),
    ],
)
def test_the_worked_examples(method, palette, secret, guesses, left):
    board = Board(palette=read_palette(palette))
    turns = walk_through(method, secret, board)
    assert [board.write(turn.row.guess) for turn in turns] == guesses.split()
    assert [turn.remaining for turn in turns] == left


@pytest.mark.parametrize("method", ["pairs", "two-colours"])
def test_narration_is_true_and_hints_agree_with_it(method):
    for secret in random.Random(6).sample(plain.secrets(CLASSIC), 150):
        turns = walk_through(method, secret)
        for turn in turns:
            for sentence in map(str, turn.reading):
                if sentence.startswith("The colours are right"):
                    assert sorted(turn.row.guess) == sorted(secret)
                else:
                    assert holds(sentence, secret), (secret, sentence)
        assert hint([turn.row for turn in turns[:-1]], strategy=method).guess == secret


@pytest.mark.parametrize("method", ["pairs", "two-colours"])
def test_human_methods_finish_a_game_that_someone_else_began(method):
    board, rng = Board(4, 5), random.Random(7)
    for secret in rng.sample(plain.secrets(board), 25):
        rows = [(g, plain.score(secret, g)) for g in rng.sample(plain.guesses(board), 2)]
        while (guess := hint(rows, board, strategy=method).guess) and len(rows) < 15:
            rows.append((guess, plain.score(secret, guess)))
        assert guess is None


def test_the_adversary_keeps_the_most_secrets_and_never_lies():
    board, rng = Board(3, 4), random.Random(8)
    for _ in range(10):
        maker, rows = Maker(board, limit=board.size), []
        while not rows or rows[-1].reply != board.win:
            secrets = plain.secrets(board, rows)
            guess = rng.choice(secrets)
            rows.append(maker.answer(guess))
            assert len(plain.secrets(board, rows)) == max(
                map(len, plain.split(secrets, guess).values())
            )
            assert maker.reveal() in plain.secrets(board, rows)
        assert len(secrets) == 1
        with pytest.raises(InputError, match="already over"):
            maker.answer(guess)


def test_daily_codes_are_legal_and_never_change():
    days = [date.fromordinal(740_000 + offset) for offset in range(200)]
    for board in (BULLS_AND_COWS, Board(blanks="guesses")):
        codes = {daily_secret(day, board) for day in days}
        assert len(codes) > 150
        assert codes <= set(plain.secrets(board))
    assert daily_secret(date(2026, 3, 1)) == "5256"


def test_the_coach_counts_as_the_definition_does():
    board, secret = Board(3, 5), "452"
    rows = [(guess, plain.score(secret, guess)) for guess in ("111", "123", "245", "452")]
    remarks = coach(rows, board).remarks
    for index, remark in enumerate(remarks):
        before = plain.secrets(board, rows[:index])
        best = plain.choose("expected", before, plain.guesses(board))
        left = [
            len(plain.split(before, remark.row.guess)[plain.score(s, remark.row.guess)])
            for s in before
        ]
        assert (remark.before, remark.after) == (
            len(before),
            len(plain.secrets(board, rows[: index + 1])),
        )
        assert remark.expected == pytest.approx(sum(left) / len(before))
        assert remark.best == best
        assert remark.best_left == len(plain.split(before, best)[plain.score(secret, best)])
    assert [remark.ignored for remark in remarks] == [(), (1,), (), ()]


def test_luck_averages_to_nothing_and_skill_does_not_depend_on_it():
    board = Board(3, 4)
    games = {s: coach([("123", plain.score(s, "123"))], board) for s in plain.secrets(board)}
    assert sum(game.luck for game in games.values()) == pytest.approx(0)
    assert len({game.skill for game in games.values()}) == 1
    assert max(games, key=lambda secret: games[secret].luck) == "123"
    assert coach(["111=2,0"], board).skill < games["444"].skill


def test_the_coach_refuses_a_game_that_cannot_have_happened():
    with pytest.raises(ContradictionError):
        coach(["1111=1,0", "1111=2,0"])
    with pytest.raises(InputError, match="row 1"):
        coach(["1111=1,0"], secret="2222")


def test_the_library_takes_the_same_forms_everywhere():
    assert hint("1122=1,1").remaining == 208
    assert Maker(secret="g g r r").answer("GGRR") == ("2211", (4, 0))
    assert remaining(["RB=0,2"], Board(2, 2, palette=["red", "blue"])) == ["21"]
    assert daily_secret(datetime(2026, 3, 1, 5)) == daily_secret(date(2026, 3, 1))


@pytest.mark.parametrize(("guesses", "beaten"), [(["1234"], True), (["1111", "2222"], False)])
def test_a_maker_answers_nothing_after_a_win_or_the_last_row(guesses, beaten):
    maker = Maker(secret="1234", limit=2)
    for guess in guesses:
        assert not maker.is_over
        maker.answer(guess)
    assert (maker.is_over, maker.is_beaten) == (True, beaten)
    with pytest.raises(InputError, match="already over"):
        maker.answer("1234")


def test_passing_up_a_chance_to_win_costs_skill():
    board, opening = Board(2, 3), "11=0,0"
    two_left = [opening, "22=1,0"]
    assert remaining(two_left, board) == ["23", "32"]
    wasteful, best = (coach([*two_left, row], board).remarks[-1] for row in ("21=1,0", "32=0,2"))
    assert (wasteful.skill, best.skill) == (0.5, 1)
    assert "23 would have told as much, and had a chance to win." in wasteful.to_json()["text"]


def test_a_blank_cannot_win_even_if_it_fits_every_reply():
    board = Board(2, 2, blanks="guesses")
    last = coach(["11=0,0", "2_=1,0"], board).remarks[-1]
    assert (last.ignored, last.skill) == ((), 0)


def test_a_better_guess_is_never_shown_with_the_same_figure():
    assert told_apart(3.04, 3.01, places=1) == ("3.04", "3.01")
    assert told_apart(3.0, 3.0, places=1) == ("3.0", "3.0")
