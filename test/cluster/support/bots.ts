import { Crowd, formParty, studyLevels } from "../../../client/bot/index.ts";
import { Adventurers } from "../../../server/cli/crashtest/adventurers.ts";
import { judge, noFindings } from "../../../server/cli/crashtest/judge.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { type Cluster, until } from "./cluster.ts";

/** Runs to and fro, which costs the test far less than a bot that finds its way. */
const pacing = () => (Math.floor(performance.now() / 700) % 2 ? Button.left : Button.right);

class Party extends Adventurers {
  async saveAll() {
    for (const session of this.sessions) await this.save(session);
  }
}

/** The crash test's bots, spread over every node. They note all that a failure could cost them. */
export class Bots {
  /** Each time that a player was shown fewer kills than before. */
  readonly setbacks = [];
  private readonly crowd = new Crowd();
  private readonly parties: Party[] = [];

  get sessions() {
    return this.parties.flatMap((party) => party.sessions);
  }

  /** Of the parties, `fighting` play the game, and the rest only run about. */
  async join(cluster: Cluster, { parties, size, fighting = parties }) {
    // Done on entering a level, it would stall every bot for long enough to be disconnected.
    studyLevels();
    for (let index = 0; index < parties; index++) {
      const company = await formParty(cluster.url, "Cluster test", size);
      // Among equals, a game opens on the node that is asked first.
      const node = cluster.nodes[index % cluster.nodes.length];
      await node.direct(company.owner).seat(company.gameId);
      const party = new Party(company, `cluster ${index}`);
      this.parties.push(party);
      for (const session of party.sessions) {
        this.crowd.add(session, index < fighting ? party.buttonsFor(session) : pacing);
        this.watchForSetbacks(session);
      }
    }
    await this.allPlaying();
  }

  areAllPlaying = () => this.sessions.every(({ status }) => status === "playing");
  allPlaying = () => until(this.areAllPlaying);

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

  private watchForSetbacks(session) {
    let shown = 0;
    session.on("tick", () => {
      const { kills } = session.state.world;
      if (kills < shown) this.setbacks.push({ gameId: session.gameId, shown, kills });
      shown = kills;
    });
  }
}
