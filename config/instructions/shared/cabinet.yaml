# What opening and closing a cabinet share.
symbols:
  furniture: [{text: cabinet, weight: 4}, cupboard, {text: closet, weight: 0.5}]
  door:
    - {text: "the <trait> <furniture> [door]", when: not part, weight: 3}
    - {text: the door of the <trait> <furniture>, when: not part}
    - {text: "the {part} <furniture> [door]", when: not trait, weight: 3}
    - {text: "the {part} door of the <trait> <furniture>", weight: 2}
    - {text: "the <trait> <furniture>'s {part} door", weight: 0.5}

words:
  object: [door, doors, "one of the [cabinet|cupboard|] doors"]
  loose: [door, doors]
  stand_in: [cabinet, cupboard, closet, wardrobe]
  holder: [unit, furniture]
  part:
    left: ["left [hand] side of the"]
    right: ["right [hand] side of the"]
  amount: {100: [a right angle]}
  move: [swing, swung, swinging, rotate, turn, pivot, swivel]
  several: [doors, cabinets, cupboards]
  adjective: [hinged, floor standing]
  filler: ["[on|about|around] [its|the] [hinge|hinges]", "['s|] [hinge|joint|] angle [of]"]
  more: ["opening angle [of]"]
  to: ["to a [hinge|joint] angle of"]
