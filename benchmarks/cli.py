"""Every command on a small input, where start-up is most of the time."""

from benchmarks.bench import INSTRUCTION, Bench
from benchmarks.cases import Case, measure, write_bottle

CASES = (
    Case("--help", repeats=5, target="help"),
    Case("inspect {small}", repeats=5, target="inspect"),
    Case(f'parse "{INSTRUCTION}"'),
    Case("generate --task open_drawer -n 1 --out {out}", repeats=3, target="one_by_task"),
    Case(f'generate "{INSTRUCTION}" -n 1 --out {{out}}', repeats=3, target="one_by_text"),
    Case('generate "put the banana in the blue bowl" --clutter 5 -n 1 --out {out}', repeats=3),
    Case("demos --task pickup_object -n 20 --seed {seed} --out {demos}"),
    Case("augment {demos} --actions-per-scene 2 --goals any --out {out}"),
    Case("verify {small} --engine mujoco"),
    Case("verify {small} --from-labels"),
    Case("verify {small} --engine physx"),
    Case("export {small} --format arnold --out {arnold}"),
    Case("export {small} --format usd --out {out}"),
    Case("export {small} --format lerobot --resolution 64 --fps 5 --out {out}"),
    Case("export {small} --format rlbench --resolution 64 --fps 5 --out {out}"),
    Case("import {arnold} --out {out}"),
    Case("picture {small} -n 1"),
    Case("report {small} -n 1"),
    Case("assets add {bottle} --kind bottle --units m --up z --out {out}"),
    Case("assets add {bottle} --kind object --units m --up z --out {out}"),
    Case("train {demos} --shape-steps 10 --scene-steps 10 --action-steps 10 --out {out}"),
    Case("evaluate {demos} --task pickup_object --attempts 20 --out {out}"),
    Case("agent train {arnold} --steps 20 --out {agent}", items=20),
    Case("agent eval {agent} -n 1", items=8),
    Case("commands -n 1860 --out {out}/pairs.jsonl", items=1860),
    Case("command-model -n 16 --test-count 2 --epochs 1"),
    Case("doctor"),
)

if __name__ == "__main__":
    bench = Bench.from_arguments()
    bottle = write_bottle(bench.new_folder() / "bottle.obj", sides=24, rings=11)
    measure(bench, "The command line, small inputs", CASES, bottle=bottle)
