"""Stands between a tester and a player, and holds back each answer as a slow harness would.

python3 examples/relay.py 3 target/release/wargame
"""

import argparse
import os
import subprocess
import sys
import time

PIPE_SIZE = 1 << 16


def main() -> int:
    parser = argparse.ArgumentParser(description="Delays each answer of a player.")
    parser.add_argument("milliseconds", type=float, help="the delay")
    parser.add_argument("program", help="the player")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="its arguments")
    options = parser.parse_args()

    command = [options.program, *options.arguments]
    try:
        player = subprocess.Popen(command, stdout=subprocess.PIPE)
    except OSError as error:
        parser.exit(127, f"relay.py: {error}\n")
    assert player.stdout is not None
    while answer := os.read(player.stdout.fileno(), PIPE_SIZE):
        time.sleep(options.milliseconds / 1000)
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()
    return player.wait()


if __name__ == "__main__":
    sys.exit(main())
