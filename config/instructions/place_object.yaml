include: [shared/common.yaml, shared/table.yaml]
name: place
example: put the banana in the blue bowl

symbols:
  where:
    - {text: "[on|on|on top of|onto]", when: relation=on}
    - {text: "[in|in|into|inside]", when: relation=in}
    - {text: "[next to|beside]", when: relation=beside}
    - {text: "[to the|to the|on the|] left of", when: relation=left}
    - {text: "[to the|to the|on the|] right of", when: relation=right}
    - {text: in front of, when: relation=front}
    - {text: behind, when: relation=behind}
  command:
    - {text: "[put|put|place|place|set] {target} <where> {destination}", weight: 5}
    - {text: "[pick up|grab|take] {picked} and [put|place|set] it <where> {placed}", weight: 3}
    - {text: "take {bare} <away> and [put|place] it <where> {placed}", weight: 5}
    - {text: "move {target} onto {destination}", when: relation=on}
    - {text: "move {target} into {destination}", when: relation=in}
    - {text: "move {target} <where> {destination}", when: [not relation=on, not relation=in]}
    - {text: "[take|take|remove] {bare} <away>", when: not destination}
  statement:
    - "{subject} [should|must|needs to] be [put|placed] <where> {destination}"
    - {text: "{bare} should be taken <away>", when: not destination}

  move: "[move|moving|transfer|bring|carry|relocate|shift]"
  to: "[[to|] {relation} {destination}|{onto} {destination}|to {flat}]"
  it: "[it|{again}]"
  clause:
    - "{put} [down|] {target} [<from>|] [down|] [{relation}|{onto}] {destination}"
    - "{put} {target} [<from>|] [down|] on {support} {relation} {destination}"
    - "<move> {target} [<from>|] [over|] <to>"
    - "[take|lift|get] {target} [<from>|] {onto} {destination}"
    - "take {target} [<from>|] to {flat}"
    - "[stack|stacking] {target} [<from>|] {atop} {destination}"
    - "insert {target} [<from>|] {inside} {destination}"
    - "[<taken>|remove {target} <from>|take out {target} <from>] [<and>|to] <then_put>"
    - "[take|remove|taking|removing|take out|unload] {target} <from>"
    - "{subject} [<must> [put|placed|set|moved|]|goes|belongs|should go] [{relation}|{onto}] {destination}"
    - "{subject} <must> [taken|removed] <from>"
    - "[i|we] [want|need|would like|'d like] {subject} [put|placed|] [{relation}|{onto}] {destination}"
  then_put:
    - "{put} [<it>|] [down|] [{relation}|{onto}] {destination}"
    - "<move> <it> [over|] <to>"
    - "{put} [<it>|] [down|] on {support} {relation} {destination}"
    - "stack <it> {atop} {destination}"

words:
  put: [put, place, set, position, deposit, putting, placing, setting]
