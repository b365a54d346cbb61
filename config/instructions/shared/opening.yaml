# Words for opening a drawer or a door.
words:
  verb:
    - "[open|opens|opening|reopen|extend] [up]"
    - "[max out|extends|extending|reopening]"
  hint: [<pulling>, "a [good|nice|gentle|quick|] [pull|tug]", increase, widen, expand]
  against: [<pushing>]
  fully: [right out, right open]
  filler: ["by pulling [on|] [the|its] handle"]
  speed: {slow: ["a gentle [pull|tug]"], fast: ["a quick [pull|tug]"]}
  foreign: [down to]  # only closing brings the opening down
