import { createSecret } from "../../../client/net/secret.ts";
import { Games } from "../../../server/access/games.ts";
import { openSaves } from "../../../server/access/openSaves.ts";
import { Players } from "../../../server/access/players.ts";
import { newRoster } from "../../../server/access/roster.ts";
import { hashOf } from "../../../server/access/secrets.ts";
import { MEMBERS } from "./party.ts";

const AT_ONCE = 32;

/** A game of four players for each document, whose only checkpoint is that document. */
export async function plantParties(folder, documents) {
  const saves = await openSaves({ saves: folder });
  const players = new Players(new Games(saves), 4);
  async function plant(document) {
    const members = MEMBERS.map((memberId) => ({ memberId, secret: createSecret() }));
    const listed = members.map(({ memberId, secret }) => ({
      id: memberId,
      name: "Bot",
      player: hashOf(secret),
    }));
    const attachment = newRoster({ npcsCanBeHurt: false, members: listed });
    const { id } = await saves.create({ document, attachment });
    await Promise.all(listed.map(({ player }) => players.remember(player, id, { activate: true })));
    return { id, members, ownerSecret: members[0].secret, checkpoint: "1" };
  }
  const games = [];
  while (games.length < documents.length) {
    const batch = documents.slice(games.length, games.length + AT_ONCE);
    games.push(...(await Promise.all(batch.map(plant))));
  }
  await saves.close();
  return games;
}
