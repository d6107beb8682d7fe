// `watch`, in a tmux server of its own.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { IDLE, pageOfSteps } from "./game-support.js";
import { ARENA, arena, folder, run } from "./support.js";

/** @param {string} name */
const read = (name) => readFileSync(join(folder, name), "utf8");

writeFileSync(join(folder, "mute.sh"), "echo $$ >mute.pid; exec sleep 600");
writeFileSync(
  join(folder, "watch.sh"),
  `stty -g >before
  sh -c 'echo $$ >pid; exec "$@"' - "$@"
  status=$?
  stty -g >after
  echo "exit $status"
  exec cat`,
);
const summary = arena("play", "--seed", "1", ...IDLE, "--replay", "1.replay");
const lastStep = summary.match(/Ended at step (\d+)/)?.[1];
let servers = 0;

/** @param {() => boolean} condition */
async function eventually(condition, explain = () => "") {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 1200) assert.fail(`it never happened\n${explain()}`);
    await sleep(50);
  }
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} words the arguments of `watch`
 */
function watch(t, ...words) {
  const server = ["-u", "-f", "/dev/null", "-S", `socket-${servers++}`];
  const tmux = (/** @type {string[]} */ ...command) => run("tmux", ...server, ...command);
  tmux("new-session", "-d", "-x", "120", "-y", "40", "sh", "watch.sh", ARENA, "watch", ...words);
  t.after(() => tmux("kill-server"));
  const screen = () => tmux("capture-pane", "-p");
  const shows = (/** @type {RegExp} */ pattern) => eventually(() => pattern.test(screen()), screen);
  /** @param {number} status */
  async function endsRestored(status) {
    await shows(new RegExp(`exit ${status}$`, "m"));
    assert.equal(read("after"), read("before"));
    assert.equal(tmux("display", "-p", "#{alternate_on} #{cursor_flag}"), "0 1\n");
  }
  return { tmux, shows, endsRestored };
}

test("it pauses, steps, changes speed and quits", async (t) => {
  const { tmux, shows, endsRestored } = watch(t, "1.replay");
  await shows(/score 216.72[^]*step +[1-9].* playing 30\/s/);
  tmux("send-keys", "Space");
  await shows(/paused/);
  tmux("send-keys", "Home", "Right", "Right", "S-Right", "Left", "+");
  await shows(/step +26\/.* paused 60\/s/);
  tmux("send-keys", "End");
  await shows(new RegExp(`step +${lastStep}/${lastStep} `));
  tmux("send-keys", "q");
  await endsRestored(0);
});

test("--step pauses a replay on a step, with its orders and a selected base", async (t) => {
  pageOfSteps(
    "orders",
    Array(60)
      .fill({ orders: [] })
      .with(50, {
        orders: [
          [1, 17],
          [0, 0],
        ],
      }),
  );
  const { tmux, shows } = watch(t, "orders.replay", "--step", "50");
  await shows(
    /orders +2[^]* 1 → 17 +\d+ units, lands on \d+[^]*0 → 0 +ignored[^]*step +50\/60 +paused/,
  );
  tmux("send-keys", "1", "7", "n", "Right");
  await shows(/base 17: \d+ units, growth \d[^]*● +\d+ from +1 lands on/);
  await shows(/[●■◆▲▼]17\D/);
});

test("--step pauses a live game, which takes dice and a name", async (t) => {
  const { shows } = watch(t, ...IDLE, "--dice", "3", "--name", "sloth", "--step", "300");
  await shows(/^Seed 1 dice 3 · score .*, wiped out at step \d+ · sloth[^]*step +300\/\d+ +paused/);
});

test("the heat map is half blocks in 256 colours, and follows the size", async (t) => {
  const { tmux, shows } = watch(t, "--seed", "2", "--work", "5");
  await shows(/Opponent 4[^]*objective/);
  await shows(/[▀●■◆▲▼]{20}/);
  const backgrounds = () => new Set(tmux("capture-pane", "-pe").match(/48;5;\d+/g));
  await eventually(() => backgrounds().size >= 3);
  tmux("resize-window", "-x", "44", "-y", "20");
  await shows(/^Seed 2.*\n( {5}\S{34}\n){17}step/);
  tmux("resize-window", "-x", "200", "-y", "63");
  await shows(/^Seed 2.*\n( {22}\S{120}.*\n){60}step/);
});

for (const [signal, status] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
  test(`${signal} restores the terminal`, async (t) => {
    const { shows, endsRestored } = watch(t, "1.replay");
    await shows(/playing/);
    process.kill(Number(read("pid")), signal);
    await endsRestored(status);
  });
}

test("Ctrl-C ends a live game and its player", async (t) => {
  writeFileSync(join(folder, "mute.pid"), "");
  const { tmux, shows, endsRestored } = watch(t, "--exec", "sh mute.sh", "--time-limit", "600");
  await shows(/live/);
  await eventually(() => read("mute.pid") !== "");
  tmux("send-keys", "C-c");
  await endsRestored(0);
  const state = () => run("sh", "-c", `ps -o stat= -p ${Number(read("mute.pid"))} || true`);
  await eventually(() => /^(Z|$)/.test(state()));
});

test("a player that cannot start is an error on the restored terminal", async (t) => {
  const { shows, endsRestored } = watch(t, "--exec", "./missing");
  await endsRestored(1);
  await shows(/error: cannot start/);
});
