import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { distinctName } from "../../server/access/distinctName.ts";
import { Name } from "../../shared/protocol/http.ts";
import { TestServer } from "../support/server.ts";
import { codeOf, outcomeOf, partyOf, play, send } from "../support/serverRequests.ts";

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start();
});
afterAll(() => server.close());

const inviteTo = (game) => ({ kind: "invite", code: codeOf(game.invite.url) });

test("an invite names its game and its owner, and a dead one tells a stranger nothing", async () => {
  const [owner, guest, stranger] = Array.from({ length: 3 }, server.newPlayer);
  const [game] = await partyOf(owner, guest);
  const invite = inviteTo(game);
  expect(await stranger.previewLink(invite)).toEqual({
    gameName: "Owner's ascent",
    ownerName: "Owner",
    ownName: null,
    heroName: null,
    waitingHeroes: [],
  });
  expect(await outcomeOf(stranger.previewLink({ ...invite, kind: "claim" }))).toBe("invalid_link");
  await owner.renewInvite(game.id);
  expect(await outcomeOf(stranger.previewLink(invite))).toBe("invalid_link");
  expect((await guest.previewLink(invite)).ownName).toBe("Guest 1");
});

test("a waiting hero goes to one invited friend, and the hero they had waits in turn", async () => {
  const [owner, friend, rival] = Array.from({ length: 3 }, server.newPlayer);
  const [original, { memberId: heroId }] = await partyOf(owner, friend);
  const file = new Blob([JSON.stringify(await owner.exportGame(original.id))]);
  const copy = await owner.game((await owner.importGame(file)).id);
  expect(copy).toMatchObject({ name: "Owner's ascent 2", waitingIds: [heroId] });
  expect((await owner.games()).activeId).toBe(original.id);

  const { code } = inviteTo(copy);
  const take = (player, id = heroId, by = code) => player.acceptInvite(by, "Name", id);
  expect(await outcomeOf(take(rival, heroId, `${copy.id}.wrong`))).toBe("invalid_link");
  expect(await outcomeOf(take(rival, copy.memberId))).toBe("forbidden");
  expect(await outcomeOf(take(owner))).toBe("forbidden");
  const mistaken = await friend.acceptInvite(code, "Fresh");
  expect(await take(friend)).toMatchObject({ memberId: heroId, waitingIds: [mistaken.memberId] });
  expect(await outcomeOf(take(rival))).toBe("forbidden");
});

test("no two members are shown with one name", async () => {
  const game = await server.newPlayer().newGame({ playerName: "Ann" });
  const { code } = inviteTo(game);
  await server.newPlayer().acceptInvite(code, "ANN");
  const { party, members } = await server.newPlayer().acceptInvite(code, "Ann 2");
  expect(party).toEqual(["Ann", "ANN 2", "Ann 2 2"]);
  expect(members.map(({ name }) => name)).toEqual(party);
});

test("a name that is made distinct is still a name", () => {
  const name = fc.constantFrom("Ann", "ann", "Ann 2", "🙂".repeat(24), "x".repeat(24));
  fc.assert(
    fc.property(fc.array(name, { maxLength: 16 }), (wanted) => {
      const names = [];
      for (const each of wanted) names.push(distinctName(each, names));
      expect(new Set(names.map((each) => Name.parse(each).toLowerCase())).size).toBe(wanted.length);
    }),
    { seed: 1 },
  );
});

test("the cookie of keys is closed to scripts and other sites, and opens nothing by itself", async () => {
  const player = server.newPlayer();
  const keep = (keys, headers) =>
    send(server.url, "/api/keys", {
      method: "POST",
      headers: { authorization: `Bearer ${player.secret}`, ...headers },
      body: JSON.stringify({ keys }),
    });
  const [setCookie] = (await keep([player.secret])).headers["set-cookie"];
  expect(setCookie).toMatch(/^__Host-.*Path=\/;.*HttpOnly; Secure; SameSite=Strict$/);
  const cookie = setCookie.split(";")[0];
  expect((await keep([], { cookie: `${cookie}.junk` })).json).toEqual({ keys: [player.secret] });
  expect((await keep([], { cookie, origin: "https://other.example" })).status).toBe(403);
  expect((await send(server.url, "/api/games", { headers: { cookie } })).status).toBe(401);
});

test("heroes who play together wear different colours, in a party of more than four", async () => {
  const players = Array.from({ length: 5 }, server.newPlayer);
  const [game, ...guests] = await partyOf(...players);
  const first = await play(players[0], game.id);
  const fifth = await play(players[4], game.id);
  expect(fifth.member.colour).not.toBe(first.member.colour);

  const notices = [first, fifth].map(
    (session) => new Promise((resolve) => session.on("notice", resolve)),
  );
  await players[0].restart(game.id);
  expect((await Promise.all(notices)).map(({ text }) => text)).toEqual([
    "You restarted the game.",
    "Owner restarted the game.",
  ]);
  expect(fifth.member.colour).not.toBe(first.member.colour);
  await Promise.all([first.leave(), fifth.leave()]);

  await players[0].removeMember(game.id, guests[0].memberId);
  const { members } = await players[0].game(game.id);
  expect(new Set(members.map(({ colour }) => colour)).size).toBe(4);
});
