from itertools import product

import pytest

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import DONE, Code
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.shapes import making
from lastmatch.discover.terms.evaluation import MEANINGS, evaluator
from lastmatch.discover.terms.tree import Op, apply, name
from lastmatch.native.running import zeros

OF_ONE = {Op.ABS, Op.TWOS, Op.ODD_PART, Op.BIT_LENGTH, Op.BIT_COUNT, Op.ISQRT, Op.LEAST_FACTOR}
OF_ONE |= {Op.FACTOR_COUNT, Op.IS_PRIME, Op.IS_SQUARE}
LEFT_OUT = {Op.NOT, Op.PRIME_COUNT, Op.LEAST_FIBONACCI, Op.ALONG_RAY}


@pytest.mark.parametrize("op", [op for op in MEANINGS if op not in LEFT_OUT])
def test_machine_code_gives_each_operation_its_meaning(op):
    x, y, code = name("x"), name("y"), Code()
    term = apply(op, x) if op in OF_ONE else apply(op, x, y)
    with code.count(x, -9, 50), code.count(y, -3, 9):
        value = apply(Op.IF, term, 1, 0) if term.is_condition else term
        code.store(name("out"), (x + 9) * 13 + y + 3, value)
    out, expected = zeros(8 * 60 * 13), evaluator(term)
    program = code.program()
    inputs = {"out": out, **factor_inputs(program, 30, Budget(60))}
    assert program.run(inputs, Budget(60), making(1)) == DONE
    pairs = product(range(-9, 51), range(-3, 10))
    assert [*memoryview(out).cast("q")[: 60 * 13]] == [expected({"x": p, "y": q}) for p, q in pairs]
