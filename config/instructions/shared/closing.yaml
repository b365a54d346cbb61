# Words for closing a drawer or a door.
words:
  verb:
    - "[closing|shutting|retract]"
    - "[close|closes|shut] [up]"
    - "[reclose|re-close|close off|retracts|retracting]"
  hint:
    - "[reduce|decrease|narrow|shrink|tuck|lessen|diminish]"
    - <pushing>
    - "a [good|nice|gentle|quick|] push"
  cue: [back, only, still]
  against: [<pulling>]
  fully:
    - "[tight|tightly|flush|home|properly|right in|right up|right shut|snugly]"
    - "[until there is|until there's|so there is|so there's|leaving|with] no gap [left]"
    - "[until|till] it [shuts|closes]"
  filler: [again, "away from [you|yourself|the robot]", "by pushing [on|] [the|its] handle", for the night]
  move: [restore]
  speed: {slow: [a gentle push], fast: [a quick push]}
