"use strict";
// The final frame comes after a hold of seconds, which is not worth waiting through.
const LONGEST_PAUSE = 0.5;

for (const clip of document.querySelectorAll(".clip")) {
  const [seconds, captions] = ["seconds", "captions"].map((key) => JSON.parse(clip.dataset[key]));
  const [strip, slider, caption, play] = ["img", "input", "output", ".play"].map((selector) =>
    clip.querySelector(selector),
  );
  const last = seconds.length - 1;
  let timer = null;

  const show = (frame) => {
    slider.value = frame;
    strip.style.transform = `translateY(${(-100 * slider.valueAsNumber) / seconds.length}%)`;
    caption.textContent = captions[slider.valueAsNumber];
  };
  const pause = () => {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  };
  const playFrom = (frame) => {
    show(frame);
    if (frame === last) return pause();
    play.textContent = "Pause";
    const wait = Math.min(seconds[frame + 1] - seconds[frame], LONGEST_PAUSE);
    timer = setTimeout(playFrom, 1000 * wait, frame + 1);
  };
  const toggle = () => {
    if (timer) pause();
    else playFrom(slider.valueAsNumber === last ? 0 : slider.valueAsNumber);
  };
  const step = (frames) => () => {
    pause();
    show(slider.valueAsNumber + frames);
  };

  play.addEventListener("click", toggle);
  strip.addEventListener("click", toggle);
  slider.addEventListener("input", step(0));
  clip.querySelector(".back").addEventListener("click", step(-1));
  clip.querySelector(".next").addEventListener("click", step(1));
  show(last);
}
