# The bottle, for lifting and turning.
words:
  object: [bottle, bottles, flask, object, item]
  trait: {slim: [slim, narrow, slender, skinny, thin]}
  adjective: [final, desired]
  suffix: ["[[that|which] is|that's|sitting] on the [ground|floor]", "[over|] there"]
  release:
    - "[place|leave|leaving]"
    - "[put|set|place] the [bottle|flask] down"
    - "[put|set|place] it [back|] [on|onto|in|into|inside|next to|beside]"
  several: [bottles]
