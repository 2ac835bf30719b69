// A figure, with a player if it has frames.

import { fill, h, iconButton, markup } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";
import { ask } from "./server.js";

export function figureView(cell) {
  const picture = h("div.picture");
  const counter = h("output");
  const scrubber = h("input", { type: "range", min: 0, "aria-label": t("Frame", "帧"), oninput: () => (setPlaying(false), seek(scrubber.valueAsNumber)) });
  const toggle = iconButton("run", t("Play", "播放"), () => (timer ? setPlaying(false) : play()), { class: "outlined play" });
  const player = h("div.player", null, toggle, scrubber, counter);
  let figure, item, timer;
  let drawn = new Map(); // frames come one at a time, as they are wanted
  let wanted = 0;
  let fetching = false;

  function mark(frame) {
    scrubber.value = wanted = frame;
    counter.textContent = `${frame + 1} / ${figure.frames}`;
  }

  // seek keeps one request in the air, so that a fast drag skips frames.
  async function seek(frame) {
    mark(frame);
    while (!drawn.has(wanted)) {
      if (fetching) return;
      const [frames, index] = [drawn, wanted];
      fetching = true;
      const svg = await ask("frame", { id: cell.id, item, frame: index }).finally(() => (fetching = false));
      if (!svg && frames === drawn) return; // the cell is running again
      frames.set(index, svg);
      if (frames === drawn && index !== wanted) markup(picture, svg);
    }
    markup(picture, drawn.get(wanted));
  }

  function setPlaying(playing) {
    clearInterval(timer);
    // A film lasts about six seconds, at a pace that the eye can follow.
    timer = playing && setInterval(step, Math.min(Math.max(6000 / figure.frames, 60), 600));
    fill(toggle, icon(playing ? "pause" : "run"));
    toggle.ariaLabel = toggle.title = playing ? t("Pause", "暂停") : t("Play", "播放");
  }

  function step() {
    if (!picture.isConnected || wanted >= figure.frames - 1) setPlaying(false);
    else if (!fetching) seek(wanted + 1);
  }

  function play() {
    if (wanted === figure.frames - 1) seek(0);
    setPlaying(true);
  }

  return {
    element: h("figure.figure", null, picture, player),
    show(...shown) {
      [figure, item] = shown;
      markup(picture, figure.svg);
      setPlaying(false);
      player.hidden = figure.frames < 2;
      if (player.hidden) return;
      drawn = new Map([[figure.frames - 1, figure.svg]]);
      scrubber.max = figure.frames - 1;
      mark(figure.frames - 1);
    },
  };
}
