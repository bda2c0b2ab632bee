import { Crowd, invite } from "../../client/bot/index.ts";
import { GameSession } from "../../client/net/session.ts";
import { openSaves } from "../../server/access/openSaves.ts";
import { until } from "./until.ts";

/** One game on a real server, and players whose buttons the test holds. */
export class Table {
  readonly crowd = new Crowd();
  apis = [];
  id = "";

  private constructor(readonly server) {}

  static async lay(server, members = 1) {
    const table = new Table(server);
    const owner = server.newPlayer();
    table.id = (await owner.newGame({ playerName: "P0" })).id;
    table.apis.push(owner);
    for (let index = 1; index < members; index++) {
      table.apis.push(await invite(owner, table.id, `P${index}`));
    }
    return table;
  }

  /** Starts joining. The session's `buttons` and `notices` are the test's to set and read. */
  approach(index = 0, api = this.apis[index]) {
    const session = Object.assign(new GameSession(api, this.id), { buttons: 0, notices: [] });
    session.on("notice", (notice) => session.notices.push(notice));
    this.crowd.add(session, () => session.buttons);
    return session;
  }

  async sit(index = 0, api = this.apis[index]) {
    const session = this.approach(index, api);
    await until(() => session.status === "playing" && session.sheet);
    return session;
  }

  /** The newest record on disk. */
  async saved() {
    const saves = await openSaves({ saves: this.server.saves }, { readOnly: true });
    return (await saves.read(this.id).finally(() => saves.close())).document;
  }

  /** Changes the save with the server stopped. `edit` gets the document and the member ids. */
  async rewrite(edit) {
    const ids = await Promise.all(this.apis.map(async (api) => (await api.game(this.id)).memberId));
    await this.server.stop();
    const saves = await openSaves({ saves: this.server.saves });
    const { document } = await saves.read(this.id);
    edit(document, ids);
    await saves.replace(this.id, document);
    await saves.close();
    await this.server.restart();
  }

  clear = () => this.crowd.disperse();
}

export const savedPotion = (slot, quantity = 1) => ({
  slot,
  itemType: "CONSUMABLE",
  quantity,
  maxQuantity: 9,
  sellPrice: 15,
  consumableType: "SPEED_BUFF",
});
