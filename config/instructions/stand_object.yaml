include: [shared/common.yaml, shared/table.yaml]
name: stand up
example: stand the can up

symbols:
  command:
    - {text: "stand {target} [up|upright]", weight: 3}
    - {text: "stand up {target}", weight: 2}
    - {text: "[set|place|put] {target} upright", weight: 2}
    - "[pick up|grab|take] {target} and [stand it up|set it upright|set it down upright]"
  statement: "{target} [should|must|needs to] be [stood up|set upright]"

  upright: "[back|] [upright|[the|] right [way|side] up|vertically|vertical|on its base]"
  lying: "[[that is|which is|that's|] lying [down|on its side|on {surface}]|[that|which] [fell|has fallen] over|]"
  stood: "[[back|] up [straight|]|<upright>] [again|on {surface}|]"
  clause:
    - "[stand|standing] {target} <lying> <stood>"
    - "[stand up {target}|stand upright {target}|right {subject}] <lying>"
    - "[set|place|put|turn|setting|placing] {target} <lying> [down|] <upright> [again|on {surface}|]"
    - "<grab> {target} <lying> [up|] <and> [stand it <stood>|[set|place|put|turn] it [down|] <upright>]"
    - "{subject} <must> [stood up|standing [up|upright]|[set|stood|placed|] <upright>]"
