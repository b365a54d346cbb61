include: [shared/common.yaml, shared/table.yaml]
name: pour from
example: pour half of the water from the mug into the blue bowl

symbols:
  some_water:
    - {text: "[the|some|] water", when: not value}
    - {text: <about> <share> of the water, weight: 4}
    - {text: half the water, when: value=50, weight: 2}
    - {text: "[all|all of] the water", when: value=100, weight: 6}
  command:
    - {text: "[pour|pour|transfer] <some_water> [from|out of] {target} into {destination}", weight: 5}
    - {text: "[pick up|grab|take] {picked} and pour <some_water> into {placed}", weight: 2}
  statement: "<some_water> [should|must|needs to] be poured from {target} into {destination}"

  pour: "[{pour}|{empty}] [out|]"
  move: "[transfer|transferring|move|put|add]"
  water: "[{share} [of|]|some|] [the|its|] {water}"
  out_of: "[from|out of|in|of] {target}"
  into: "[into|in to|to] {destination}"
  clause:
    - "[<pour>|<move>] <water> [out|] [<out_of>|] <into> <hold>"
    - "<pour> <water> [from|out of] {target} in {destination} <hold>"
    - "[<pour>|<move>] <water> <into> [from|out of] {target} <hold>"
    - "<pour> {share} [of it|] [[from|out of] {target}|] <into> <hold>"
    - "<pour> [from|out of] {target} <into> <hold>"
    - "<pour> [{share} [of|]|] {vessel} [out|] <into> <hold>"
    - "<grab> {target} [up|] <and> <pour> <water> [from it|] <into> <hold>"
    - "<grab> {vessel} [up|] <and> <pour> [{share} [of it|]|it|] <into> <hold>"
    - "<water> <must> [poured|transferred] [from|out of] {target} <into> <hold>"

words:
  pour: [pour, pouring, tip, decant, dump]
  empty: [empty, emptying, drain]
  all: [all, everything]
