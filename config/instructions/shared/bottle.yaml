# The bottle, for lifting and turning.
words:
  object: [bottle, bottles, flask, object, item, water bottle, bottle of water]
  contents: [water bottle, bottle of water]
  trait: {slim: [slim, narrow, slender, skinny, thin]}
  adjective: [final, desired]
  suffix: ["[[that|which] is|that's|sitting] on the [ground|floor]", "[over|] there"]
  release:
    - "[place|leave|leaving]"
    - "[put|set|place] the [bottle|flask] down"
    - "[put|set|place] it [back|] [on|onto|in|into|inside|next to|beside]"
  several: [bottles]
  foreign: ["[by|at] [its|the] [base|bottom|neck|cap|lid|top]"]
