# What pouring and transferring share. <cup> is the one that the robot holds.
symbols:
  cup:
    - {text: the <trait> mug, when: mug, weight: 20}
    - {text: the <trait> cup, weight: 2}
    - {text: the <trait> glass, when: not mug}
  plain: {text: "", when: [not trait, not mug]}  # where the cup may go unnamed
  water: [{text: water, weight: 4}, liquid]
  some_water:
    - {text: <about> <share> of the <water>, weight: 4}
    - {text: half the <water>, when: value=50, weight: 2}
    - {text: "[all|all of] the <water>", when: value=100, weight: 6}

words:
  object:
    - "[water|liquid|fluid|contents|content|volume|drink|h2o]"
    - "[volume|amount] of [the] [water|liquid]"
    - "what['s| is] [left]"
    - water level
    - "[water|liquid|fluid] [particles|volume|content]"
    - "[quantity|mass] of [the] [water|liquid]"
    - beverage
  stand_in: ["[drinking|] [cup|glass]", "[coffee|] mug", beaker, container, vessel]
  trait: {mug: ["[coffee|] mug"], narrow: [narrow, slim, slender, skinny, thin]}
  adjective:
    - "[first|source|original|initial|total|remaining|current|starting|available]"
  determiner: [some]
  other:
    - "[other|another|second|empty|receiving|target|destination|spare|neighboring|neighbouring]"
    - "[adjacent|nearby|next|beaker]"
    - "[different|separate|recipient|receiver|waiting|stationary|goal|output]"
  suffix:
    - "[next to|beside] it"
    - "[below|beneath|underneath] [it|]"
  pronoun: [that]
  verb:
    - "[pour|pours|poured|pouring|dump|dumped|dumping|tip|tipped|tipping|empty|emptied|emptying|drain|drained]"
    - "[spill|spills|spilled|spilt|decant|decanted|dispense|dispensed|discard|discarded|discharge]"
    - "[remove|removed|get rid of|dispose of|ditch|throw [away|out]|tip off|shed]"
    - "[release|released|expel|expelled|eject|eliminate|waste|evacuate|dumps|empties|drains|tips|removes|removing|draining|spilling|decanting]"
  implies: {100: [empty, emptied, emptying, drain, drained]}
  transfer:
    - "[transfer|transfers|transferred|transferring|split|divide|across|distribute]"
    - "between the [two] [cups|glasses]"
    - "[across|between|among] [both|the two|two] [cups|glasses|containers]"
  fill: [fill, filling]
  hint:
    - take hold of
    - "[grab|grasp|grip|take|pick|pick up|lift|raise|hold|use|using|tilt|tilting|tip|tipping|let]"
    - "[release|released|eject|eliminate|waste|remove|removed|removes|removing|ditch|discard|discarded|throw [away|out]|get rid of|dispose of]"
  move:
    - "[share|put|place|add|give|send|pass|deliver|go|goes]"
    - "[flow|run]"
    - "[carry|carried|transport|transported|convey|conveyed|relocate|relocated|introduce|added|delivered|shifted]"
    - "[supply|feed]"
  more:
    - "[out|off|away|gone|empty|emptied|drained|poured|spilled|spilt|dumped|removed|discarded]"
    - "[lose|loses|lost|has lost|has left|get rid of|dispose of|discard|dump|spill|remove|drain|throw [away|out]|comes out|has come out]"
    - "[reduce|lower|decrease|cut]"
    - "[on|onto] the [floor|ground]"
    - "[waste|wasted|released|expelled|eliminate]"
  fully:
    - "[all|everything|every [last] [drop|bit]|the [whole] lot|the whole thing|to the last drop|dry]"
    - "[the] [whole|entire]"
    - "[until|till|so] [there's|there is|] [nothing|none|no water|no liquid|not a drop] [is left|'s left|remains|left]"
    - "leaving [nothing|none]"
    - "[until|till|so] [it|the cup|the glass|the mug] [has|holds|contains] [nothing|no water|no liquid] [left|] [in it|]"
  way: ["[of] the way", way, with, worth, "[portion|share|fraction]"]
  amount: {50: [evenly, equally]}
  to: [into, in to, onto, "[over|across|on] [to|into]"]
  from: [out of, out from, "outside [of|]"]
  in: [in, inside, "[contained|held|[that is|that's] contained] [in|inside]", within]
  until: ["[until|till|til|up until|so|so that|such that]", "[and] [stop|stopping] [when|once]", "to the point [where|that]"]
  keep: ["[to] [leave|keep|save|retain]", leaving, keeping, saving, retaining, hold back, reserve]
  remains: [in reserve, left, left over, remain, remains, remaining, stay, stays, behind, still, keeps, retains, "'s left"]
  except: ["[all|everything] [but|except [for]]", "except [for]", apart from, down to]
  rest: ["the [rest|remainder] [of it|of the water|]"]
  holds: [holds, has, contains, contain, gets, receives, receive, has received, "[should|must] [hold|have|get]", "[ends|end|ending] up [with|holding]"]
  receives: [gets, receives, receive, has received, "[should|must] get"]
  goal: ["[should|must] [hold|have|get]"]
  is: [has been, have been, has gone]
  full: [full, filled, too full, overfull]
  filler:
    - "by [volume|mass|weight]"
    - ", [amount|ratio|fraction|percentage|share|proportion|target amount] [:|=|of|]"
    - "[do|perform] a"
  partly: [most, mostly, some of, "[almost|nearly] [all|everything]"]
  several: [cups, glasses, mugs]
