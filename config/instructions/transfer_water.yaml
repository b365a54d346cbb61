include: [shared/common.yaml, shared/water.yaml]
name: transfer water
example: transfer half of the water to the other cup
reader: liquid

symbols:
  transfer: [{text: transfer, weight: 3}, {text: pour, weight: 2}, move, put]
  receiver: [{text: "the other [cup|glass]", weight: 3}, "the [empty|second] [cup|glass]", the beaker]
  command:
    - {text: "<transfer> <some_water> from <cup> [to|into] <receiver>", weight: 6}
    - {text: "<plain><transfer> <some_water> [to|into] [<receiver>|the cup]", weight: 4}
    - "[grab|grasp|take] <cup> and [pour|transfer] <some_water> into <receiver>"
    - {text: "empty <cup> into <receiver>", when: value=100, weight: 3}
  statement: "<some_water> [should|must|needs to] be [transferred|poured] from <cup> into <receiver>"

words:
  trait:
    tall: [taller]
    short: [shorter]
    wide: [wider]
    narrow: [narrower]
    small: [small, smaller, little]
    large: [large, larger, big, bigger]
