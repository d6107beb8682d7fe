"""Tunes a parameter of another bot with Optuna. Each trial is one run of `bench`.

pip install optuna
cargo build --release
python3 examples/optuna_study.py --trials 30 --seeds fresh:50
"""

import argparse
import csv
import math
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import optuna

EXAMPLES = Path(__file__).resolve().parent


def bot_command(trial: optuna.Trial) -> list[str]:
    """Starts the Python starter with the trial's FULL. Put your own bot here."""
    full = trial.suggest_int("full", 2, 1000)
    code = f"import starter; starter.FULL = {full}; starter.main()"
    return ["env", f"PYTHONPATH={EXAMPLES}", sys.executable, "-B", "-c", code]


def log_odds(score: float) -> float:
    return math.log(max(score, 1) / max(2000 - score, 1))


def mean_log_odds(arena: str, seeds: str, bot: list[str]) -> float:
    """Plays the seeds on keyed dice, so that every trial meets the same luck."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "trial.csv")
        bench = [arena, "bench", "--seeds", seeds, "--dice", "1", "--out", str(out)]
        subprocess.run(
            [*bench, "--exec", shlex.join(bot)], check=True, stdout=subprocess.DEVNULL
        )
        with out.open(newline="", encoding="utf-8") as file:
            scores = [float(row["score"]) for row in csv.DictReader(file)]
    return statistics.fmean(map(log_odds, scores))


def main() -> None:
    parser = argparse.ArgumentParser(description="Tunes a bot's parameter.")
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--seeds", default="fresh:50", help="as for bench")
    parser.add_argument("--arena", default="target/release/wargame-arena")
    options = parser.parse_args()

    sampler = optuna.samplers.TPESampler(seed=1)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(
        lambda trial: mean_log_odds(options.arena, options.seeds, bot_command(trial)),
        n_trials=options.trials,
    )
    print(f"Best: {study.best_params}, with mean log odds {study.best_value:.3f}")


if __name__ == "__main__":
    main()
