# The reader's corpus, model-written and model-labelled; docs/instructions.md explains the @ marks.
# This file: what is said around a request. <do> starts with a verb, and <be> is a whole statement.
symbols:
  text:
    - {text: "[<do>|<do>|<be>|<terse>]", weight: 6}
    - {text: "<opening> <request> <closing>", weight: 30}
    - {text: "@refuse <opening> <not_a_request> <closing>", weight: 9}
    - {text: "@refuse <not_a_request>", weight: 2}
  dressed:  # a labelled sentence in new company
    - {text: "{sentence}", weight: 3}
    - {text: "<opening> {sentence} <closing>", weight: 5}
    - "@refuse {sentence} [<then> @+ <step> @-|@+ <proviso> @-]"
  request:
    - {text: "<lead> <pre> <do>", weight: 20}
    - {text: "<lead_ing> @ing <do>", weight: 2.5}
    - {text: "<lead_s> @s <do>", weight: 1.5}
    - {text: "<lead_be> <be>", weight: 8}
    - {text: "<terse>", weight: 3}
    - {text: "<story>", weight: 5}
    - {text: "<amount_first>", weight: 2.5}
  opening:
    - {text: "", weight: 14}
    - {text: "<hail> [,|,|!|]", weight: 3}
    - {text: "[||<hail>,] <remark> [,|.|.|;|-|, so|so|:]", weight: 4}
    - {text: "<setting> [,|,|:|]", weight: 2}
    - {text: "<heading> [:|:|-|,|=]", weight: 1.5}
    - {text: "<purpose> ,", weight: 0.8}
  closing:
    - {text: "[||.|.|!|?]", weight: 14}
    - {text: "[,|] <manner> [||.|?|, <thanks>]", weight: 4}
    - {text: "[,|,|.|?|] <thanks> [||.|!|?]", weight: 3}
    - {text: "[,||] <purpose> [||.|, <thanks>]", weight: 5}
    - {text: "[,|,|,|.|;|-|?|(] <remark> [||.]", weight: 4}
    - {text: "[,|.|;|-] @+ <amendment> @- @refuse", weight: 0.6}
    - {text: "[,|] <setting> [|.]", weight: 1.2}
    - {text: "<settle> [|.|, <thanks>]", weight: 2.5}
    - {text: "[,|.|;] <caution> [|.]", weight: 1.2}
  pre: [{text: "", weight: 9}, <adverb>]
  adv: [{text: "", weight: 16}, <adverb>, "[just|only|simply|right|straight]"]
  agent: >-
    [the robot|the robot|the arm|the franka|the panda|the gripper|the manipulator|the agent|robot|
    the policy|the robot arm|the robotic arm|a robot|the end effector|the panda arm|the bot|arm|franka|
    your arm|your gripper|the machine|our robot|the controller|the expert|the simulated robot]
  data: >-
    [demos|demonstrations|episodes|trajectories|rollouts|examples|scenes|data|training data|samples|
    a dataset|an episode|a demo|a trajectory|a scene|a clip|a run|runs|a batch|a simulation|recordings|
    some episodes|a few demos|a bunch of samples|a set of trials|a task|a scenario|a motion|a plan]
  want: >-
    [i want|i need|i'd like|i would like|we want|we need|we'd like|i'd love|i require|i expect|need|want|
    i'd prefer|i'm after|i wish|my boss wants|i just want|i only need|i really need|i'll need|we'll want]
  lead:
    - {text: "", weight: 22}
    - {text: "[please|kindly|pls|plz|just|now|now please|please just|go|simply|first|next|do|quick|then|and]", weight: 5}
    - {text: "[can|could|would|will|might|won't] [you|you|you|u|ya|we|someone|<agent>] [||please|maybe|possibly|just|kindly|perhaps]", weight: 5}
    - {text: "<want> [you|you|<agent>] to", weight: 2}
    - {text: "[you|<agent>|we] [should|must|shall|will|needs to|need to|has to|is to|ought to|is supposed to|is going to|can|may|gotta|is required to|is asked to|'ll want to|had better]", weight: 2}
    - "[have|get|make|let|tell|ask|teach|train|instruct|command|use|program|direct|drive] <agent> [to]"
    - "[the|your|my|our|today's|the next|the robot's] [task|goal|job|aim|mission|objective|plan|idea|assignment|request|purpose] [here|now|today|] is [simply|just||] to"
    - text: >-
        [let's|let us|go ahead and|try to|try and|be sure to|make sure you|make sure to|remember to|
        don't forget to|help me|time to|it's time to|how about you|why don't you|why not|feel free to|
        do me a favour and|do us a favor and|be a dear and|be so kind as to|would you be able to|
        are you able to|is it possible to|would it be possible for you to|any chance you could|
        i wonder if you could|i was hoping you could|i was wondering whether you might|see if you can|
        do you think you could|it would be great if you could|i'd appreciate it if you could|care to|
        i'd be grateful if you would|it'd help if you could|may i ask you to|can i get you to|
        could i trouble you to|all you have to do is|all i need is for you to|what i want is for you to|
        you're going to|i'm asking you to|proceed to|attempt to|learn to|show me how to|show how you|
        if you could|if you would|please to|you please|i ask that you|we request that you|reckon you could|
        think you can|be a pal and|walk over and|reach out and|reach over and|come and|go over and|
        take a moment to|use your gripper to|use the arm to|i'd be obliged if you'd|let's see you|
        i want to|i need to|we have to|i'd like to|go on and|hurry up and|i hereby instruct you to|
        would you care to|can you manage to|do your best to|plan a motion to|generate a trajectory to]
      weight: 7
  lead_ing:
    - "[would you mind|do you mind|mind|how about|what about|try|start|start by|fancy|practice|simulate|demonstrate|consider|i'd appreciate you|work on|any chance of|thanks for|i need help|help me with]"
    - "[generate|collect|record|make|create|give me|show me|produce|synthesize|render|sample|<want>|] <data> [of|for|showing|with|about] [<agent>|]"
    - "[<want> to see|show|show me|simulate|let's see|] <agent>"
    - "[the task is|the task involves|task:|this one is about|the job consists of|]"
  lead_s:
    - <agent>
    - "[generate|collect|record|make|create|give me|produce|simulate|<want>|] <data> [where|in which] <agent>"
    - "[make sure|ensure|see that|it would be good if|in this episode|in this scene,|i'd like it if] <agent>"
    - "[generate|plan|create|<want>] [a trajectory|a motion|a policy|a demo|an action] that"
  lead_be:
    - {text: "", weight: 12}
    - "[at the end|in the end|by the end|when you're done|once finished|afterwards|finally|ideally|when you finish|at the end of the episode|after the motion|for success|in the final state|when all is done] [,]"
    - "[i think|i reckon|i guess|please,|basically|honestly|for this task|this time]"
  hail: >-
    [hey|hi|hello|yo|ok|okay|alright|right|so|well|um|uh|oi|hiya|howdy|greetings|good morning|evening|
    hey robot|ok robot|robot|dear robot|franka|hi there|hey there|hey buddy|listen|look|excuse me|sorry|
    pardon me|please|quick one|one more thing|last thing|next up|now then|right then|okay so|oh|ah|ugh|
    hmm|great|cool|perfect|nice|good job|thanks|well done|hello friend|mate|boss|chief|champ|sweetie|
    assistant|computer|jarvis|alexa|hey you|come on|by the way|btw|anyway|also|actually|easy one|
    here's the thing|here you go|simple|attention|sorry to bother you|if you don't mind|if possible|
    if it's not too much trouble|when you get a chance|whenever you're ready|when you have a moment|
    if you can|if you please|no rush but|sorry but|quick favour|before i forget|while you're at it|
    while you're there|before you go|first things first|for starters|to begin|same as before|yes|yep]
  thanks: >-
    [please|please|please|thanks|thank you|pls|plz|thx|ta|cheers|ty|thanks a lot|many thanks|much obliged|
    thanks in advance|thank you kindly|much appreciated|i appreciate it|will you|would you|could you|
    can you|won't you|ok|okay|yeah|alright|right|for me|for me please|for us|mate|buddy|pal|robot|dear|
    love|my friend|man|bro|dude|lol|haha|:)|if you can|if you would|if possible|if you don't mind|
    if that's ok|if it's no trouble|when you can|when ready|whenever you like|when you get a sec|asap|
    now|right now|right away|at once|straight away|immediately|today|this time|again|that's all|
    that's it|that'll do|nothing more|nothing else|no rush|no hurry|take your time|good luck|got it|
    and that's it|and you're done|and we're done|that would be great|that should do it|there's a good robot|
    you're a star|over|end of task|simple as that|easy peasy|no more no less|give or take|or so|ish|
    or thereabouts|more or less|roughly|exactly|approximately|merci|danke|gracias]
  heading:
    - "[task|goal|objective|instruction|command|request|job|todo|to do|action|target|prompt|mission|order|note|step|skill|spec|scenario|episode|demo|trial|test|query|input|next task|new task|my request|your job|task description|goal state|end state|desired outcome|success criterion|final configuration|expected result|target state]"
    - "[task|step|episode|trial|test|scene|run|demo] [1|2|3|7|12|one|a|b]"
  amendment: >-
    [i only need a sliver|just a crack|only a little|but only slightly|not too far|a bit less than that|
    or a bit more|i mean the other one|no, the <thing>|i meant the <thing>|then the other one|the other one too|
    it should not move|it must stay as it is|but less than last time|same for the <thing>|i changed my mind|
    i also need the <thing> moved|i want it back afterwards|you should also <step>|i need you to <step>|
    we also have to <step> first|a smidge will do|make that double|twice that|plus a bit|only joking]
  wished: "[|||is what i want|is what i'm after|is what we need|is the target|is the goal|would be ideal|is enough|will do|please|this time]"
  aim: "[target|goal|final|desired|required|end|the target|the goal]"
  any_amount: >-
    [the amount doesn't matter|any amount|any amount is fine|any amount will do|up to you how much|
    how much is up to you|you decide how much|you choose the amount|i don't mind how much|your choice|
    however much you like|whatever amount you like|no matter how much|the amount is free|as you see fit|
    i don't care how much|pick any amount|no particular amount|it doesn't matter how much|your call]
  setting:
    - {text: "[for the reset|as a reset|to reset the scene|to tidy up|to finish|for cleanup|as the last step|as a first step|for the baseline|for the ablation]", weight: 0.5}
    - {text: "[for|for|in|during|as part of|ahead of] [the|this|our|my|a|today's] [{b}|{c}|grasp|next|<plain>|manipulation|final|training|] [test|trial|demo|run|experiment|episode|scene|task|check|set|study|video|shot|dataset|{b}]", weight: 2}
    - "[for|in|during] [this|the next|the first|our|my|today's|the following|the last|each|every] [episode|demo|trial|test|run|scene|experiment|task|dataset|benchmark|video|recording|rollout|evaluation|session|study|paper|shot|take|sample|exercise]"
    - "[in|inside] [the|my|our] [kitchen|bedroom|office|lab|simulation|simulator|living room|hallway|scene|room|workshop|garage|study|sim]"
    - "[using|with] [<agent>|your hand|your fingers|one hand|a firm grip|a steady hand|a light touch|a pinch grasp|a side grasp|the parallel jaws|a top down grasp]"
    - "[before|while|when|once] [i|we|the guests|the kids|mum|my boss|the visitors|they] [leave|get back|arrive|come home|cook|wait|watch|get here|start|take a photo|go to bed|finish up|wake up]"
    - "[for now|for today|for tonight|for the night|before dinner|before bed|this morning|as usual|as a test|as a warm up|as an example|like before|like last time|as discussed|for a change|in real time|from where you are|from your current pose|on my behalf]"
  person: "[i|i|i|we|you|she|he|they|grandma|the kids|my son|my wife|the cleaner|people|someone|the camera|the guests|the operator|the sensor|my colleague|everyone]"
  purpose:
    - {text: "[so|so that] <any_thing> [can|won't|doesn't|will|can't|don't] [<any_verb>|get in|get out|fit|fall out|see it|dry|pass] [|||<any_thing>|it|inside]", weight: 2}
    - {text: "[so|so that] <any_thing> [is|are|stays|gets|isn't] [{c}|visible|safe|reachable|clear|in view|hidden|dry|in the way|out of sight]"}
    - {text: "[to|to|in order to] [get a view of|get a look at|see|check|reach|show|make room for|get at|inspect|test|protect|free up|reveal|clear|get to|keep out|let in|find|access] <any_thing>", weight: 2}
    - {text: "for <any_thing>", weight: 0.7}
    - text: "[so|so that|so that way|that way] <person> [can|could|will be able to|may] <errand>"
      weight: 4
    - {text: "[because|since|as|cause|cos|'cause|seeing as|given that] <remark>", weight: 3}
    - "[to|in order to|so as to|just to] [let some air in|air it out|make room|make space|save space|test the grip|check the weight|see inside|show the label|keep the dust out|keep things tidy|be safe|clear the way|finish the task|reach the goal|complete the episode|avoid accidents|prevent a mess|let the light in|let it dry|reveal what's inside|hide the mess|give me access|lighten it|check the mechanism|test the policy|tidy up|stop it rattling]"
    - "[so|so that] [nobody|no one|the cat|the dog|the baby|the toddler|dust|the smell|nothing|the vacuum|the robot vacuum|the mop|air|light] [trips|bumps into it|gets hurt|can't get in|doesn't get in|stays out|can pass|can get by|gets in|falls out|won't hit it|can circulate|doesn't knock it|can get through|walks into it]"
    - "[so|so that] [i|we|you|people] [don't|won't|do not] [trip|bump into it|hit my head|bang my knee|have to bend down|have to look at the mess|get wet|forget|walk into it|spill it later|snag my sleeve]"
    - "[so|so that] [it's|it is|it looks|the room looks|things are] [tidy|neat|out of the way|easier to carry|easier to reach|safe|ready|lighter|visible|easy to see|not in the way|less heavy|presentable]"
    - "for [inspection|cleaning|ventilation|safety|the photo|the camera|a photo|testing|calibration|easy access|storage|training|evaluation|my thesis|a quick look|the inspector|airing|display|fun|later|science|data collection]"
    - "before [someone trips|the cat gets in|anyone gets hurt|it gets dusty|i forget|it overflows|you leave|we go|the baby sees|somebody walks into it]"
  errand:
    - {text: "<any_verb> [<any_thing>|<any_thing>|it|under it|inside|behind it] [|||||in there|inside|later|afterwards|underneath|in|back|out|of <any_thing>]", weight: 5}
    - {text: "[get|grab|reach|find|see|take|fetch|check|count|look for|get at|pull out|take out|put away|put in|store|sort|stash|pack|inspect|photograph] [my|the|some|a] <belonging>", weight: 3}
    - text: >-
        [see inside|look inside|peek in|have a look|reach in|get past|walk by|get through|squeeze past|
        sweep underneath|mop under it|vacuum|clean it|wipe it|read the label|see it better|see what's in there|
        check the bottom|look underneath|take a picture|measure it|carry it|drink it|share it|add some milk|
        add ice|sit down|leave|go to bed|start cooking|test it|tidy up|see the contents|get in there|use it|
        have some|take it from you|put things away|unload the dishes|slide a mat under it|compare them|relax]
      weight: 2
  belonging: >-
    [socks|keys|plates|spoons|forks|cutlery|towels|clothes|shirts|papers|documents|passport|charger|
    phone|pens|scissors|tools|screwdriver|batteries|medicine|pills|snacks|cookies|cereal|spices|dishes|
    mugs|glasses|cups|bottles|pans|laundry|sweater|coat|shoes|wallet|notebook|stuff|things|tape|remote|tea]
  remark:
    - {text: "[i|we|they|she|he] [need|want|lost|have|forgot|found|left|dropped|can't find|can't see|keep|will need|don't need|like|hate|bought|just finished] <any_thing> [||||back|in there|later|today|for <any_thing>|empty|again|now]", weight: 3}
    - {text: "[i'm|i am|we're|we are|it's|it is|it keeps|that's|someone is|they're|she's] [looking for|blocking|hitting|testing|checking|making|doing|hiding|touching|waiting for|out of|done with|for|in front of|in the way of|too close to|next to|running|setting up|@ing <verb>] <any_thing>", weight: 3}
    - {text: "[the|my|our] <any_noun> [is|are|was|keeps|needs|looks|seems|has|isn't|gets] [{c}|{c}|ready|waiting|coming|inside|in there|asleep|on|off|running|stuck in there|getting in|thirsty|watching|too {c}|<any_thing>]", weight: 3}
    - "[it's|i'm|that's|we're|it looks|it's too|it's getting|i feel] [{c}|<plain>]"
    - "[there's|there is|there are] <any_thing> [in there|inside|behind it|under it|in it|coming|on the way]"
    - {text: "[i|we] [need|want|have|'d like|am trying|have got|can't seem] to <errand>", weight: 2}
    - {text: "[i|we] [need|can't find|can't reach|lost|am looking for|left|forgot|am done with|have finished with|found|got|just put away|think i left] [my|the] <belonging> [||in there|inside|somewhere]", weight: 2}
    - "[my|the|our] <belonging> [are|is] [in there|inside|in it|at the back|missing|getting dusty|falling out|showing|somewhere in there|all put away]"
    - "[i'm|i am|we're|we are] [in a hurry|busy|late|tired|cooking|leaving|done here|finished|all set|testing something|collecting data|running an experiment|on the phone|carrying things|not feeling well|thirsty|not that thirsty|curious|new to this|recording|training a policy|ready|stuck on the sofa|heading out|cleaning|mopping the floor]"
    - "[my hands are|my arms are|my back is|my wrist is|my knee is|the floor is|the room is|the kitchen is|the camera is|the scene is|everything is] [full|wet|dirty|sore|busy|messy|a mess|ready|set up|rolling|killing me|covered in flour|greasy|tied up|slippery]"
    - "[it's|it is|that's|this is] [in the way|in my way|urgent|important|annoying|bugging me|a hazard|dangerous|for a test|for my project|an easy one|getting late|cold in here|stuffy|a bit stiff|fragile|not heavy|quite light|heavy|no big deal|just a test|all i need|driving me mad|untidy|blocking the path]"
    - text: >-
        [i keep bumping into it|i can't bend down|i can't reach it|i can't do it myself|i hurt my arm|
        guests are coming|dinner is ready|the cat keeps climbing in|the dog is nosy|the baby is asleep|
        someone might trip|it looks messy|it smells musty|it needs airing|we have visitors|it sticks a little|
        i hit my knee on it|i banged my head|that's the whole task|nothing fancy|you know the drill|
        precision matters|accuracy is important|speed doesn't matter|any grasp is fine|it doesn't have to be exact|
        no need to be precise|i'll do the rest|i'll take it from there|i'll handle the rest|i want to see inside|
        i want to check something|this is for the benchmark|we need more data|the last run failed|
        i don't need it any more|i've got what i needed|i don't mind how|i don't care how you do it|
        you can do it|it shouldn't be hard|i know it's a pain|the kids are around|there's a draught|time is short]
      weight: 4
  manner:
    - {text: "[||very|really|nice and] <adverb> [||||and <adverb>]", weight: 5}
    - "[in|with] [one|a single|a] [smooth|steady|slow|quick|fluid|clean|controlled|gentle|continuous] [motion|move|go|movement|stroke|sweep|action|manner|way|fashion]"
    - "[with care|with caution|with ease|nice and easy|nice and slow|slow and steady|bit by bit|little by little|at your own pace|as gently as you can|as smoothly as possible|as quickly as you can|real quick|real slow|like a pro|by hand|on your own|however you like|any way you want|easy does it|all in one go|in total|in all|overall|at the end|in the end|by the end|when finished]"
    - {text: "without [<mishap_ing>|any fuss|a sound|delay|collisions|any mess|any noise|hesitation]", weight: 2}
  mishap_ing: "[dropping it|slamming it|breaking it|breaking anything|hitting anything|making noise|making a mess|damaging it|scratching it|touching anything else|knocking anything over|bumping anything|jerking|rushing|overshooting|shaking it|waking the baby|forcing it|letting it slip|colliding|wobbling|banging it]"
  caution:
    - {text: "[but|and|just||] [don't|do not|try not to|be careful not to|make sure you don't|take care not to|mind you don't] [drop it|slam it|break it|break anything|hit anything|make a mess|scratch it|rush|overshoot|force it|damage it|let it slip|bang it|make noise|overdo it|touch anything else|go any further|go past that]", weight: 2}
    - "[but|and||] [be careful|be gentle|go slowly|go easy|take care|take it slow|be quick|be precise|keep it smooth|mind your fingers|watch out|easy now|careful|steady now|make it quick|do it gently|no slamming|no sudden moves|not too fast|no further|no more than that|not more]"
    - "[avoid|avoiding] <mishap_ing>"
  settle:
    - {text: "[and|, and|, then|and then|,|.] [hold|keep|leave] [it|it|that] [there|steady|still|like that|that way|in place|in position|so|as is|at that]", weight: 3}
    - "[and|, and|, then|and then|,] [stop|stop there|hold|hold still|stay there|wait|pause|freeze|halt|hold that pose|hold position|maintain it|stay put|stop right there|call it done|finish|stay like that]"
    - "[and|, then] [hold|hold it|keep it there|hold it there|stay|hold it steady] for [a moment|a bit|a while|a sec|a second|2 seconds|two seconds|a couple of seconds|a few seconds]"

  not_a_request:
    - {text: "<denial> <pre> <do>", weight: 3}
    - {text: "@+ <denial_ing> @- @ing <do>", weight: 1.2}
    - {text: "<question> <do>", weight: 1.5}
    - {text: "<lead> <do> <then> @+ <step> @-", weight: 6}
    - {text: "<lead> <step> <then> @+ <do> @-", weight: 2.5}
    - {text: "<lead> <do> [,] [after|before|while|whilst|as well as|followed by] @+ @ing <step> @-", weight: 0.7}
    - {text: "[after|before|while] @+ @ing <step> @- , <do>", weight: 0.5}
    - {text: "[after|before|once|when] you @+ <step> @- , <do>", weight: 0.3}
    - {text: "<lead> <do> [,] @+ or [else|maybe||] <step> @-", weight: 0.4}
    - {text: "<be> [and|, and|;|, then|while] @+ [<step>|<other_state>] @-", weight: 0.7}
    - {text: "<lead> <do> [,||] @+ <proviso> @-", weight: 3}
    - {text: "@+ <condition> @- , <do>", weight: 0.6}
    - {text: "<lead> @+ <chore> @-", weight: 5}
    - {text: "<lead> @+ <misuse> @-", weight: 6}
    - {text: "@+ <report> @-", weight: 3}
    - {text: "[i|we|he|she|someone|they|my brother] [already|just||] @+ @ed <do> @- [||yesterday|earlier|this morning]", weight: 0.5}
    - {text: "[<remark>|<hail>|<the> <known_thing>|<known_thing>]", weight: 0.5}
  denial: >-
    @+ [don't|don't|do not|do not|never|please don't|dont|you must not|you shouldn't|you can't|don't ever|
    no need to|there's no need to|i don't want you to|i'd rather you didn't|try not to|make sure not to|
    be careful not to|whatever you do, don't|under no circumstances|on no account|you don't have to|
    the robot should not|the robot must never|it is forbidden to|you are not allowed to|better not|
    let's not|refuse to|fail to|pretend to|could you not|i told you not to|no, don't|remember not to|
    i will|i'm going to try myself to|remind me to|tell my sister to|i forgot to|nobody should|not] @-
  denial_ing: "[stop|avoid|quit|refrain from|no|no more|cancel|skip|forget about|don't bother|hold off on|abort|cease|prevent anyone from|keep from|imagine|think about|describe|i regret|i hate|without|undo|postpone|resist]"
  question: >-
    @+ [did you|why did you|how do i|how do you|how would one|should i|when did you|who can|why would you|
    did someone|did the robot|what happens if you|what if i|is it safe to|how long does it take to|
    how hard is it to|explain how to|why can't i|do i need to|how much force does it take to|did i|
    what does it mean to|when will you|how often do you|tell me why you|write a poem about how to] @-
  then: "[and|and|and|, and|and then|, then|then|. then|, after that|; afterwards|and afterwards|, next|and also|, plus|.|,|, and finally|and after that|. once that's done,|, wait, and|but first|and later|&|;]"
  step:
    - {text: <chore>, weight: 3}
    - {text: <misuse>, weight: 1.5}
    - text: >-
        [open|close|shut|pull out|push in] the [|||top|bottom|left|right|other] [drawer|cabinet|cupboard|door|cabinet door|one] [||halfway|fully|30%|again|too]
      weight: 2
    - "[lift|pick up|raise|tilt|flip|grab|stand up|turn over] the bottle [||20 cm|45 degrees|too]"
    - "[pour|dump|transfer|empty|pour out|tip out] [the water|half the water|the cup|30% of the water|the rest|what's left|the remainder] [||into the other cup|out|back]"
    - text: >-
        [put it down|put it back|set it down|place it on the <thing>|put it in the <thing>|bring it to me|
        hand it over|give it to me|drop it|throw it away|shake it|wave it around|carry it to the kitchen|
        close it again|open it again|shut it again|reopen it|put it away|wash it|rinse it|dry it|wipe it|
        lock it|take out the <belonging>|get my <belonging>|put the <belonging> inside|look inside|
        tell me what's inside|take a photo|go home|return to the start|come back|walk away|wave|dance|
        lower it|lower it again|spin it|move it left|move it to the right|refill it|drink the rest|
        pour it back|unscrew the cap|take the lid off|clean up|mop the floor|turn around|do it again|
        repeat|undo that|reverse it|count the <belonging>|fetch the <thing>|sit down|say hello|relax|
        <other_verb> it|<other_verb> it|pass it here|toss it|return it|empty it|fill it up|move it aside]
      weight: 7
    - <undoing>
    - <undoing>
  other_state: "the <known_thing> [should be|must be|] [closed|open|empty|upright|lifted|clean|on the <thing>|half open|upside down]"
  condition: >-
    [if it is raining|if it's closed|if it is open|if it's empty|if the light is on|unless i say stop|
    only if it's safe|if there is a <thing> inside|if the <thing> is there|when the timer rings|
    in case of fire|if i clap|as soon as the alarm goes|every time i wave|if it's full|unless it is locked|
    provided it's red|depending on the weather|if nobody is home|when the kettle boils|every morning]
  proviso:
    - {text: <condition>, weight: 2}
    - {text: "[twice|three times|5 times|ten times|two times|repeatedly|over and over|again and again|back and forth|up and down|in and out|every hour|every 5 minutes|in a loop|several times|a few times|thrice|continuously|in two stages|and back|and back again|forever]", weight: 2}
    - "[tomorrow|next week|at 5 pm|at noon|in ten minutes|in an hour|in 3 seconds|within 2 seconds|for 5 seconds|for ten minutes|for an hour|on monday|at midnight|after 30 seconds]"
    - {text: "[at|with|using] [<share>|full|maximum|double|minimum|top] [speed|force|power|torque|velocity|effort|strength|grip|throttle|probability|accuracy]", weight: 1.5}
    - "[<share> faster|<share> slower|at 2 cm per second|at 10 cm/s|with 5 newtons|with a force of 10 n|at 30 degrees per second|<share> of the time|with both arms|with your foot|with a <thing>|using the <thing>|with your elbow|by kicking it|without touching it|without moving it|with two hands]"
    - "[just kidding|not|no wait, don't|actually never mind|actually don't|on second thought, no|scratch that|cancel that|or not|or maybe not|is what you must not do|is a bad idea|is forbidden|forget it|no, the other one|but not really|nah, leave it|was the old task|is not what i want|but not yet]"
    - "[and|and also|along with|as well as|plus|together with|or] the [<thing>|<known_thing>|other one|one below it|one next to it] [||too]"
  known_thing: "[drawer|cabinet|bottle|cup|glass|mug|water|cupboard|dresser|door|top drawer|closet|cabinet door]"
  chore:
    - {text: "<other_verb> <the> <thing>", weight: 2}
    - {text: "[open|close|shut|lift|pick up|raise|tilt|flip|rotate|pour|empty|pull|push|grab|turn|move] <the> <thing> [||||<share>|20 cm|45 degrees|halfway|upside down|open]", weight: 2}
    - {text: "<other_verb> <the> <known_thing> [||||<share>|20 cm|45 degrees|halfway|completely|with the <thing>]", weight: 4}
    - {text: "[put|place|drop|throw|stick|store|move|set|hide|stack|bring|carry|slide|insert|leave|transfer|lift|push] <the> [<thing>|<thing>|bottle|cup|mug|glass] [in|into|on|onto|inside|under|behind|next to|on top of|beside|near|over] the [<thing>|drawer|cabinet|top drawer|cupboard|dresser|open drawer]", weight: 3}
    - {text: "[take|get|fetch|remove|grab|pull|retrieve|bring me|lift|pick up|find] <the> [<thing>|<belonging>|bottle|cup] [from|out of|off|in|from inside] the [<thing>|drawer|cabinet|top drawer|cupboard|dresser|closet]", weight: 2}
    - "[go to|walk to|look at|point at|point to|stand by|move to|drive to|look in|look inside|search|reach into|knock on|lean on|sit on|climb on|face|approach|touch|tap|move away from|check on|stay away from] <the> <known_thing>"
    - "[turn on|turn off|switch on|switch off|plug in|start] <the> <thing>"
    - "[make|cook|order|bring me|get me|fetch me|buy|brew|serve me|pour me|hand me|give me] [coffee|tea|a sandwich|dinner|a pizza|a drink|a beer|a glass of water|a cup of tea|a bottle of water|some water|the bottle|the cup|a new cabinet]"
  report:
    - {text: "[is|was|isn't|why is|why was] <the> <known_thing> [open|closed|shut|empty|full|upright|upside down|<share> open|<share> full|lifted|20 cm high|tilted|locked|clean|still open|lying down|tilted 45 degrees|fully closed]", weight: 2}
    - {text: "<the> <known_thing> [is|was|looks|seems|is already|is still|has been|appears|got|is not|isn't] [open|closed|shut|empty|full|upright|upside down|<share> open|<share> closed|<share> full|20 cm tall|20 cm above the floor|tilted|broken|stuck|heavy|nice|dirty|red|lying down|tilted 45 degrees|wide open|leaking|on the floor]", weight: 2}
    - "[how|what] [far|much|wide|high|tall|full|heavy|big|open|colour|angle|size|height] [is|was] <the> <known_thing> [||open|tilted|lifted|at]"
    - "[what is in|what's inside|where is|who opened|who closed|who moved|who spilled|tell me about|how much water is in|what about|which one is|i like|i hate|i bought|do you see|can you see|how many things are in|have you opened|have you closed|have you lifted|check whether it's|who left open|thanks for the help with] <the> <known_thing>"
    - "[check|tell me|see|find out|let me know|verify|ask] [if|whether] <the> <known_thing> is [open|closed|empty|upright|full|<share> open|shut]"
    - "<the> <known_thing> [should not|must not|shouldn't|mustn't|can't|should never|is not to|doesn't need to|need not] be [open|opened|closed|shut|lifted|tilted|poured|emptied|moved|touched|<share> open|upside down|raised 20 cm]"
    - "[i don't want|i do not need|nobody wants] <the> <known_thing> [open|opened|closed|shut|lifted|tilted|poured out|emptied|<share> open|upside down]"
    - "[leave|keep] <the> <known_thing> [alone|as it is|where it is|untouched|be|still|closed|shut|on the floor|from moving|from opening|from closing|from spilling]"
