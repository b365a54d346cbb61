# What every task shares. The format is described in docs/instructions.md.
# A word belongs here only if it is true of every episode that its role allows. Others are refused.
symbols:
  instruction:
    - {text: <command>, weight: 17}
    - {text: please <command>, weight: 2}
    - "[can|could] you <command>"
    - {text: <statement>, weight: 2}
  trait: ["{trait}", {text: "", when: not trait}]
  part: ["{part}", {text: "", when: not part}]
  about: [{text: "", weight: 12}, about, "[roughly|around|approximately]"]
  percent:
    - {text: "{value}%", weight: 2}
    - "{value} percent"
    - {text: "{value_words} percent", weight: 2}
  share: [<percent>, "{value_fraction}"]
  complement_percent:
    - {text: "{complement}%", weight: 2}
    - "{complement} percent"
    - {text: "{complement_words} percent", weight: 2}
  complement_share: [<complement_percent>, "{complement_fraction}"]
  fully: [fully, completely, entirely]
  # The rest serve the words below.
  agent: "[the|your] [robot|arm|gripper|hand|end effector|manipulator|agent|policy|[robot|robotic|franka] arm]"
  recordings:
    - "[some|] [demos|demonstrations|episodes|trajectories|rollouts|examples|scenes|data|training data]"
    - "[a [demo|demonstration|trajectory|rollout|scene|dataset|task]|an [episode|example]]"
  wanted: [target, goal, desired, final]
  colored: "[colored|coloured|]"
  very: "[very|nice and|real|]"
  a_while: "[for a [moment|bit]|]"

words:
  article: [the, a, an]
  determiner: [this, that, my, your, our, any, one, "[any] one of the", its]
  possessive: ["'s"]
  pronoun: [it]
  link: [of]
  adjective: [target, same, nice, lovely]
  trait:
    tall: [tall]
    short: [short]
    wide: [wide, broad, fat, stout, thick]
    wooden: [wooden, wood, timber]
    red: [red <colored>]
    green: [green <colored>]
    blue: [blue <colored>]
    yellow: [yellow <colored>]
    orange: [orange <colored>]
    purple: [purple <colored>]
    white: [white <colored>]
    black: [black <colored>]
    brown: [brown <colored>]
    grey: ["[grey|gray] <colored>"]
  speed:
    slow:
      - "<very> [slow|slowly|gently|carefully|cautiously|gradually|softly|gingerly|delicately]"
      - "[with care|nice and easy|be [careful|gentle]|go slowly|at [a|] [slow|low] [speed|pace]]"
    fast:
      - "<very> [quick|quickly|fast|swiftly|rapidly|briskly|speedily]"
      - "[hurry [up]|be quick|at [a|] [high|fast] [speed|pace]]"
  wait:
    - "[and|then|and then|,|.] [hold|keep] it [there|steady|still|like that|that way|in place] <a_while>"
    - "[and|then|and then|,|.] [hold [it|still|that pose|position|]|wait [there]|stay there] <a_while>"
  move:
    - "[move|moves|moved|moving|bring|brought|bringing|get|getting|adjust|adjusted|shift|return|change]"
    - "[displace|displaced|manipulate|actuate|maneuver|manoeuvre|brings|adjusts|adjusting]"
    - "[modify|alter|changed|modified|altered]"
  fully:
    - "[<fully>|totally|wholly|all the way|the [whole|entire|full] way|in full]"
  to: [to]
  at: [at]
  by: [by]
  from: [from, starting from, start from]
  goal:
    - "[until|till|til|up until|so|so that|such that|[make sure|ensure|see to it] [that]|see that]"
    - "[should|must|shall|needs to|need to|has to|ought to|is to] [be|end|end up|finish|]"
    - "[to be|to end up|make|have|and stop|set|put|place|ending|ending up|end up|finishing|finish|aim for|aiming for|achieve]"
    - "[stop|stopping] [when|once|at|after|]"
    - "to the point [where|that|at which]"
    - "[to] [reach|reaches]"
    - "[is|are] [supposed|expected|meant|required|going] to [be|end up|]"
    - "[will|would] [be|end up]"
  start: ["[that|which] [is|starts]", "that's", "[it] starts [off|out|]", "[someone|somebody|i|we|you] left", starting, currently, initially]
  is: [is, are, "'s", "[was|got|has been] left", "it's", "there['s| is]", "[is|it's] [currently|already|still]", sits, ends up, ends]
  and: [and, but, "&"]
  then: ["[and] then", after that, afterwards, afterward]
  pause: [",", ".", "!", "?", ";", ":", "-", "(", ")", "="]
  filler:
    - "[please|pls|plz|kindly|thanks|thank you|thx|ty|ta|cheers|hey|hi|hello|yo|ok|okay|alright|right,]"
    - "[thanks|thank you] [so much|very much|a lot|a million|a bunch|in advance|kindly]"
    - "[robot|franka|panda|bot|buddy|mate|pal|dude|friend|my friend|dear|love|sir|man|bro]"
    - "[um|umm|uh|uhh|er|erm|hmm|oh|oops|whoops|well|yeah|yes|actually|basically|like|you know|sorry|excuse me]"
    - "good [morning|afternoon|evening]"
    - "[can|could|would|will] [you|u|ya|we|the robot|someone] [possibly|perhaps|]"
    - "[would|do] you mind"
    - "[would you be [able|so kind as|so good as|kind enough] to|why don't you|do you think you [can|could]]"
    - "if you [can|could|would|will|please|don't mind|wouldn't mind|'d be so kind|would be so kind]"
    - "[it would|it'd|that would|that'd] be [great|nice|lovely|helpful|good|perfect] [if you [could|would|]]"
    - "[it would|it'd] help if you [could]"
    - "[i|we] [only|just|really|still] [want|need] [you to|to|]"
    - "[i would|i'd] [really] [appreciate it|be grateful|love it|like it] [if you [could|would|]]"
    - "i [wonder|was wondering] [if|whether] you [could|would|might]"
    - "[is it|would it be] possible [for you] to"
    - "[i|we][ want| need| would like|'d like| would love|'d love|'m going to need] [you to|the robot to|the arm to|to see|to|]"
    - "[you|<agent>] [should|must|shall|will|can|need to|needs to|have to|has to|is to|are to]"
    - "[have|get|make|let|tell|ask|teach|train|instruct|command|use] <agent> [to]"
    - "[let's|lets|let us|go ahead and|go on and|go and|try to|try and|make sure [to|you]|be sure to|help me]"
    - "[wanna|gonna|gotta|time to|it's time to|how about [you]|any chance you [can|could]|mind|proceed to]"
    - "[do me a [favor|favour]|be a dear] [and]"
    - "[the|your|] [task|goal|job|objective|instruction|command] [is to|:]"
    - "[for me|for us|now|right now|right away|just|only|simply|[hi|hey|hello] there|if possible|asap]"
    - "[smoothly|steadily|successfully|no rush|no hurry]"
    - "[about|around|roughly|approximately|approx|or so|or thereabouts|~|ish|circa]"
    - "[say|let's say|maybe|perhaps|give or take|more or less|something like|a good|a total of|i.e.|that is,]"
    - "[with|using] <agent>"
    - ", [right|ok|okay]?"
    - "[is|would be|will be] [fine|enough|plenty|good|perfect|great]"
    - "[will|should|would] do"
    - "[really|needs|need|want|let's see|execute|perform|commence|initiate|for|today|first of all]"
    - "<wanted> [state|value|] [:|is|of|=]"
    - "[quick|small|one] [favor|favour|task|job|thing|request] [for you|] [:|,]"
    - "[go|go on|go ahead|come on|listen|look|next|first|also|please do|ready] ,"
    - "[that's|that is|that'll be|that will be] [all|it|enough|everything]"
    - "[generate|create|produce|synthesize|synthesise|simulate|demonstrate|practice|practise|attempt [to]|learn [how] to]"
    - "[collect|record|gather|make|show|] <recordings> [of|for|where|in which|showing]"
    - "show [me|us|] how to"
    - "[result|outcome|end state|end result|success [condition|criterion|]] [:|=]"
    - "success [means|is when]"
    - "[at|by] the end of the [episode|task|motion|trajectory|rollout|demo]"
    - "[in the end|eventually|ultimately|when [you're|you are|] [done|finished]|when you finish]"
    - "[see|check] if you can"
    - "thanks a [ton|bundle]"
    - "[an amount|a value|the extent|an extent|the level|a level] of"
    - "[without|and don't|but don't|, don't] [dropping|drop|slamming|slam|damaging|damage|breaking|break] it"
    - "[i|we][ want| need| would like|'d like] to [see|watch] <agent>"
  grammar: ["[how [far|high|much|]|what|where|do|doing|be|being|it's|i|we|you|that|needing|after|as|i'm|could|goes|far]"]
  release:
    - "[let|lets|letting] [it|] go [of]"
    - "[put|set|lay|place] [it|] down"
    - "[release|drop] it"
  negation:
    - "[not|no|never|dont|cannot|avoid|without|neither|nor|refrain|cancel|undo|'t]"
    - "stop [opening|closing|shutting|lifting|raising|pouring|tilting|transferring|pulling|pushing]"
  partly:
    - "[a bit|a little [bit|way|]|a tad|a touch|slightly|somewhat|partly|partially|part way|partway]"
    - "[part|most|some] of the way"
    - "[but] not [all the way|<fully>]"
  vague:
    - "[almost|nearly|barely|at least|at most|between|under|or|more|less|further|farther|extra]"
    - "no [more|less|higher] than"
    - "a [bit|little|tad|touch] [over|under|above|below|past|beyond|short of]"
    - "just [over|under|above|below|past|beyond|short of]"
  several: [both, each]
  foreign:
    - "[without|don't|do not|no] [any|] [spill|spills|spilling|spillage|splashing|splashes]"
    - "[with|using|,] [the|your|its|] [left|right] [hand|arm|gripper]"
  suffix: ["[in front of|next to|near] [the robot|you|the arm]", in the scene]
