import { Crowd, formParty, studyLevels } from "../../../client/bot/index.ts";
import { Adventurers } from "../../../server/cli/crashtest/adventurers.ts";
import { judge, noFindings } from "../../../server/cli/crashtest/judge.ts";
import { type Cluster, until } from "./cluster.ts";

const PARTY_SIZE = 2;

class Party extends Adventurers {
  saveAll = () => Promise.all(this.sessions.map((session) => this.save(session)));
}

/** The crash test's bots, spread over every node. They note all that a failure could cost them. */
export class Bots {
  private readonly crowd = new Crowd();
  private readonly parties: Party[] = [];

  get sessions() {
    return this.parties.flatMap((party) => party.sessions);
  }

  async join(cluster: Cluster, partiesPerNode: number) {
    // Done on entering a level, it would stall every bot for long enough to be disconnected.
    studyLevels();
    for (let round = 0; round < partiesPerNode; round++) {
      for (const node of cluster.nodes) {
        const company = await formParty(cluster.url, "Cluster test", PARTY_SIZE);
        // A game opens on the node that is asked first.
        await node.direct(company.players[0]).seat(company.gameId);
        const party = new Party(company, `cluster ${this.parties.length}`);
        this.parties.push(party);
        for (const session of party.sessions) this.crowd.add(session, party.buttonsFor(session));
      }
    }
    await this.allPlaying();
  }

  allPlaying = () => until(() => this.sessions.every(({ status }) => status === "playing"));

  /** Plays until a kill has been made since the call, and then has everyone save. */
  async makeProgress() {
    const kills = () => this.sessions.reduce((sum, { state }) => sum + state.world.kills, 0);
    const before = kills();
    for (const party of this.parties) party.play();
    await until(() => kills() > before);
    await Promise.all(this.parties.map((party) => party.saveAll()));
  }

  /** Stops the bots' hands, so that nothing done again can hide a loss. */
  standStill() {
    for (const party of this.parties) party.freeze();
  }

  /** Compares the games as they are now with what the bots had seen and been promised. */
  async findings(failedAtMs: number) {
    const findings = noFindings();
    for (const party of this.parties) judge(findings, await party.testify(failedAtMs, failedAtMs));
    return findings;
  }

  leave = () => this.crowd.disperse();
}
