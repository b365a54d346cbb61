# What opening and closing a drawer share.
symbols:
  furniture: [{text: dresser, weight: 3}, chest, chest of drawers]
  drawer:
    - {text: the <part> drawer, when: not trait, weight: 6}
    - {text: "the {part} dresser [drawer]", when: not trait}
    - {text: the <part> drawer of the <trait> <furniture>, when: part, weight: 2}
    - {text: "[the|a] drawer of the <trait> <furniture>", when: not part}
    - {text: "the <trait> dresser's {part} drawer", weight: 0.5}

words:
  object:
    - "[drawer|drawers|one of the drawers|a third drawer]"
    - "[dresser|chest] draw"
    - "one of the dresser's drawers"
    - "[sliding|pull out] drawer"
    - compartment
  stand_in: [dresser, "[chest|set] of drawers", bureau, commode]
  holder: [chest, cabinet, unit, furniture]
  part:
    middle: [middle, mid, center, centre, central]
  move: ["[slide|slides|sliding|slid|roll|glide|scoot|slip]"]
  less: [into, inside]
  several: [drawers, a third drawer, "a [fourth|fifth] drawer"]
  loose: [compartment]
