"""A player for `gofish sim`, with no library. docs/arena.md has the protocol.

It asks for a rank that a player is known to hold, if it can.

    gofish sim --players "python3 arena_bot.py,random" --games 10000
"""

import random
import sys


def main() -> None:
    known: set[str] = set()
    for line in sys.stdin:
        match line.split():
            case ["game", _seat, seed, *_rules]:
                known.clear()
                random.seed(int(seed))
                # Without `flush` an answer stays in a buffer, and comes too late.
                print("ready", flush=True)
            case ["hit" | "missed", seat, target, rank, *_cards]:
                known.add(f"{seat}:{rank}")
                known.discard(f"{target}:{rank}")
            case ["booked", seat, rank, *_cards]:
                known.discard(f"{seat}:{rank}")
            case ["ask", *legal]:
                sure_hits = [ask for ask in legal if ask in known]
                print(random.choice(sure_hits or legal), flush=True)


if __name__ == "__main__":
    main()
