"""The commands that grow with their input, on large ones and on unseen objects and rooms."""

import json
import shutil

from benchmarks.bench import LISTED, UNSEEN, Bench, lengthen
from benchmarks.cases import Case, measure, write_bottle
from dynscene_ext.tasks import TASKS


def main(bench: Bench) -> None:
    long = shutil.copytree(bench.small_run, bench.new_folder(), dirs_exist_ok=True)
    lengthen(long)
    attempts = (bench.small_run / "episodes.jsonl").read_text().splitlines()
    texts = [json.loads(line)["instruction"] for line in attempts] * bench.sized(125)
    pairs, sides = bench.sized(1_000_000), bench.sized(500, least=24)
    bottle = write_bottle(bench.new_folder() / "bottle.obj", sides, rings=200)
    steps = bench.sized(200)
    unseen = f"{' '.join(UNSEEN)} --seed {{seed}}"
    cases = (
        Case(f"generate --task all -n {bench.sized(6)} {unseen} --start generated --out {{run}}"),
        Case("augment {run} --actions-per-scene 2 --out {out}"),
        Case("verify {run} --engine mujoco"),
        Case("verify {run} --engine physx"),
        Case("export {run} --format usd --out {out}"),
        Case("export {run} --format arnold --out {arnold}"),
        Case("import {arnold} --split novel_object --out {out}"),
        Case(f"generate --task all -n {bench.sized(6)} --seed {{seed}} --out {{seen}}"),
        Case("export {seen} --format arnold --out {arnold}"),
        Case(f"agent train {{arnold}} --steps {steps} --out {{agent}}", steps),
        Case("agent eval {agent} --scenes {run}", len(TASKS) * bench.sized(6)),
        Case("report {run} -n 6"),
        Case("assets add {dense_bottle} --kind bottle --units m --up z --out {own}", sides * 400),
        Case("generate --task pickup_object -n 1 --assets {own} --seed {seed} --out {own_run}"),
        Case("export {own_run} --format arnold --resolution 512 --out {out}"),
        Case("export {own_run} --format lerobot --resolution 320x240 --out {out}"),
        Case("export {own_run} --format rlbench --resolution 256 --fps 5 --out {out}"),
        Case("inspect {long_run}", LISTED),
        Case("parse -", len(texts), stdin="\n".join(texts)),
        Case(f"commands -n {pairs} --seed {{seed}} --out {{out}}/pairs.jsonl", pairs),
    )
    measure(bench, "The command line, large inputs", cases, long_run=long, dense_bottle=bottle)


if __name__ == "__main__":
    main(Bench.from_arguments())
