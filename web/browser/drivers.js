// Firefox and WebKit, as the system packages them. Playwright needs builds of its own, so these are driven by
// WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";

import { freePort, scratchFolder, until } from "./harness.js";

const COMMAND_MS = 60_000;

/** `start` gives the command, from a folder that the browser may write in. Its processes end before that goes. */
function launch(t, start) {
  let child;
  t.after(async () => {
    process.kill(-child.pid, "SIGTERM");
    await once(child, "exit");
  });
  const home = scratchFolder(t);
  const [program, ...options] = start(home);
  const env = { ...process.env, HOME: home };
  child = spawn(program, options, { env, detached: true, stdio: "ignore" });
}

/** `send` takes a command's name in each of the two protocols, and its parameters. */
function driving(send) {
  const click = (x, y) => [
    { type: "pointerMove", x, y },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  return {
    goto: (url) => send("url", "Navigate", { url }),
    evaluate: (script, argument = null) =>
      send("execute/sync", "ExecuteScript", { script: `return (${script})(arguments[0])`, args: [argument] }),
    clickAt: (x, y) =>
      send("actions", "PerformActions", {
        actions: [{ type: "pointer", id: "mouse", actions: click(x, y) }],
      }),
    screenshot: async () => Buffer.from(await send("screenshot", "TakeScreenshot"), "base64"),
  };
}

export async function startWebKit(t) {
  const port = await freePort();
  launch(t, () => ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${port}`]);
  const request = async (path, body) => {
    const options = {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(COMMAND_MS),
    };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, options).catch(() =>
      assert.fail(`no answer to ${path}`),
    );
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  await until("WebKit's driver starts", () => request("status").catch(() => null));
  const { sessionId } = await request("session", { capabilities: {} });
  return driving((path, _, body) => request(`session/${sessionId}/${path}`, body));
}

export async function startFirefox(t) {
  const port = await freePort();
  launch(t, (home) => {
    writeFileSync(join(home, "user.js"), `user_pref("marionette.port", ${port});`);
    return ["firefox-esr", "--headless", "--marionette", "--profile", home];
  });
  const socket = await until("Firefox starts", () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket,
      () => null,
    );
  });
  t.after(() => socket.destroy());
  let unread = Buffer.alloc(0);
  socket.on("data", (bytes) => (unread = Buffer.concat([unread, bytes]))).on("error", () => socket.destroy());
  // Each message is its length in bytes, a colon, and JSON.
  const receive = () =>
    until("Firefox answers", () => {
      const start = unread.indexOf(":") + 1;
      const end = start + parseInt(unread.subarray(0, start));
      if (!(unread.length >= end)) return null;
      const message = JSON.parse(unread.subarray(start, end));
      unread = unread.subarray(end);
      return message;
    });
  const send = async (_, name, parameters = { full: false }) => {
    const command = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(command)}:${command}`);
    const [, , error, result] = await receive();
    assert.equal(error, null);
    return result?.value;
  };
  await receive();
  await send("", "NewSession", {});
  await send("", "SetWindowRect", { width: 500, height: 800 });
  return driving(send);
}
