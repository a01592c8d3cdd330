import assert from "node:assert/strict";
import test from "node:test";
import { Headless } from "carom";
import { keepItUp } from "./game.js";

test("a press on the ball scores, until it reaches the floor", () => {
  const play = new Headless(keepItUp());
  play.click(play.game.ball.position).advance(0.1);
  assert.equal(play.game.score, 1);
  play.advance(5);
  assert.equal(play.game.score, 0);
});
