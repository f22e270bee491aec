// Leaving a room. The browser keeps a leave until the server has it, through a dead connection or a closed page.

import { Connection } from "./connection.js";
import { notify } from "./notices.js";
import { recall, recallAll, remember } from "./remembered.js";

/** By code. @type {Map<string, Connection>} */
const underWay = new Map();

/** @param {string} code @param {string} token */
export function leaveRoom(code, token) {
  remember(`leaving.${code}`, token);
  let hasWarned = false;
  deliver(code, () => {
    if (!hasWarned) notify("There is no connection. The room will hear that you left as soon as there is.");
    hasWarned = true;
  });
}

export function deliverEarlierLeaves() {
  for (const code of recallAll("leaving.")) deliver(code, () => {});
}

/** @param {string} code */
export function dropLeave(code) {
  remember(`leaving.${code}`, "");
  underWay.get(code)?.close();
  underWay.delete(code);
}

/** @param {string} code @param {() => void} onLost */
function deliver(code, onLost) {
  const connection = new Connection(
    () => ({ type: "leave", code, token: recall(`leaving.${code}`) }),
    (reply) => {
      // The other answers mean that the server could not take it now. The next visit tries again.
      if (reply.type === "closed" && reply.kind !== "other") dropLeave(code);
      else connection.close();
    },
    onLost,
  );
  underWay.set(code, connection);
}
