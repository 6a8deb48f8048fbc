"""Chutes and Ladders, modelled the way a Storm user would: one step a turn.

Usage: python storm_chutes.py PLAYERS share|bump GMMXX|EIGEN|NATIVE|TOPOLOGICAL   (needs stormpy 2)
"""

import json
import sys
import tempfile
import time

import stormpy
import stormpy.environments

JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100,
         16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}  # fmt: skip


def bumps(others, end):
    """Each piece in the unbroken row that ends on `end` goes one space back, and rests there."""
    for other in others:
        in_row, row = [], []
        for space in range(end, max(0, end - len(others)), -1):
            in_row.append(" & ".join([f"p{other}={space}", *row]))
            row.append("(" + " | ".join(f"p{third}={space}" for third in others if third != other) + ")")
        yield f"(p{other}'=({' | '.join(in_row)}) ? p{other}-1 : p{other})"


def model(players, bumping):
    seats = range(players)
    lines = ["dtmc", "formula over = " + " | ".join(f"p{i}=100" for i in seats) + ";", "module game"]
    lines += [f"p{i} : [0..100] init 0;" for i in seats] + [f"t : [0..{players}] init 0;"]
    for i in seats:
        others = [j for j in seats if j != i and bumping]
        for at in range(100):
            if at not in JUMPS or bumping:  # a bumped piece may rest on a jump
                ends = [at if at + d > 100 else JUMPS.get(at + d, at + d) for d in range(1, 7)]
                moves = " + ".join(
                    "1/6:" + "&".join([f"(p{i}'={end})&(t'={(i + 1) % players})", *bumps(others, end)])
                    for end in ends
                )
                lines.append(f"[] t={i} & p{i}={at} & !over -> {moves};")
    lines += ["[] over -> true;", "endmodule", 'rewards "turns" !over : 1; endrewards']
    return "\n".join([*lines, 'label "over" = over;', 'label "first" = p0=100;'])


def main(players, occupied, solver):
    began = time.perf_counter()
    with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(model(players, occupied == "bump"))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    queries = stormpy.parse_properties('P=? [F "first"]; R=? [F "over"]', program)
    chain = stormpy.build_model(program, queries)
    built = time.perf_counter()
    env = stormpy.Environment()
    env.solver().set_linear_equation_solver_type(getattr(stormpy.environments.EquationSolverType, solver))
    first, turns = (
        stormpy.model_checking(chain, query, environment=env)[chain.initial_states[0]] for query in queries
    )
    seconds = {"build_s": round(built - began, 2), "solve_s": round(time.perf_counter() - built, 2)}
    print(json.dumps({"states": chain.nr_states, "first": float(first), "turns": float(turns), **seconds}))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2], sys.argv[3])
