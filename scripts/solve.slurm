#!/usr/bin/env bash
#SBATCH --job-name=reftool
#SBATCH --output=reftool-%A-%a.log
#SBATCH --requeue
#
# Solves one shard of a set in each task of a job array. A task that is killed resumes when it runs again.
#
#   sbatch --array=1-8 --cpus-per-task=16 scripts/solve.slurm SET.jsonl SHARD_DIR [options of reftool solve]
#   reftool merge SHARD_DIR/shard-*.jsonl --out SET.jsonl
#
# To repeat one task, name the full count: sbatch --array=3 --export=ALL,SHARDS=8 ...
# REFTOOL_COMMAND=hunt searches one round of a hunt instead, and takes the options of reftool hunt.
# REFTOOL names the command, if it is not on the PATH.
set -euo pipefail

set_file=${1:?name the instance set}
shard_dir=${2:?name a folder for the shards}
shift 2
index=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}

exec "${REFTOOL:-reftool}" "${REFTOOL_COMMAND:-solve}" "$set_file" \
  --shard "$index/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --out "$shard_dir/shard-$index.jsonl" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
