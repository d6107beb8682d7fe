#!/bin/sh
# Trains weights from nothing into FOLDER/weights.txt, without a GPU. docs/training.md explains the stages.
# Usage: examples/retrain.sh FOLDER [SECONDS]
set -eu
folder=${1:?usage: examples/retrain.sh FOLDER [SECONDS]}
seconds=${2:-9000}

# stage PERCENT OPTIONS...
stage() {
    percent=$1
    shift
    cargo arena tune --out "$folder" --seconds $((seconds * percent / 100)) "$@"
}

stage 10 --untrained --rate 0.001
stage 30 --rate 0.0005 --entropy-bonus 0.005
stage 10 --rate 0.0002 --entropy-bonus 0.004
stage 30 --policy --rate 0.0006
stage 20 --constants --work 1500
