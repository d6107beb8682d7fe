#!/bin/sh
# Trains weights from nothing into FOLDER/weights.txt, without a GPU. docs/training.md explains the stages.
# Usage: examples/retrain.sh FOLDER [SECONDS]
set -eu
folder=${1:?usage: examples/retrain.sh FOLDER [SECONDS]}
seconds=${2:-14400}

# stage PERCENT OPTIONS...
stage() {
    percent=$1
    shift
    cargo tune --out "$folder" --seconds $((seconds * percent / 100)) "$@"
}

stage 7 --untrained --rate 0.001
stage 20 --rate 0.0005 --entropy-bonus 0.005
stage 8 --rate 0.0002 --entropy-bonus 0.004
stage 20 --policy --rate 0.0006
stage 20 --reranker --rate 0.002
stage 10 --reranker --rate 0.0006
stage 15 --constants --work 1500
