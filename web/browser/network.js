// One phone's way to the server: a proxy on loopback that can go silent.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * After `goSilent()` nothing gets through and nothing closes, as in a tunnel or a sleep. The connections of that
 * time stay dead for good, and new ones work after `recover()`.
 */
export async function startNetwork(t, server) {
  const sockets = new Set();
  const phones = [];
  let isSilent = false;
  const keep = (socket) => sockets.add(socket.on("error", () => socket.destroy()));
  const proxy = createServer((phone) => {
    keep(phone);
    phones.push(phone);
    if (isSilent) return;
    const upstream = connect(server.port, "127.0.0.1");
    keep(upstream.on("error", () => phone.destroy()));
    phone.pipe(upstream).pipe(phone);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = proxy.address();
  return {
    /** The same link, by this way. */
    to: (link) => Object.assign(new URL(link), { port }).href,
    goSilent() {
      isSilent = true;
      for (const socket of sockets) socket.unpipe().pause();
    },
    /** The phone sees its connections end, and the server does not. */
    cutAtThePhone() {
      for (const socket of sockets) socket.unpipe().pause();
      for (const phone of phones.splice(0)) phone.destroy();
    },
    recover() {
      isSilent = false;
    },
  };
}

/** Its timers stop too. It gives the way to wake it, with nobody looking. */
export async function putToSleep(page, network) {
  const debug = await page.context().newCDPSession(page);
  network.goSilent();
  await debug.send("Debugger.enable");
  await debug.send("Debugger.pause");
  return async () => {
    network.recover();
    await debug.send("Debugger.disable");
  };
}
