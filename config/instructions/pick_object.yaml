include: [shared/common.yaml, shared/table.yaml]
name: pick up
example: pick up the banana

symbols:
  height: ["{value} cm", "{value} centimeters", "{value_words} centimeters"]
  command:
    - {text: "[pick up|lift|grab|lift up|raise] {picked}", when: not value, weight: 4}
    - {text: "[pick|lift] {picked} up", when: [not value, not origin]}
    - {text: "lift {bare} <away>", when: not value, weight: 2}
    - {text: "[grab|grasp] {picked} and [lift it|pick it up]", when: not value}
    - {text: "[lift|raise|pick up|lift up] {picked} [by|] <about> <height>", weight: 4}
    - "[grab|grasp|take] {picked} and [lift|raise] it <about> <height>"
  statement:
    - {text: "{subject} should be [picked up|lifted]", when: not value}
    - "{subject} [should|must] be [lifted|raised] <about> <height>"

  lift: "[pick|pickup|lift|raise|elevate|hoist|picking|lifting|raising]"
  up: "[up|straight up|upward|upwards|[up|] [in|into] the air|]"
  how_far: "[by|to|to a height of|] {height} [high|higher|<up>] [<from>|above {surface}|]"
  clause:
    - "<lift> [up|] {target} <up> [<from>|] [<how_far>|] <hold>"
    - "[grab|grasp|grip|seize|snag|pluck|grabbing|grasping|[take|get|grab] hold of] {target} [<from>|] <hold>"
    - "take {target} <hold>"
    - "[take|remove|get] {target} {source} {surface} <hold>"
    - "<taken> <and> <lift> it <up> [<from>|] [<how_far>|] <hold>"
    - "[move|bring] {target} [up|straight up|upward|upwards] <how_far> <hold>"
    - "[move|bring] {target} {height} [up|straight up|upward|upwards|higher] <hold>"
    - "[hold {target}|<taken> <and> hold it] {height} [high|up|in the air|[above|off] {surface}] [for {seconds}|]"
    - "{subject} <must> [picked up|lifted|raised] [<how_far>|] <hold>"
    - "{subject} <must> {height} [above|off] {surface} <hold>"
