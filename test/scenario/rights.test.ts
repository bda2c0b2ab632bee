import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { WebSocket } from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { FinalClose } from "../../shared/protocol/messages.ts";
import { savesJson } from "../support/savesCommand.ts";
import { TestServer } from "../support/server.ts";
import { codeOf, outcomeOf, partyOf, play, send } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start();
});
afterAll(() => server.close());

const players = (count) => Array.from({ length: count }, server.newPlayer);

describe("the rights table", () => {
  const MEMBERS = "ok";
  const OWNER_ONLY = "forbidden";
  it.each([
    ["see the game", MEMBERS, (api, id) => api.game(id)],
    ["take a seat", MEMBERS, (api, id) => api.seat(id)],
    ["see the history", MEMBERS, (api, id) => api.history(id)],
    ["load a checkpoint", OWNER_ONLY, (api, id) => api.restore(id, "latest")],
    ["restart", OWNER_ONLY, (api, id) => api.restart(id)],
    ["export", OWNER_ONLY, (api, id) => api.exportGame(id)],
    ["change settings", OWNER_ONLY, (api, id) => api.changeSettings(id, { name: "Mine" })],
    ["delete", OWNER_ONLY, (api, id) => api.deleteGame(id)],
    ["undelete", OWNER_ONLY, (api, id) => api.undelete(id)],
    ["renew the invite", OWNER_ONLY, (api, id) => api.renewInvite(id)],
    ["remove another member", OWNER_ONLY, (api, id, other) => api.removeMember(id, other)],
    ["hand the game over", OWNER_ONLY, (api, id, other) => api.handOver(id, other)],
  ])("who may %s", async (deed, forMember, attempt) => {
    const [owner, member, other, removed, stranger] = players(5);
    const [{ id }, , { memberId }, gone] = await partyOf(owner, member, other, removed);
    await owner.removeMember(id, gone.memberId);
    if (deed === "undelete") await owner.deleteGame(id);
    const snapshot = () =>
      Promise.all([owner.games(), owner.game(id).catch(String), owner.history(id).catch(String)]);
    const before = await snapshot();

    expect(await outcomeOf(attempt(stranger, id, memberId))).toBe("not_found");
    expect(await outcomeOf(attempt(removed, id, memberId))).toBe("not_found");
    expect(await outcomeOf(attempt(member, id, memberId))).toBe(forMember);
    expect(await snapshot()).toEqual(before);
    expect(await outcomeOf(attempt(owner, id, memberId))).toBe("ok");
  });

  it("tells a stranger the same of a real game as of none", async () => {
    const [owner, stranger] = players(2);
    const [{ id }] = await partyOf(owner);
    expect(await stranger.game(id).catch(String)).toBe(await stranger.game("0").catch(String));
  });

  it("asks for a secret", async () => {
    for (const headers of [{}, { authorization: "Bearer short" }]) {
      const { status, json } = await send(server.url, "/api/games", { headers });
      expect([status, json.code]).toEqual([401, "unauthorized"]);
    }
  });
});

describe("invites", () => {
  it("are shown to the owner alone, and make a member once", async () => {
    const [owner, guest] = players(2);
    const [game, joined] = await partyOf(owner, guest);
    expect(joined).toMatchObject({ id: game.id, owned: false, invite: null });
    const again = await guest.acceptInvite(codeOf(game.invite.url), "Another name");
    expect(again.memberId).toBe(joined.memberId);
    expect(again.members.map(({ name, colour }) => [name, colour])).toEqual([
      ["Owner", 0],
      ["Guest 1", 1],
    ]);
    expect(await guest.games()).toMatchObject({ invited: [{ id: game.id }], activeId: game.id });
  });

  it("stop working when renewed", async () => {
    const [owner, guest] = players(2);
    const [{ id, invite }] = await partyOf(owner);
    const renewed = await owner.renewInvite(id);
    expect(await outcomeOf(guest.acceptInvite(codeOf(invite.url), "Late"))).toBe("invalid_link");
    expect(await outcomeOf(guest.claim(codeOf(renewed.invite.url), "Sly"))).toBe("invalid_link");
    expect(await outcomeOf(guest.acceptInvite(codeOf(renewed.invite.url), "Late"))).toBe("ok");
  });

  it("cannot overfill a party, however many come at once", async () => {
    const [owner, ...crowd] = players(LIMITS.members + 6);
    const [{ id, invite }] = await partyOf(owner);
    const outcomes = await Promise.all(
      crowd.map((guest) => outcomeOf(guest.acceptInvite(codeOf(invite.url), "Guest"))),
    );
    expect(outcomes.filter((outcome) => outcome === "party_full")).toHaveLength(6);
    expect((await owner.game(id)).members).toHaveLength(LIMITS.members);
    expect((await crowd[outcomes.indexOf("party_full")].games()).invited).toEqual([]);
  });
});

describe("a party", () => {
  it("refuses a fifth player but not a second tab, and opens no second room", async () => {
    const party = players(5);
    const [{ id }] = await partyOf(...party);
    const sessions = await Promise.all(party.slice(0, 4).map((api) => play(api, id)));
    await expect(party[4].seat(id)).rejects.toMatchObject({
      code: "party_full",
      message: "The party is full: 4 can play at once.",
    });
    const secondTab = await play(party[0], id);
    await until(() => sessions[0].ending?.reason === "otherTab");
    await sessions[1].leave();
    const fifth = await play(party[4], id);
    expect(new Set([sessions[2], secondTab, fifth].map(({ room }) => room.roomId)).size).toBe(1);
    await Promise.all([...sessions, secondTab, fifth].map((session) => session.leave()));
  });

  it("loses a removed member at once and for good, whatever is rolled back", async () => {
    const [owner, guest] = players(2);
    const [{ id, invite }, { memberId }] = await partyOf(owner, guest);
    const session = await play(guest, id);
    await session.save();
    await owner.removeMember(id, memberId);
    await until(() => session.ending?.reason === "removed");
    await owner.restore(id, "latest");
    await server.restart();
    expect(await outcomeOf(guest.seat(id))).toBe("not_found");
    expect(await outcomeOf(guest.acceptInvite(codeOf(invite.url), "Back"))).toBe("invalid_link");
    expect(await guest.games()).toMatchObject({ invited: [], activeId: null });
  });

  it("can be left by a member, but not by its owner", async () => {
    const [owner, guest] = players(2);
    const [game, joined] = await partyOf(owner, guest);
    await guest.removeMember(game.id, joined.memberId);
    expect(await outcomeOf(owner.removeMember(game.id, game.memberId))).toBe("forbidden");
    expect(await owner.game(game.id)).toMatchObject({ party: ["Owner"], invite: game.invite });
  });

  it("changes hands only when the member accepts, and then has a new invite", async () => {
    const [owner, heir, other] = players(3);
    const [{ id, invite }, { memberId }] = await partyOf(owner, heir, other);
    expect(await outcomeOf(heir.takeOver(id))).toBe("forbidden");
    expect(await owner.handOver(id, memberId)).toMatchObject({ owned: true, heirId: memberId });
    const empty = [null, null, null, null];
    expect(await heir.games()).toMatchObject({ slots: empty, invited: [{ offered: true }] });
    expect(await outcomeOf(other.takeOver(id))).toBe("forbidden");
    expect(await outcomeOf(other.cancelOffer(id))).toBe("forbidden");

    const own = await Promise.all([1, 2, 3, 4].map(() => heir.newGame({ playerName: "Heir" })));
    expect(await outcomeOf(heir.takeOver(id))).toBe("no_free_slot");
    await heir.deleteGame(own[0].id);
    expect(await heir.takeOver(id)).toMatchObject({ owned: true, offered: false, heirId: null });
    await server.restart();
    expect(await owner.games()).toMatchObject({ slots: empty, invited: [{ id }] });
    expect((await heir.games()).slots).toContainEqual(expect.objectContaining({ id, owned: true }));
    expect(await outcomeOf(owner.restart(id))).toBe("forbidden");
    const oldInvite = server.newPlayer().acceptInvite(codeOf(invite.url), "Crony");
    expect(await outcomeOf(oldInvite)).toBe("invalid_link");
  });

  it.each(["owner", "heir"])("stays where it is if the %s cancels the offer", async (who) => {
    const [owner, heir] = players(2);
    const [{ id }, { memberId }] = await partyOf(owner, heir);
    await owner.handOver(id, memberId);
    await { owner, heir }[who].cancelOffer(id);
    expect(await outcomeOf(heir.takeOver(id))).toBe("forbidden");
  });

  it("loses a character's old holder as soon as it is claimed, with their seats and invite", async () => {
    const [thief, friend, rightful] = players(3);
    const [{ id, invite }, { memberId }] = await partyOf(thief, friend);
    const [stolen, staying] = [await play(thief, id), await play(friend, id)];
    const { gold } = stolen.sheet;
    await thief.handOver(id, memberId);
    const [{ link }] = await savesJson(server, "link", id);
    const spare = await thief.seat(id);
    await rightful.claim(codeOf(link), "Ann");

    expect((await stolen.act({ type: "buyUpgrade", id: "endurance" })).ok).toBe(false);
    await until(() => stolen.ending?.reason === "removed");
    const back = await play(rightful, id);
    const socket = new WebSocket(
      `${server.url.replace("http", "ws")}/${spare.processId}/${spare.roomId}?sessionId=${spare.sessionId}`,
    );
    expect((await once(socket, "close"))[0]).toBe(FinalClose.removed);
    expect([await back.save(), back.sheet.gold]).toEqual([{ ok: true }, gold]);
    expect(await outcomeOf(thief.acceptInvite(codeOf(invite.url), "Again"))).toBe("invalid_link");
    expect(await outcomeOf(friend.takeOver(id))).toBe("forbidden");
    expect([staying.status, staying.rejoins]).toEqual(["playing", 0]);
    await Promise.all([back.leave(), staying.leave()]);
  });

  it("sees the owner's settings change while it plays", async () => {
    const [owner] = players(1);
    const [{ id }] = await partyOf(owner);
    const session = await play(owner, id);
    const changed = await owner.changeSettings(id, { name: "Renamed", npcsCanBeHurt: true });
    expect(changed).toMatchObject({ name: "Renamed", npcsCanBeHurt: true });
    await until(() => session.state.world.npcsCanBeHurt);
    await session.leave();
  });
});
