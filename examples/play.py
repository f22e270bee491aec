"""Three bots play one game through ctypes: python3 play.py [path/to/libgofish.so]"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_int, c_uint64, c_void_p

PLAYERS = 3
SEED = c_uint64(2024)
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Ask(ctypes.Structure):
    _fields_ = (("target", c_int), ("rank", c_int))


class Result(ctypes.Structure):
    _fields_ = (
        ("reason", c_int),
        ("winner_count", c_int),
        ("won", c_int * 6),
        ("book_counts", c_int * 6),
    )


def main(library: str) -> None:
    lib = ctypes.CDLL(library)
    lib.gofish_strerror.restype = c_char_p

    def must(status: int) -> None:
        if status != 0:
            raise RuntimeError(lib.gofish_strerror(status).decode())

    rules, game = c_void_p(), c_void_p()
    must(lib.gofish_rules_new(b"bicycle", PLAYERS, byref(rules)))
    must(lib.gofish_game_new(rules, SEED, byref(game)))
    lib.gofish_rules_free(rules)

    mover, ask, result = c_int(), Ask(), Result()
    while lib.gofish_game_turn(game, byref(mover)) == 0:
        must(lib.gofish_game_bot_ask(game, b"random", SEED, byref(ask)))
        print(f"Seat {mover.value} asks seat {ask.target} for {RANKS[ask.rank]}")
        must(lib.gofish_game_ask(game, ask.target, ask.rank))
    must(lib.gofish_game_result(game, byref(result)))
    lib.gofish_game_free(game)

    for seat in range(PLAYERS):
        verdict = " and wins" if result.won[seat] else ""
        print(f"Seat {seat} has {result.book_counts[seat]} books{verdict}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "libgofish.so.0")
