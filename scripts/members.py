"""The public members of each class, and of each result whose class has no public name.

A key is where the class lives in `lastmatch`. `__init__` marks a class that users may call.
"""

#: Optional arguments that came after a name was released. Each is pinned on a line of its own.
ADDED_ARGUMENTS = {
    **{f"lastmatch.{name}": "parameters heaps turn" for name in ("solve", "explain", "review")},
    **{f"lastmatch.{name}": "parameters heaps" for name in ("bot", "game")},
    "lastmatch.discover.discover": "grundy parameters",
    "lastmatch.discover.verify": "parameters",
    "lastmatch.discover.Discovery.python": "unproved",
    "lastmatch.discover.Discovery.loses": "parameters",
    "lastmatch.discover.Discovery.move": "parameters",
    "lastmatch.sweep.sweep": "parameters",
    "lastmatch.heaps.period": "misere",
    "lastmatch.HeapsBoard.__init__": "beside",
    "lastmatch.mastermind.coach": "strategy consistent hinted",
    "lastmatch.mastermind.Board.__init__": "initials",
}

MEMBERS = {
    "Advice": "__init__",
    "Board": "to_json lines",
    "Bot": "move",
    "core.play.bots.BotMove": "guessing",
    "Budget": "__init__ check",
    "Claim": "outcome grundy length basis score",
    "Edge": "__init__",
    "Explanation": "verdict steps render to_json",
    "Game": """name misere impartial sides parse format options moves move start position is_over
        ending allows with_turn theorem winning_options is_small is_beyond_search parts canonical
        rules goal describe why_lost explain board taps random_start random_option stall
        move_prompt parse_move whose_turn why_illegal in_words pictured_goal why_over all_taps
        own_search options_of_value presets loopy""",
    "GraphBoard": "__init__",
    "GridBoard": "__init__",
    "HeapGame": "check",
    "HeapsBoard": "__init__ cell",
    "Message": "render",
    "Mistake": "ply before played better all_moves_listed why threw cost to_json",
    "Move": "to notation text to_json",
    "Preset": "__init__",
    "Review": "game misere mistakes lost_at loser unjudged summary costs repeated to_json",
    "RowBoard": "__init__",
    "Square": "__init__",
    "Strip": "__init__",
    "StripCell": "__init__",
    "Table": "__init__",
    "TextBoard": "__init__",
    "Verdict": """game position misere outcome grundy basis winning_moves all_moves_listed length
        note score best_moves to_json""",
    "Vertex": "__init__",
    "chance.simulation.Simulation": "games counts rounds",
    "chance.chinos.Chinos": """__init__ version coins draws calls legal_replies score paper_strategy
        scores best_answer best_opening minimax play""",
    "chance.chinos.minimax.Minimax": "objective value opening answer",
    "chance.chinos.rounds.Round": "call legal reply",
    "chance.dice.Die": "__init__ faces odds one_step_reply best_replies simulate",
    "chance.dice.Field": "__init__ sides dice pure_equilibria cycles",
    "chance.dice.die.Odds": "win tie loss margin payoff",
    "chance.dice.replies.OneStep": "die raised lowered margin",
    "chance.dice.replies.BestReplies": "margin count",
    "chance.penney.Race": "__init__ words heads odds lengths best_replies correlation simulate",
    "chance.penney.race.Odds": "chances mean variance mean_given_winner",
    "chance.penney.race.Replies": "words chance",
    "chance.ruin.Ruin": "__init__ stacks odds icm corrected_icm simulate",
    "chance.ruin.finish.Finish": "orders places prizes",
    "chance.ruin.finish.Odds": "method error mean_first_exit mean_total mean_if_wins mean_if_loses",
    "discover.results.discovery.Discovery": """game misere variables status rule method checked_to
        how_to_move loses move python certificate smtlib render to_json parameters grundy
        grundy_formula proved_part cpp report graphviz walnut""",
    "discover.results.judgement.Judgement": """status counterexample parameters rule method
        certificate render to_json report graphviz walnut""",
    "discover.results.verification.Verification": "valid rule reason render to_json",
    "discover.evolution.report.Evolution": """game misere formula status rising positions fitness
        violations checked_to counterexample note seed runs render to_json""",
    "heaps.Cut": "__init__",
    "heaps.Octal": "__init__",
    "heaps.Quotient": """game status order losing preperiod period checked_to tame generators
        relations losing_classes certificate class_of heaps to_json""",
    "heaps.Subtraction": "__init__",
    "heaps.Period": """game status preperiod period saltus checked_to criterion note headline
        to_json""",
    "heaps.Table": """game misere to basis values losing density largest losing_heaps records
        residues summary""",
    "mastermind.Board": "__init__ pegs colours repeats blanks palette size to_json",
    "mastermind.Coaching": "skill luck remarks summary to_json",
    "mastermind.advice.coaching.Remark": """row before after expected best best_expected best_left
        skill luck sampled can_win ignored learned advised best_wins""",
    "mastermind.Hint": """remaining secrets guess can_win solved sampled headline reasons certain
        contradiction to_json""",
    "mastermind.advice.contradiction.Contradiction": "wrong suspects corrections",
    "mastermind.advice.contradiction.Correction": "replies remaining",
    "mastermind.Improvement": "tree optimal lower_bound seconds message to_json",
    "mastermind.TreeCheck": "total worst histogram consistent message to_json",
    "mastermind.Reply": "black white",
    "mastermind.Row": "guess reply to_json",
    "mastermind.Tree": "name board first total mean worst stored histogram play summary to_json",
    "puzzles.checkers.Puzzle": """__init__ black white start goal length count gaps board_after
        solutions""",
    "puzzles.checkers.hints.Hint": "board move distance wasted",
    "puzzles.mahjong.Hand": """__init__ tiles available deficiency shanten nearest missing discards
        declared""",
    "puzzles.mahjong.hand.Discard": "tile deficiency improving count chance",
    "sweep.Summary": "command games ran counts records open_count open errors to_json",
    "teach.Worksheets": "kind seed codes paper lang pdf key_pdf save",
    "values.Value": """left right winner stops temperature mean is_number is_nimber is_infinitesimal
        triple cool atomic_weight thermograph confused_with latex""",
    "values.thermograph.Thermograph": "left_wall right_wall stops plot",
    "values.Evaluator": "__init__ value",
    "values.Region": "__init__ text value",
    "values.Valued": "regions position_value side_names",
}
