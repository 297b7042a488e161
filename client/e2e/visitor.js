// A bare socket in a room, which remembers the latest message of each kind.

import { once } from "node:events";
import WebSocket from "ws";
import { expect } from "./harness.js";

export class Visitor {
  static async enter(link, name, { intent = "Watch", trust } = {}) {
    const [visitor, { origin, searchParams }] = [new Visitor(), new URL(link)];
    const query = new URLSearchParams({ protocol: 2, key: name, token: name, intent, public_key: "00".repeat(32) });
    visitor.socket = new WebSocket(`${origin.replace("http", "ws")}/ws/${searchParams.get("room")}?${query}`, trust);
    visitor.socket.on("error", () => {}).on("message", (text, isBinary) => isBinary || Object.assign(visitor, JSON.parse(text)));
    await once(visitor.socket, "open");
    visitor.say({ Pick: { fighter: "ninja", name } });
    await visitor.until(({ Roster }) => Roster);
    return visitor;
  }

  /** One request outside any room. */
  static async ask(serverUrl, request) {
    const socket = new WebSocket(`${serverUrl.replace("http", "ws")}ask`);
    await once(socket, "open");
    socket.send(JSON.stringify(request));
    return JSON.parse((await once(socket, "message"))[0]);
  }

  say(message) {
    this.socket.send(JSON.stringify(message));
  }

  async until(test) {
    await expect.poll(() => Boolean(test(this)), { intervals: [20], timeout: 200_000 }).toBe(true);
    return this;
  }

  isFighting(name) {
    const id = this.Roster.people.find((person) => person.name === name)?.id;
    return this.Roster.tables.some(({ seats, is_live, pairing }) => is_live && pairing !== null && seats.includes(id));
  }
}
